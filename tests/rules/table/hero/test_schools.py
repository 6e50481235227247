"""Two schools at one table, the backlashes for numbered dice, and rulings on what is only words."""

from dataclasses import replace
from pathlib import Path

import pytest

from rules import RuleError
from rules.effects import Change
from rules.magic.books import School
from rules.magic.spellbook import Spellbook
from rules.table import (
    Cantrip,
    Cast,
    Correct,
    EditSheet,
    EditSpellbook,
    Evening,
    Ruling,
    SetSpellbook,
    Side,
    Table,
    Undo,
    snapshot_from_json,
    snapshot_to_json,
)
from tests.support.playing import Game

BOOK = (Path(__file__).parents[2] / "samples" / "spellbook-v3.toml").read_text(encoding="utf-8")
SUM = Change(harm="[sum]")


class Party(Game):
    def __init__(self, book=BOOK, backlash="pips"):
        super().__init__(backlash=backlash)
        self.do(SetSpellbook(book))
        self.mort = self.hero("Mort", magic_dice=20, school="Necromancer")
        self.ela = self.hero("Ela", magic_dice=20, school="elementalist")
        self.orc = self.hero("Orc", stats={"defence": 1, "mind": 2}, monster=True)

    def cast(self, who, spell, dice, *throws, at=None):
        self.asked = self.ask(Cast(Side(who), spell, len(dice), (Side(at),) if at else ()))
        self.thrown = [self.throw(text) for text in (dice, *throws)]
        return self.outcome(self.asked)

    def rule(self, effect, who, **more):
        return self.do(Ruling(self.asked, effect, (who,), **more))

    @property
    def book(self):
        return self.table.spellbook


def spell(name, form):
    return f'\n[[spell]]\nname = "{name}"\nrange = ""\ntarget = ""\nhero = {form}\n'


def test_each_wizard_meets_its_schools_backlash_or_else_the_books_or_the_built_in():
    game = Party(BOOK.replace("version = 3", 'version = 3\ndooms = ["You fade."]'))
    assert "Mishap: The cold bites." in game.cast(game.mort, "Light", "22", "1", "4").notes
    assert game.sheet(game.mort).wounds == 4
    game.cast(game.ela, "Spark", "22", "2")
    assert game.sheet(game.ela).conditions == ("dazzled",)
    assert "Doom: You fade." in game.cast(game.ela, "Spark", "111").notes
    assert "Doom: You die for a day." in game.cast(game.mort, "Light", "111").notes
    game.cast(game.mort, "Light", "335", "6")
    stiff = game.sheet(game.mort).condition_terms["stiff"]
    assert (stiff.rounds, stiff.helpless, stiff.until) == (3, True, "wound")


def test_a_wizard_knows_its_schools_spells_with_their_variants_and_its_own():
    game = Party()
    assert game.cast(game.mort, "Light, by faces", "2").result == "safe"
    with pytest.raises(RuleError, match="Mort does not know Spark"):
        game.cast(game.mort, "Spark", "2")
    game.do(EditSheet(game.mort, {"spells": ["Spark"]}))
    assert game.cast(game.mort, "Spark", "25", at=game.orc).amount == 5
    assert game.cast(game.mort, "Bone Rattle", "2").result == "safe"


def test_a_cantrip_needs_no_dice_and_must_be_of_the_school():
    game = Party()
    assert game.play(Cantrip(game.mort, "Make a skull chatter.")).verdict == "Make a skull chatter."
    with pytest.raises(RuleError, match="Ela has no such cantrip"):
        game.ask(Cantrip(game.ela, "Make a skull chatter."))


def test_a_school_reveals_no_spell_and_one_for_monsters_hides_its_own():
    game = Party()
    assert game.book.secrets == {"grave chill"}
    game.hero("Imp", monster=True, school="Elementalist")
    assert game.book.secrets == {"grave chill"}
    game.do(EditSheet(game.ela, {"school": ""}))
    assert game.book.secrets == {"grave chill", "spark"}
    game.do(EditSpellbook(schools=(School("Cult", ("Hum",), secret=True),)))
    assert "hum" in game.book.secrets


def test_schools_follow_their_spells_and_sheets_their_schools():
    game = Party()
    zap = replace(game.book.spell("Spark"), name="Zap")
    game.do(EditSpellbook((zap,), remove=("Bone Rattle",), renamed={"Spark": "Zap"}))
    taught = [each.spells for each in game.book.schools]
    assert taught == [("Grave Chill", "Light"), ("Zap", "Fireball")]
    heirs = {"Necromancer": "", "Elementalist": "Stormcaller"}
    game.do(EditSpellbook(schools=(School("Stormcaller"),), removed_schools=heirs))
    assert [game.sheet(who).school for who in (game.mort, game.ela)] == ["", "Stormcaller"]
    assert snapshot_from_json(snapshot_to_json(game.table)) == game.table
    assert Spellbook(game.book.text).own_book == game.book.own_book


def test_a_school_that_is_missing_or_names_a_missing_spell_is_refused():
    game = Party()
    with pytest.raises(RuleError, match=r"School 'Elementalist': .* no spell called 'Firebal'"):
        game.do(SetSpellbook(BOOK.replace('"Fireball"', '"Firebal"')))
    game.do(SetSpellbook(""))
    with pytest.raises(RuleError, match="no school called 'Necromancer'"):
        game.cast(game.mort, "Light", "1")


