"""Where the dice that are seen end up."""

import csv
import uuid

import pytest

from device.cameras import choose_camera
from device.game import Game
from device.game.sides import halves, two_colours
from models import BUILT_IN_SETS
from tests.support.hosting import COLOURS, FELT, dice, hosting, png
from vision import Reading, SeenThrow, Tray

BY_COLOUR = {"colours": [COLOURS["red"], COLOURS["blue"]]}


def choose(host, **changes):
    host.master.do("change-settings", changes=changes)


def attack(host, attack=2, defence=1):
    sides = {"name": "Wren", "dice": attack}, {"name": "Orc", "dice": defence}
    return host.player.ask("attack", attacker=sides[0], defender=sides[1])


def verdict(host):
    outcome = host.player.get("state")["outcome"]
    return outcome and outcome["verdict"]


def photo(host, words, query=""):
    host.camera.in_photos, headers = dice(words), {"X-Skulltray-Key": uuid.uuid4().hex}
    return host.player.http.post(f"/api/v1/photos{query}", data=png(), headers=headers)


def page(host):
    return host.player.http.get("/live/player/now").json


@pytest.mark.parametrize(
    ("sides", "words"),
    [(BY_COLOUR, "red:4 blue:2 red:5"), ({"line": halves(None)["Right"]}, "2 _ _ _ 4 5")],
)
def test_a_photo_is_shared_too_and_replays_so(host, sides, words):
    choose(host, sides=sides)
    attack(host)
    photo(host, words)
    assert verdict(host) == "Orc takes 1 wound"
    reopened = Game(host.folder)
    assert reopened.now.evening.seal() == host.game.now.evening.seal()
    reopened.close()


def test_each_half_is_the_one_that_it_is_called(host):
    host.site.readers.use(BUILT_IN_SETS["auto"], Tray(640, 480, 40, ((0, 0), (400, 0), (400, 200))))
    for half, side in (("Left", 1), ("Right", 0), ("Top", 1), ("Bottom", 0)):
        choose(host, sides={"line": halves(host.intake.readers.tray)[half]})
        assert host.player.get(f"throws/{host.lands('_ _ skull')}")["dice"][0]["side"] == side


def test_a_die_on_the_line_holds_the_verdict_even_if_the_rest_is_confirmed(host, player):
    choose(host, sides={"line": [500, 0, 500, 1000]})
    attack(host)
    throw = host.lands("skull _ _ skull shield")
    player.do("confirm", throw=throw)
    assert player.get("state")["queue"][0]["state"] == "doubtful"
    player.do("set-side", throw=throw, die=1, side=0)
    assert verdict(host) == "Orc takes 1 wound"


def test_counting_a_tray_with_both_sides_in_it_replaces_both_their_throws(host, player):
    choose(host, sides=BY_COLOUR)
    attack(host, 2, 2)
    host.lands("red:skull red:skull")
    host.lands("blue:shield")
    host.camera.in_tray = dice("red:skull red:skull blue:shield blue:skull")
    player.post("camera", action="count-tray")
    host.until(lambda: verdict(host))
    assert verdict(host) == "Orc takes 1 wound"


def test_the_camera_expects_both_sides_dice(host):
    choose(host, sides=BY_COLOUR)
    attack(host, 3, 2)
    assert host.intake.dice_wanted(False) == 5


@pytest.mark.parametrize(("seconds", "words"), [(2, "Defender takes 1 wound"), (30, None)])
def test_a_duel_may_land_one_side_a_moment_after_the_other(host, seconds, words):
    choose(host, sides=BY_COLOUR)
    host.intake.clock = iter([100, 100 + seconds]).__next__
    host.lands("blue:shield")
    host.lands("red:skull red:skull")
    assert verdict(host) == words


def test_a_defence_still_in_the_air_at_a_quick_verdict_answers_no_other_request(host, player):
    choose(host, sides=BY_COLOUR, quick_verdicts=True)
    host.intake.clock = lambda: 0
    first, _ = attack(host), attack(host)
    host.lands("red:shield red:shield")
    late = host.lands("blue:shield")
    assert player.get(f"throws/{late}")["request"] == first
    assert player.get("state")["next"]["throws"] == []
    assert "Orc is unharmed" in page(host)["verdict"]


def test_a_stones_table_gets_each_sides_counts_and_no_duel(host):
    choose(host, sides=BY_COLOUR, game="stones")
    host.lands("red:X red:X blue:Y")
    assert verdict(host) is None and page(host)["verdict"].count('class="tally"') == 2


