import html
import re
from fractions import Fraction

import pytest

from device.cameras import choose_camera
from device.web.filters import percent
from device.web.play.screen import screen_of
from tests.support.hosting import hosting

NAME = "<b>\"x'&{{7*7}}"
HERO_SETTINGS = [
    {"combat": "heroquest", "backlash": "pips"},
    {"combat": "funkoverse", "backlash": "spell"},
    {"combat": "cthulhu-wars", "backlash": "specials"},
]


def every_page(caller, view):
    """The views, and each panel that they and the history lead to."""
    seen, waiting = {}, ["/", "/shared", "/master", "/join", "/panels/history"]
    while waiting:
        path = waiting.pop()
        if path not in seen:
            response = caller.http.get(f"{path}{'&' if '?' in path else '?'}view={view}&by=1")
            assert response.status_code == 200, (path, response.text)
            seen[path] = response.text
            waiting += map(html.unescape, re.findall(r'data-panel="([^"]+)"', response.text))
    return seen


@pytest.mark.parametrize("settings", [*HERO_SETTINGS, {"game": "stones"}])
def test_every_page_renders_and_keeps_names_as_text(host, player, master, settings):
    wizard = player.hero(
        NAME, magic_dice=3, dooms=1, turns=1, rethrows=1, training=[NAME], conditions=[NAME]
    )
    player.do("edit-sheet", who=wizard, changes={"stats": {NAME: 2}, "gear": [{"name": NAME}]})
    player.stones(NAME, skills={NAME: 1}, xp=30, notes=NAME)
    master.hero(NAME, monster=True)
    master.stones(NAME, monster=True)
    master.do("change-settings", changes={"abilities": [NAME, "Mind", "Soul"], **settings})
    host.lands("skull? X", leftovers="shield")
    player.ask("test", side={"who": wizard, "stat": NAME}, need=1, kind=NAME)
    player.throw(skull=2)
    player.ask("cast", caster={"who": wizard}, spell="Fireball", dice=2)
    host.lands("4 2")
    for caller, view in ((player, "player"), (master, "master")):
        pages = every_page(caller, view)
        assert len(pages) > 20
        assert not [path for path, text in pages.items() if '<b>"x' in text or "&49" in text]
        assert "&lt;b&gt;" in pages["/"]


def test_an_older_doubtful_throw_stays_in_sight_while_play_goes_on(host, player):
    player.ask("test", side={"dice": 1}, need=1)
    doubtful = host.lands("skull?")
    plain = [player.throw(shield=1) for _ in range(50)]
    screen = screen_of(host.game.now.view(master=False))
    assert (screen.latest.id, [entry.id for entry in screen.held]) == (plain[-1], [doubtful])
    player.do("confirm", throw=doubtful)
    assert not screen_of(host.game.now.view(master=False)).held


def test_a_verdict_steps_back_for_a_new_request_but_not_for_one_already_waiting(host, player):
    for _ in range(2):
        request = player.ask("test", side={"dice": 1}, need=1)
    player.throw(skull=1)
    assert not screen_of(host.game.now.view(master=False)).past
    player.throw(skull=1)
    player.do("repeat", request=request)
    assert screen_of(host.game.now.view(master=False)).past


def test_a_dice_set_that_lacks_a_face_of_the_game_is_pointed_out(host, master):
    assert "Nothing in" not in master.http.get("/master").text
    host.rig.choose("stones")
    assert "Nothing in the “stones” dice set counts as a skull" in master.http.get("/master").text


def test_the_join_card_gives_the_number_and_the_name(player):
    card = player.http.get("/join").text
    assert "http://192.168.1.20:8000/" in card and "http://pi.local:8000/" in card


@pytest.mark.parametrize(
    ("chance", "words"),
    [("0", "0%"), ("1/1000", "<1%"), ("55/108", "51%"), ("999/1000", ">99%"), ("1", "100%")],
)
def test_odds_never_round_to_certainty(chance, words):
    assert percent(Fraction(chance)) == words


def test_what_to_check_stays_on_the_page_once_play_has_begun(tmp_path):
    with hosting(tmp_path, camera=choose_camera("none")) as host:
        host.player.throw(skull=1)
        advice = host.player.get("state")["camera"]["words"]
        assert advice in html.unescape(host.player.http.get("/").text)


def test_a_die_at_a_stones_table_can_become_an_ability_however_it_was_read(host, master):
    master.do("change-settings", changes={"game": "stones"})
    panel = master.http.get(f"/panels/throws/{host.lands('skull')}/dice/0").text
    assert "Agility" in panel and "Shield" in panel


def test_a_die_of_a_cast_on_pips_is_offered_only_numbers_even_after_the_verdict(host, master):
    master.do("change-settings", changes={"backlash": "pips"})
    master.ask("cast", caster={}, spell="Feather Fall", dice=1)
    panel = master.http.get(f"/panels/throws/{host.lands('4')}/dice/0").text
    assert "Number 5" in panel and "Shield" not in panel


def test_undo_names_a_games_own_events(master):
    master.do("set-spellbook", text="")
    assert "Undo spellbook" in master.http.get("/master").text
