"""What makes a spell secret or public, and what a change to the book does to the lists."""

from dataclasses import replace

import pytest

from rules import RuleError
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
    assert game.table.spellbook.text.count("secret = true") == 2


def test_a_spell_that_is_said_to_be_public_or_is_a_heros_stays_public(game):
    game.do(SetSpellbook(f"{BOOK}secret = false"))
    game.hero("Mira", spells=("Hum",))
    lich(game, "Hex", "Hum")
    assert secrets(game) == set()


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


@pytest.mark.parametrize("spell", ["Hex", "Hex, far"])
def test_only_a_cast_in_the_open_reveals_it_and_undo_takes_that_back(game, spell):
    cast = Cast(Side(lich(game)), spell, 1)
    game.do(Ask(cast, secret=True))
    assert secrets(game) == HEXES
    game.do(Ask(cast))
    assert secrets(game) == set()
    game.do(Undo())
    assert secrets(game) == HEXES


def test_a_text_or_a_spell_that_does_not_say_leaves_it_secret(game):
    unsaid = game.table.spellbook.spell("Hex")
    game.do(RemoveSheet(lich(game)))
    for event in (SetSpellbook(BOOK), EditSpellbook((unsaid,))):
        game.do(event)
        assert secrets(game) == HEXES
    game.do(SetSpellbook(f"{BOOK}secret = false"))
    assert secrets(game) == set()


def test_a_monsters_spell_is_secret_again_when_its_text_comes_back(game):
    lich(game)
    game.do(SetSpellbook(""))
    game.do(SetSpellbook(BOOK))
    assert secrets(game) == HEXES


def test_a_spell_that_is_made_secret_leaves_the_heroes(game):
    mira = game.hero("Mira", spells=("Hex, far", "Hum"))
    game.do(EditSpellbook((replace(game.table.spellbook.spell("Hex"), secret=True),)))
    assert (secrets(game), game.sheet(mira).spells) == (HEXES, ("Hum",))


@pytest.mark.parametrize("removal", [EditSpellbook(remove=("hum",)), SetSpellbook("")])
def test_a_removed_spell_leaves_its_wizards_who_gain_no_others(game, removal):
    mira, ida = game.hero("Mira", spells=("Hum", "Light")), game.hero("Ida", spells=("Hum",))
    game.do(removal)
    assert (game.sheet(mira).spells, game.sheet(ida).spells) == (("Light",), ("(none)",))
    with pytest.raises(RuleError, match="Ida does not know Fireball"):
        game.do(Ask(Cast(Side(ida), "Fireball", 1)))
    game.do(LearnSpell(ida, "Light"))
    assert game.sheet(ida).spells == ("Light",)


def test_removing_a_replacement_leaves_the_built_in_spell_known(game):
    game.do(SetSpellbook(SPELL.format("Light", "")))
    mira = game.hero("Mira", spells=("Light",))
    game.do(EditSpellbook(remove=("Light",)))
    assert game.sheet(mira).spells == ("Light",)