def test_only_a_throw_of_two_colours_is_offered_as_the_sides():
    red, blue, green = COLOURS.values()
    assert two_colours([red, blue, red]) == [(red, 2), (blue, 1)]
    assert two_colours([red, blue, red, blue, green]) != []
    assert two_colours([red, red]) == two_colours([red, blue, green]) == two_colours([]) == []


@pytest.mark.parametrize(
    "sides", [{}, {"colours": ["red", "blue"]}, {"line": [1, 1, 1, 1]}, {"line": [0, 0, 1, 2000]}]
)
def test_sides_that_part_nothing_are_refused(master, sides):
    assert (
        master.post("events", type="change-settings", changes={"sides": sides}).status_code == 400
    )


def test_a_cocked_die_joins_its_plain_throw_and_they_answer_a_request_as_one(host, player):
    first = host.lands("skull shield skull")
    player.do("discard", throw=first, die=1, cocked=True)
    assert "Throw 1 die again" in page(host)["verdict"]
    again = host.lands("skull")
    assert 'data-face="skull"><b>3<' in page(host)["verdict"]
    player.do("ask", request={"type": "test", "side": {"dice": 3}, "need": 3}, throw=again)
    assert verdict(host) == "Player succeeds"
    assert player.get(f"throws/{host.lands('skull')}")["joins"] is None


@pytest.mark.parametrize(
    ("pip_dice", "before", "moves"),
    [
        ("faces", "skull skull", False),
        ("totals", "", True),
        ("auto", "4 4", False),
        ("auto", "skull shield", True),
    ],
)
def test_pip_dice_show_their_total_at_a_table_of_symbols(host, player, pip_dice, before, moves):
    choose(host, pip_dice=pip_dice)
    if before:
        host.lands(before)
    attack(host)
    throw = player.get(f"throws/{host.lands('4 6')}")
    assert (throw["words"] == "Move 10", throw["request"] is None) == (moves, moves)


def test_pips_that_the_dice_set_does_not_know_show_their_total(tmp_path):
    with hosting(tmp_path, dice_set="heroquest") as host:
        attack(host)
        host.camera.in_photos = dice("4 6")
        throw = host.lands("skull* shield*")
        host.player.do("correct", throw=throw, die=0, mark="5")
        assert host.player.get(f"throws/{throw}")["words"] == "Move 11"
        assert host.player.get("state")["next"]["seen"] == 0


def test_strange_dice_that_only_might_be_pips_stay_with_their_request(tmp_path):
    with hosting(tmp_path, dice_set="heroquest") as host:
        request = attack(host)
        host.camera.in_photos = dice("3? 3?")
        throw = host.player.get(f"throws/{host.lands('skull* shield*')}")
        assert (throw["total"], throw["request"], throw["sure"]) == (None, request, False)


def test_a_pip_die_among_symbols_is_asked_about(host):
    choose(host, pip_dice="totals")
    assert not host.player.get(f"throws/{host.lands('skull 6')}")["sure"]


def test_classic_magic_still_gets_its_pips_and_no_symbols(host, player):
    choose(host, pip_dice="totals", backlash="pips")
    player.ask("cast", caster={}, spell="Fireball", dice=2)
    host.lands("skull shield")
    host.lands("4 6")
    assert verdict(host) == "Fireball: 10 damage."


def test_hero_dice_do_not_jam_a_stones_check(host, player):
    player.ask("check", side={"dice": "JJ"}, difficulty=1)
    host.lands("skull shield")
    assert player.get("state")["next"]["state"] == "throw"


def test_a_photo_for_a_step_that_was_answered_is_refused(host, player):
    request = attack(host)
    query = f"?request={request}&step={player.get('state')['next']['step']}"
    assert [photo(host, "skull skull", query).status_code for _ in range(2)] == [200, 409]


def test_a_photo_is_refused_when_another_request_has_been_put_first(host, master):
    request = attack(host)
    master.do("ask", request={"type": "test", "side": {"dice": 2}, "need": 1}, first=True)
    assert photo(host, "skull skull", f"?request={request}").status_code == 409


