"""Rolls through the API: answered from the tray, typed or in software, and put to use."""

import json

import pytest


def roll(caller, notation, **more):
    return caller.ask("roll", notation=notation, **more)


def outcome(caller):
    found = caller.get("state")["outcome"]
    return found["result"], found["amount"]


def prompt(caller):
    return caller.get("state")["next"]


def wounds(host, who):
    return host.game.now.table.sheet(who).wounds


def test_a_roll_has_its_odds_and_is_answered_from_the_tray(host, player):
    ada = player.hero("Ada")
    roll(player, "2d20kh1+3", need=15, side={"who": ada})
    assert prompt(player)["words"] == "Ada throws 2d20 for 2d20kh1+3, at least 15."
    assert prompt(player)["odds"][0]["outcomes"]["success"] == "279/400"
    assert host.intake.dice_wanted(demo=False) == 2
    throw = player.get(f"throws/{host.lands('d20-4 d20-12')}")
    assert (throw["total"], throw["outcome"]["verdict"]) == (15, "Ada rolls 15, and succeeds")
    assert throw["outcome"]["working"] == ["2d20kh1 (12, dropped 4) + 3 = 15"]
    player.do("correct", throw=throw["id"], die=1, mark="11")
    assert outcome(player) == ("failure", 14)


@pytest.mark.parametrize(
    ("notation", "throws", "total"),
    [
        ("d8+d4-1", ["d4-3 d8-8"], 10),
        ("d8+d4", ["d4-3", "d8-1"], 4),
        ("d6+d6+d6", ["6 d6-5 1"], 12),
        ("d6-d6", ["2", "d6-5"], -3),
        ("d100", ["d10-10 d100-00"], 100),
        ("d100+d10", ["d100-30 d10-10", "d10-10"], 40),
        ("2d100kl1", ["d100-30 d10-1", "d10-9 d100-00"], 9),
    ],
)
def test_dice_share_a_throw_only_where_their_shapes_tell_them_apart(host, notation, throws, total):
    roll(host.player, notation)
    for each in throws:
        assert prompt(host.player)
        host.lands(each)
    assert outcome(host.player) == ("rolled", total)


def test_at_most_succeeds_on_the_number_itself(host, player):
    for seen, result in (("d20-12", "success"), ("d20-13", "failure")):
        roll(player, "d20", need=12, at_most=True)
        host.lands(seen)
        assert outcome(player)[0] == result


def test_other_dice_leave_a_roll_waiting_and_the_page_says_so(host, player):
    asked = roll(player, "d20")
    for seen in ("skull shield?", "4 5", "d12-7"):
        id = host.lands(seen)
        assert player.get(f"throws/{id}")["request"] is None
    shown = player.http.get("/live/player/now").json["verdict"]
    assert "Not counted for Player, who is to throw a d20." in shown
    assert "Count it for" not in shown
    player.do("correct", throw=id, die=0, shape="d20")
    assert "Count it for Player" in player.http.get("/live/player/now").json["verdict"]
    player.do("attach", throw=id, request=asked)
    assert outcome(player) == ("rolled", 7)


@pytest.mark.parametrize(
    ("seen", "words"),
    [
        ("d20-3", "Saw 1 of 2 for Player: throw a d4, or accept."),
        ("d20-3 d20-4", "Player's dice must be a d20 and a d4: fix them, or take it back."),
        ("d20-3 d4-1 skull", "Player's dice must be a d20 and a d4: fix them, or take it back."),
        ("d20-3 d4-1 d4-2", "Saw 3 of 2 for Player: discard 1, accept, or take it back."),
    ],
)
def test_a_wrong_handful_gives_no_verdict(host, player, seen, words):
    roll(player, "d20+d4")
    host.lands(seen)
    assert (prompt(player)["words"], player.get("state")["outcome"]) == (words, None)


def test_a_request_settles_a_doubtful_shape_but_no_sure_one_and_drops_no_die(host, player):
    for seen, shapes in (
        ("d4-2 d12-7?", ["d4", "d20"]),
        ("d4-2 d12-7", ["d4", "d12"]),
        ("d4-2 d20-1 d12-7?", ["d4", "d20", "d12"]),
        ("d4-2 d100-70?", ["d4", "d100"]),
    ):
        asked = roll(player, "d20+d4")
        throw = player.get(f"throws/{host.lands(seen)}")
        assert [die["shape"] for die in throw["dice"]] == shapes
        assert throw["outcome"] is None
        host.master.do("cancel", request=asked)


def test_numbered_dice_pass_a_request_for_hero_dice_to_reach_their_roll(host, player):
    test = player.ask("test", side={"dice": 1}, need=1)
    for land in (lambda: host.lands("d20-6"), lambda: player.post("throws", marks=["d20-6"])):
        asked = roll(player, "d20")
        land()
        assert player.get("state")["outcome"]["request"] == asked
        assert (prompt(player)["request"], prompt(player)["seen"]) == (test, 0)


