import pytest

ADA, ORC, TROLL, ANA = 1, 2, 3, 4
THE_ORC, THE_TROLL, ANYONE = {"who": ORC, "dice": 1}, {"who": TROLL}, {"dice": 1}


@pytest.fixture(autouse=True)
def sheets(master):
    master.hero("Ada", magic_dice=2)
    master.hero("Orc", monster=True, magic_dice=2, turns=1)
    master.stones("Troll", monster=True)
    master.stones("Ana")


@pytest.mark.parametrize(
    "asked",
    [
        {"type": "survival", "who": TROLL, "need": 99},
        {"type": "cast", "caster": THE_ORC, "spell": "Fireball", "dice": 2},
        {"type": "attack", "attacker": THE_ORC, "defender": {"who": ADA}},
        {"type": "challenge", "challenger": THE_ORC, "challengee": ANYONE},
        {"type": "save", "side": THE_ORC, "need": 1},
        {"type": "strike", "attacker": THE_TROLL, "defender": {"dice": "JJ"}},
        {"type": "initiative", "who": [TROLL]},
    ],
)
def test_only_the_game_master_has_a_monster_act_or_act_again(player, master, asked):
    assert player.post("events", type="ask", request=asked).status_code == 401
    request = master.do("ask", request=asked)
    assert player.post("events", type="repeat", request=request).status_code == 401


@pytest.mark.parametrize(
    "asked",
    [
        {"type": "attack", "attacker": {"who": ADA}, "defender": THE_ORC},
        {
            "type": "cast",
            "caster": {"who": ADA},
            "spell": "Fireball",
            "dice": 1,
            "targets": [THE_ORC],
        },
        {"type": "initiative", "who": [ANA, TROLL]},
    ],
)
def test_players_may_act_against_monsters(player, asked):
    request = player.do("ask", request=asked)
    assert player.post("events", type="repeat", request=request).status_code == 200


def test_a_refusal_does_not_count_a_monsters_magic_dice(player):
    cast = {"type": "cast", "caster": THE_ORC, "spell": "Fireball", "dice": 20}
    answer = player.post("events", type="ask", request=cast)
    assert answer.status_code == 401 and "magic" not in answer.text


def test_a_monsters_choices_are_the_game_masters(player, master):
    request = master.ask("cast", caster=THE_ORC, spell="Feather Fall", dice=1)
    player.throw(skull=1)
    assert "Keep them" not in player.http.get("/").text
    assert player.post("events", type="choose", request=request, option="keep").status_code == 401
    master.do("choose", request=request, option="keep")
    assert "Again" not in player.http.get("/").text and "Again" in master.http.get("/master").text


@pytest.mark.parametrize("dice", [{"software": True}, {"counts": {"skull": 1}}, {"marks": ["?"]}])
def test_a_secret_request_is_refused_before_anything_is_said_of_it(player, master, dice):
    request = master.ask("test", secret=True, side={"name": "Lurker", "dice": 1}, need=1)
    master.post("throws", counts={"skull": 3}, request=request)
    answer = player.post("throws", request=request, **dice)
    assert answer.status_code == 401 and "Lurker" not in answer.text


def test_players_cannot_accept_or_add_to_dice_that_they_cannot_see(player, master):
    request = player.ask("test", side={"dice": 3}, need=1)
    master.post("throws", counts={"skull": 1}, request=request, secret=True)
    assert not any(words in player.http.get("/").text for words in ("Accept 1", "Roll the rest"))
    assert player.post("throws", software=True).status_code == 401
    assert player.post("throws", software=True, request=request).status_code == 401
    assert player.post("throws", software=2).status_code == 200
    assert player.post("events", type="accept", request=request).status_code == 401


def test_players_cannot_make_a_monster_cast_with_other_dice(player, master):
    request = master.ask("cast", caster=THE_ORC, spell="Feather Fall", dice=1)
    player.throw(skull=3)
    assert player.post("events", type="accept", request=request).status_code == 401
    master.do("accept", request=request)


def test_players_cannot_throw_in_a_monsters_name(player):
    assert player.post("throws", software=2, who=ORC).status_code == 401
    assert player.post("throws", software=2, who=ADA).status_code == 200


def test_a_secret_throw_is_offered_only_to_secret_requests(master):
    for name, secret in (("Wren", False), ("Lurker", True)):
        master.ask("test", secret, side={"name": name, "dice": 2}, need=1)
    throw = master.post("throws", software=1, secret=True).json["id"]
    panel = master.http.get(f"/panels/throws/{throw}").text
    assert "Count it for Lurker" in panel and "Count it for Wren" not in panel
