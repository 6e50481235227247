"""Each game shows only its own words, fields and buttons."""

import html
import re

import pytest

from device.web.play.hero.rule_fields import rule_fields
from device.web.play.hero.sheet_fields import hero_fields
from device.web.play.screen import screen_of
from rules.table import HeroSheet

MAGIC = {"magic_dice", "rethrows", "turns", "dooms"}
POWERS = {"special", "special_text"}


def view(host):
    return host.game.now.view(master=True)


def words(caller, path):
    answer = caller.http.get(f"/panels/{path}")
    assert answer.status_code == 200, answer.text
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", answer.text)).split())


def names(host):
    return [each.name for each in host.game.now.table.sheets]


@pytest.mark.parametrize(
    ("game", "fields", "gear"),
    [
        ("role-playing", {"body", "training", *MAGIC, *POWERS}, True),
        ("heroquest", {"body"}, True),
        ("heroscape", {"body", *POWERS}, False),
        ("funkoverse", set(), False),
        ("cthulhu-wars", {"units"}, False),
    ],
)
def test_a_sheet_has_the_fields_of_its_game(host, master, game, fields, gear):
    master.post("presets", name=game)
    form = hero_fields(view(host), HeroSheet(""), new=True)
    assert ({each.name for each in (*form.vitals, *form.more)}, bool(form.gear)) == (fields, gear)
    assert ("Weapons" in words(master, "sheets/hero")) == gear


def test_what_a_sheet_already_holds_can_be_edited_in_any_game(host, master):
    wren = master.hero("Wren", dooms=1, training=["climbing"], gear=[{"name": "Axe"}])
    master.post("presets", name="funkoverse")
    form = hero_fields(view(host), host.game.now.table.sheet(wren), new=False)
    assert {"dooms", "training"} <= {each.name for each in form.more}
    assert form.gear[0] == ("Axe", "attack", 0)


@pytest.mark.parametrize(
    ("game", "fields"),
    [
        ("role-playing", ["combat", "backlash", "pip_dice", "stats"]),
        ("heroquest", ["pip_dice", "stats"]),
        ("funkoverse", ["pip_dice"]),
        ("cthulhu-wars", ["one_trapped_unit"]),
    ],
)
def test_the_rules_are_those_of_the_game(host, master, game, fields):
    master.post("presets", name=game)
    assert [each.name for each in rule_fields(view(host))[0]] == fields
    assert "Ability X" not in words(master, "rules")


def test_stones_has_a_box_for_each_ability_and_no_magic(master):
    master.post("presets", name="stones")
    assert master.http.get("/panels/rules").text.count('name="changes.abilities[]"') == 3
    assert "Backlash" not in words(master, "rules")


@pytest.mark.parametrize(
    ("game", "form", "title"),
    [
        ("heroscape", "Attack Who attacks?", "Ann attacks Bo"),
        ("funkoverse", "Challenge Who challenges?", "Ann challenges Bo"),
        ("cthulhu-wars", "Battle Who battles?", "Ann battles Bo"),
    ],
)
def test_an_attack_goes_by_the_games_word(master, game, form, title):
    master.post("presets", name=game)
    master.ask("attack", attacker={"who": master.hero("Ann")}, defender={"who": master.hero("Bo")})
    assert words(master, "ask/attack").replace("Send ", "").startswith(form)
    assert master.get("state")["next"]["title"] == title


def test_heroquest_has_no_tests_or_rests_and_its_traps_take_body_points(host, master):
    master.post("presets", name="heroquest")
    trap, elf = words(master, "ask/trap"), host.game.now.table.sheets[2].id
    assert "Test or save" not in trap and "Each skull is a body point." in trap
    for panel in ("condition", "new-thing"):
        assert not re.search("(Until|after) a rest", words(master, f"sheets/{elf}/{panel}"))


def test_heroquest_brings_the_heroes_that_a_table_lacks_but_only_once(host, master, player):
    player.hero("Sparkle")
    player.hero("elf")
    master.post("presets", name="heroquest")
    assert names(host) == ["Sparkle", "elf", "Barbarian", "Dwarf", "Wizard"]
    master.do("remove-sheet", who=host.game.now.table.sheets[-1].id)
    master.post("presets", name="heroquest")
    assert "Wizard" not in names(host)
    kinds = {each["name"] for each in master.get("state")["bestiary"]}
    assert {"Abomination", "Dread Warrior"} <= kinds


def test_the_form_says_what_no_life_means(master):
    master.post("presets", name="heroscape")
    form = words(master, "sheets/hero")
    assert form.startswith("New figure") and "its Life when unhurt. Put 0" in form
    for life, told in ((4, False), (0, True)):
        master.hero("Drake", body=life)
        party = master.http.get("/live/master/now").json["party"]
        assert ("Its wounds are only counted." in party) == told


def test_the_voice_calls_a_blank_a_blank(host, master):
    master.post("presets", name="heroscape")
    master.ask("attack", attacker={"dice": 2}, defender={"dice": 1})
    master.throw(skull=1, special=1)
    master.throw(skull=1)
    said = screen_of(view(host)).news[0].words
    assert "Attacker threw 1 blank." in said
    assert '<span id="special-word">blank</span>' in master.http.get("/").text


def test_stones_dice_are_shown_with_their_sides_and_buying_one_says_its_cost(master):
    master.post("presets", name="stones")
    hal = master.stones("Hal", dice="AADJ", xp=20)
    assert "A 4 Strength, 1 Agility, 1 Intelligence" in words(master, f"sheets/{hal}/training")
    assert "Hal spends 16 XP on die A." in master.http.get(f"/panels/sheets/{hal}/training").text
    for panel in ("dice", "ask/check", "sheets/hero"):
        assert "Str 4 1 1 3 3 2 2 1 1 2" in words(master, panel)