def test_an_edit_to_a_school_changes_only_its_own_line():
    book = Spellbook(BOOK)
    edited = book.with_schools([replace(book.schools[0], perk="None.")])
    assert edited.text == BOOK.replace("The dead take you for one of them.", "None.")
    assert Spellbook().with_schools([School("A")]).text.startswith("version = 3")


def test_feedback_hurts_the_caster_and_brings_no_doom():
    game = Party(backlash="feedback")
    outcome = game.cast(game.ela, "Fireball", "4144", at=game.orc)
    assert outcome.verdict == "Fireball: Orc takes 13 wounds. Feedback for Ela!"
    ela = game.sheet(game.ela)
    assert (ela.wounds, ela.dooms, ela.magic_spent) == (12, 0, 3)


def test_the_higher_pair_picks_the_mishap_and_a_short_table_ends_with_its_last_row():
    game = Party(backlash="match-picks")
    assert "Mishap table: a pair of 3s, row 3 of 6" in game.cast(game.ela, "Spark", "1313").working
    assert game.sheet(game.ela).conditions == ("unsteady",)
    game.cast(game.mort, "Light", "66")
    assert game.sheet(game.mort).conditions == ("stiff",)
    assert game.cast(game.ela, "Spark", "222").result == "doom"


def test_the_caster_throws_the_dice_in_an_amount_once_for_all_targets():
    game = Party(BOOK + spell("Hail", '{ kind = "damage", amount = "[dice]d6 + 1" }'), "matches")
    bor, ida = game.hero("Bor"), game.hero("Ida", magic_dice=2)
    asked = game.ask(Cast(Side(ida), "Hail", 2, (Side(bor), Side(game.orc))))
    assert game.prompt.odds[1].spread[13] * 36 == 1
    game.throw("ks")
    assert game.prompt.words == "Ida throws 2 dice for damage: 2d6+1."
    game.throw("35")
    assert "Ida threw 3 5: 8 + 1 = 9 damage" in game.outcome(asked).working
    assert [game.sheet(who).wounds for who in (bor, game.orc)] == [9, 9]


def test_a_rows_text_does_not_tell_of_a_condition_that_was_thrown_off():
    row = 'when = "dice", at_least = 1, text = "Zzz.", condition = "asleep", escape = "mind"'
    game = Party(BOOK + spell("Nod", f"{{ rows = [{{ {row} }}] }}"))
    outcome = game.cast(game.hero("Ida", magic_dice=1), "Nod", "1", "26", at=game.orc)
    assert outcome.verdict == "Nod: Orc throws a 6, and resists."


def test_a_ruling_is_applied_and_kept_and_one_undo_takes_both_back():
    game = Party()
    game.cast(game.mort, "Bone Rattle", "25", at=game.orc)
    before, ruling = game.table, game.rule(SUM, game.orc, keep=True)
    assert game.outcome(ruling).verdict == "Orc takes 7 wounds."
    assert game.book.spell("Bone Rattle").hero.effects == (SUM,)
    with pytest.raises(RuleError, match="Bone Rattle has a rule by now"):
        game.rule(SUM, game.orc, keep=True)
    game.do(Undo(ruling))
    assert game.table == before
    game.rule(SUM, game.orc, keep=True)
    outcome = game.cast(game.mort, "Bone Rattle", "3", at=game.orc)
    assert (game.sheet(game.orc).wounds, outcome.only_words) == (10, ())
    assert Evening.replay(Table(), game.log).table == game.table


def test_a_ruling_follows_a_correction_to_its_cast():
    game = Party()
    game.cast(game.mort, "Bone Rattle", "25", at=game.orc)
    game.rule(SUM, game.orc)
    game.do(Correct(game.thrown[0], 0, mark="1"))
    assert (game.sheet(game.orc).wounds, game.book.spell("Bone Rattle").hero.effects) == (6, ())


def test_a_ruling_on_a_doom_or_a_built_in_mishap_is_kept_in_the_table_that_it_came_from():
    game = Party()
    game.cast(game.mort, "Light", "111")
    game.rule(Change(harm="1d6", on="caster"), game.mort, part="doom", keep=True)
    game.throw("4")
    assert game.sheet(game.mort).wounds == 4
    assert game.book.school("Necromancer").dooms[0] == Change(text="You die for a day.", harm="1d6")
    game.cast(game.ela, "Spark", "22", "6")
    game.rule(Change(condition="deaf"), game.ela, part="mishap", keep=True)
    assert [row.condition for row in game.book.own_book.perils.mishaps[4:]] == ["fumbling", "deaf"]


def test_a_ruling_on_what_has_a_rule_is_refused_and_one_on_a_secret_cast_is_secret():
    game = Party()
    game.cast(game.ela, "Spark", "2", at=game.orc)
    with pytest.raises(RuleError, match="no spell that is only words"):
        game.rule(SUM, game.orc)
    game.asked = game.ask(Cast(Side(game.mort), "Grave Chill", 3), secret=True)
    game.throw("111", secret=True)
    game.rule(Change(harm="1"), game.mort, part="doom")
    assert game.results[0].secret and game.book.secrets == {"grave chill"}