@pytest.mark.parametrize(
    ("notation", "marks", "total"),
    [
        ("2d20kh1", ["4", "17"], 17),
        ("d8+d4", ["8", "4"], 12),
        ("d8+d4", ["d4-4", "d8-1"], 5),
        ("d100+d4", ["47", "1"], 48),
        ("d100", ["100"], 100),
        ("d100", ["7"], 7),
        ("d100", ["0", "0"], 100),
        ("d3", ["3"], 3),
    ],
)
def test_typed_numbers_take_the_shapes_that_are_asked_for(player, notation, marks, total):
    roll(player, notation)
    assert player.post("throws", marks=marks).status_code == 200
    assert outcome(player) == ("rolled", total)


def test_typed_numbers_that_cannot_be_placed_are_refused(player):
    roll(player, "d8+d4")
    assert "each of a d8 and a d4" in player.post("throws", marks=["3"]).json["error"]
    assert "A d4 shows 1 to 4" in player.post("throws", marks=["3", "8"]).json["error"]


def test_software_throws_a_whole_roll_at_once_and_again(player):
    asked = roll(player, "2d100+d6-d6+1000", software=True)
    player.do("repeat", request=asked)
    thrown = player.post("throws", software="2d100+d6-d6+1000").json["id"]
    state = player.get("state")
    assert (state["queue"], len(state["throws"])) == ([], 9)
    assert 997 <= player.get(f"throws/{thrown}")["outcome"]["amount"] <= 1205
    assert "is not a roll" in player.post("throws", software="2d6!").json["error"]
    assert player.post("throws", software="d20", secret=True).status_code == 401


def test_a_total_harms_or_heals_once_and_follows_a_fix(host, player):
    orc, ada = host.master.hero("Orc", body=30, monster=True), player.hero("Ada", wounds=5, body=9)
    roll(player, "d8+2")
    id = host.lands("d8-5")
    player.do("use-total", throw=id, who=orc)
    assert "already" in player.post("events", type="use-total", throw=id, who=orc).json["error"]
    assert player.post("events", type="use-total", throw=id, who=orc, heal=True).status_code == 401
    player.do("use-total", throw=id, who=ada, heal=True)
    assert (wounds(host, orc), wounds(host, ada)) == (7, 0)
    player.do("correct", throw=id, die=0, mark="1")
    assert (wounds(host, orc), wounds(host, ada)) == (3, 2)


def test_only_a_whole_sure_total_can_be_used(host, player):
    ada = player.hero("Ada", body=30)

    def refusal(id):
        return player.post("events", type="use-total", throw=id, who=ada).json.get("error")

    assert "no numbers" in refusal(host.lands("skull"))
    id = host.lands("d8-5? d4-1")
    assert "no total yet" in refusal(id)
    player.do("discard", throw=id, die=0, cocked=True)
    assert "no total yet" in refusal(id)
    assert (refusal(host.lands("d8-2")), wounds(host, ada)) == (None, 3)


def test_players_learn_nothing_of_a_monsters_roll_but_its_dice_and_total(host, player, master):
    saved = {"name": "canary bite", "notation": "d20+7", "need": 9123}
    orc = master.hero("Orc", monster=True, rolls=[saved])
    master.ask("roll", side={"who": orc}, **saved)
    seen = [player.get("state"), player.http.get("/live/player/now").json]
    assert seen[0]["next"]["odds"][0]["spread"] == {}
    host.lands("d20-5")
    seen += [player.get("state"), player.http.get("/live/player/now").json]
    assert [word for word in ("canary", "9123", "+7", "+ 7") if word in json.dumps(seen)] == []
    assert outcome(player) == ("failure", 12)
    secret = master.post("throws", software="d20", secret=True).json["id"]
    assert player.post("events", type="use-total", throw=secret, who=orc).status_code == 401
    assert player.http.get(f"/panels/throws/{secret}/damage").status_code == 404


def test_an_effect_asks_for_dice_of_any_shape(host, player):
    ada = player.hero("Ada", body=30)
    player.ask("apply", targets=[ada], effect={"harm": "1d8 + 2d4kh1 × 2"})
    assert prompt(player)["shapes"] == ["d8", "d4", "d4"]
    host.lands("d4-3 d8-7 d4-1")
    assert wounds(host, ada) == 13
    player.ask("apply", targets=[ada], effect={"heal": "1d6"})
    host.lands("d8-5")
    host.lands("d6-4")
    assert wounds(host, ada) == 9


def test_a_spell_and_its_mishap_ask_for_their_dice(host, player, master):
    bolt = {"kind": "damage", "amount": "[dice]d8"}
    master.do(
        "edit-spellbook",
        save=[{"name": "Bolt", "range": "", "target": "", "hero": bolt, "secret": False}],
        perils={"mishaps": [{"text": "Ow.", "harm": "1d4"}]},
    )
    mira, orc = player.hero("Mira", magic_dice=2), master.hero("Orc", body=30, monster=True)
    player.ask("cast", caster={"who": mira}, spell="Bolt", dice=2, targets=[{"who": orc}])
    assert prompt(player)["odds"][1]["spread"]["16"] == "1/64"
    host.lands("shield shield")
    assert prompt(player)["words"] == "Mira throws 2d8 for damage: 2d8."
    host.lands("d8-8 d8-3")
    host.lands("d4-2")
    assert (wounds(host, orc), wounds(host, mira)) == (11, 2)
