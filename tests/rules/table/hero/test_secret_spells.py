"""What makes a spell secret or public, and what a change to the book does to the lists."""

from dataclasses import replace

import pytest

from rules import Die
from rules.table import (
    Ask,
    Cast,
    EditSheet,
    EditSpellbook,
    HeroSheet,
    LearnSpell,
    RemoveSheet,
    SetSpellbook,
    SetTemplate,
    Side,
    Throw,
    Undo,
)
from tests.support.playing import Game

SPELL = '[[spell]]\nname = "{}"\nvariant_of = "{}"\nrange = ""\ntarget = ""\nhero.text = "Zap."\n'
BOOK = SPELL.format("Hum", "") + SPELL.format("Hex, far", "Hex") + SPELL.format("Hex", "")
HEXES = {"hex", "hex, far"}


@pytest.fixture
def game():
    game = Game()
    game.do(SetSpellbook(BOOK))
    return game


def secrets(game):
    return game.table.spellbook.secrets


def lich(game, *spells):
    return game.hero("Lich", monster=True, magic_dice=2, spells=spells or ("hex",))


def test_a_spell_that_only_monsters_list_stays_secret_when_they_are_gone(game):
    game.do(RemoveSheet(lich(game, "hex", "Fireball")))
    assert secrets(game) == HEXES
    game.do(SetTemplate(sheet=HeroSheet("Imp", spells=("Hum",))))
    assert secrets(game) == {*HEXES, "hum"}
    assert game.table.spellbook.text.count("secret = true") == 3


def test_a_spell_that_is_said_to_be_public_or_is_a_heros_stays_public(game):
    game.do(SetSpellbook(f"{BOOK}secret = false"))
    game.hero("Mira", spells=("Hum",))
    lich(game, "Hex", "Hum")
    assert secrets(game) == {"hex, far"}


def test_an_own_variant_of_a_built_in_spell_is_not_revealed_by_learning_that(game):
    game.do(SetSpellbook(SPELL.format("Black light", "Light")))
    lich(game, "Light")
    game.hero("Mira", spells=("Light",))
    assert secrets(game) == {"black light"}


@pytest.mark.parametrize(
    "gift", [lambda who: LearnSpell(who, "Hex"), lambda who: EditSheet(who, {"spells": ["HEX"]})]
)
def test_a_monsters_spell_that_goes_on_a_hero_is_public_with_its_variants(game, gift):
    lich(game, "Hex", "Hex, far")
    mira = game.hero("Mira", magic_dice=2)
    game.do(gift(mira))
    assert secrets(game) == set()
    game.do(Ask(Cast(Side(mira), "Hex, far", 1)))


@pytest.mark.parametrize(("spell", "left"), [("Hex", set()), ("Hex, far", {"hex"})])
def test_only_a_cast_in_the_open_reveals_it_and_undo_takes_that_back(game, spell, left):
    cast = Cast(Side(lich(game)), spell, 1)
    game.do(Ask(cast, secret=True))
    assert secrets(game) == HEXES
    game.do(Ask(cast))
    assert secrets(game) == left
    game.do(Undo())
    assert secrets(game) == HEXES


def test_a_cast_with_dice_that_have_landed_reveals_it(game):
    cast = Cast(Side(lich(game)), "Hex", 1)
    game.do(Ask(cast, throw=game.do(Throw((Die("shield"),)))))
    assert (game.table.queue, secrets(game)) == ((), set())


def test_a_hidden_monsters_cast_reveals_nothing(game):
    hidden = game.hero("Lich", monster=True, hidden=True, magic_dice=2, spells=("Hex",))
    game.do(Ask(Cast(Side(hidden), "Hex", 1)))
    assert secrets(game) == HEXES


def test_a_text_or_a_spell_that_does_not_say_leaves_it_secret(game):
    unsaid = game.table.spellbook.spell("Hex")
    game.do(RemoveSheet(lich(game)))
    for event in (SetSpellbook(BOOK), EditSpellbook((unsaid,))):
        game.do(event)
        assert secrets(game) == HEXES
    game.do(SetSpellbook(f"{BOOK}secret = false"))
    assert secrets(game) == {"hex, far"}


def test_a_spell_that_is_made_secret_leaves_the_heroes_and_takes_its_variants_along(game):
    mira = game.hero("Mira", spells=("Hex", "Hum"))
    game.do(EditSpellbook((replace(game.table.spellbook.spell("Hex"), secret=True),)))
    assert (secrets(game), game.sheet(mira).spells) == (HEXES, ("Hum",))
    game.do(EditSpellbook(remove=("Hex",)))
    assert secrets(game) == {"hex, far"}


def test_a_spell_that_a_text_leaves_out_leaves_the_heroes_and_comes_back_secret(game):
    mira = game.hero("Mira", spells=("Hum", "Light"))
    lich(game)
    game.do(SetSpellbook(""))
    assert game.sheet(mira).spells == ("Light",)
    game.do(SetSpellbook(BOOK))
    assert secrets(game) == HEXES


def test_a_spell_that_is_renamed_and_made_secret_at_once_leaves_the_heroes(game):
    mira = game.hero("Mira", spells=("Hum", "Light"))
    drone = replace(game.table.spellbook.spell("Hum"), name="Drone", secret=True)
    game.do(EditSpellbook((drone,), renamed={"Hum": "Drone"}))
    assert (secrets(game), game.sheet(mira).spells) == ({"drone"}, ("Light",))


def test_a_removed_spell_leaves_every_list_until_that_is_undone(game):
    known = ("Hum", "Light")
    game.hero("Mira", spells=known)
    lich(game, *known)
    game.do(SetTemplate(sheet=HeroSheet("Imp", spells=known)))

    def lists():
        return [each.spells for each in (*game.table.sheets, *game.table.bestiary)]

    game.do(EditSpellbook(remove=("hum",)))
    assert lists() == [("Light",)] * 3
    game.do(Undo())
    assert lists() == [known] * 3


def test_removing_a_replacement_leaves_the_built_in_spell_known(game):
    game.do(SetSpellbook(SPELL.format("Light", "")))
    mira = game.hero("Mira", spells=("Light",))
    game.do(EditSpellbook(remove=("Light",)))
    assert game.sheet(mira).spells == ("Light",)