def test_a_players_demo_stays_out_of_the_game_until_the_game_master_says(tmp_path):
    with hosting(tmp_path, camera=choose_camera("none")) as host:
        # The drawn tray would throw by itself.
        host.watcher.stop()

        def demo_lands():
            host.intake.take_throw(SeenThrow(0, FELT, Reading(dice("skull"))), demo=True)
            return host.player.get("throws")["throws"][0]["request"]

        real = host.player.ask("test", side={"who": host.player.hero("Ada"), "dice": 1}, need=1)
        host.player.post("camera", action="start-demo")
        assert (host.intake.dice_wanted(True), demo_lands()) == (0, None)
        host.master.post("camera", action="start-demo")
        assert (host.intake.dice_wanted(True), demo_lands()) == (1, real)
        for action in ("stop-demo", "start-demo"):
            host.player.post("camera", action=action)
        trial = host.player.ask("test", side={"dice": 1}, need=1)
        assert demo_lands() == trial


def test_a_plain_throws_die_is_asked_for_before_a_waiting_defence(host, master):
    earlier = host.lands("skull shield")
    master.ask("attack", attacker={"dice": 1}, defender={"dice": 1})
    host.lands("skull")
    master.do("discard", throw=earlier, die=1, again=True)
    assert "1 die again, for the earlier throw" in master.http.get("/").text
    again = master.get(f"throws/{host.lands('skull')}")
    assert (again["joins"], again["request"]) == (earlier, None)
    host.lands("shield")
    assert master.get("state")["outcome"]["result"] == "miss"


def test_a_late_defence_is_shown_as_the_latest_and_a_mishaps_die_as_its_number(host, master):
    mira = master.hero("Mira", magic_dice=2)
    master.ask("cast", caster={"who": mira}, spell="Light", dice=2)
    cast = host.lands("skull shield")
    master.do("rest")
    master.throw(special=1)
    master.do("correct", throw=cast, die=1, face="skull")
    host.lands("6")
    state = master.get("state")
    assert (state["outcome"]["result"], state["throws"][0]["words"]) == ("mishap", "6")
    assert state["sheets"][0]["magic_spent"] == 0
    newest = next(csv.DictReader(master.http.get("/api/v1/history.csv").text.splitlines()))
    assert (newest["skull"], newest["total"]) == ("", "6")


def test_a_doubt_that_was_left_in_another_campaign_is_answered_on_the_page(host, master, player):
    (first,) = master.get("campaigns")["campaigns"]
    master.ask("test", side={"dice": 1}, need=1)
    doubt = host.lands("skull?")
    master.post("campaigns", name="Another")
    master.post("campaigns/switch", id=first["id"])
    assert "an earlier evening left a doubt" in player.http.get("/").text
    player.do("confirm", throw=doubt)
    assert "Player succeeds" in player.http.get("/").text


@pytest.fixture
def second_round(host, master):
    """Ada and Bor each throw three dice at the orc that they picked last round. It has two."""
    host.intake.clock = lambda: 0
    ada, bor, orc = master.hero("Ada"), master.hero("Bor"), master.hero("Orc", monster=True)
    master.do("start-fight")
    for who in (ada, bor):
        master.do("aim", who=who, target=orc)
    for _ in range(3):
        master.do("end-turn")
    return ada, bor, orc


@pytest.mark.parametrize("words", ["skull", "skull skull skull shield"])
def test_other_dice_than_the_attacks_are_no_attack_on_last_rounds_target(
    host, master, second_round, words
):
    ada, _, orc = second_round
    assert master.get(f"throws/{host.lands(words)}")["request"] is None
    assert master.get("state")["next"]["words"] == "Ada throws 3 dice to attack Orc."
    master.do("aim", who=ada, target=orc)
    host.lands(words)
    assert master.get("state")["next"]["seen"] == len(words.split())


@pytest.mark.parametrize(("seconds", "thrower"), [(5, "Orc"), (30, "Bor")])
def test_a_defence_thrown_from_habit_is_not_the_next_heros_attack(
    host, master, second_round, seconds, thrower
):
    master.do("edit-sheet", who=second_round[1], changes={"stats": {"attack": 2}})
    host.lands("shield shield shield")
    host.intake.clock = lambda: seconds
    assert master.get(f"throws/{host.lands('skull skull')}")["name"] == thrower


def test_dice_that_a_request_asked_for_are_not_taken_for_a_needless_defence(host, player):
    host.intake.clock = lambda: 0
    _, second = attack(host, 2, 2), attack(host, 2, 2)
    host.lands("shield shield")
    assert player.get(f"throws/{host.lands('skull skull')}")["request"] == second
