import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import RuleError
from rules.formulas import fill_in, work_out
from rules.magic.spellbook import Spellbook
from rules.table import Cast, SetSpellbook, Side
from tests.support.playing import Game

SAMPLE = (Path(__file__).parents[1] / "samples" / "spellbook-v1.toml").read_text(encoding="utf-8")


def test_a_version_1_spellbook_adds_to_the_built_in_spells():
    game = Game()
    game.do(SetSpellbook(SAMPLE))
    orc = game.hero("Orc", stats={"defence": 1})
    outcome = game.play(Cast(Side(name="Mira"), "frost ray", 3, (Side(orc),)), "kk!", "kk", "s")
    assert outcome.verdict == "Frost Ray: Orc takes 3 wounds. Orc: Slowed. A mishap for Mira!"
    assert {"The floor ices over.", "Mishap: Your hands freeze."} < set(outcome.notes)
    assert game.sheet(orc).conditions == ("slow for 3 rounds",)
    assert game.table.spellbook.spell("Fireball").range == "200 ft"


def test_a_spell_of_the_same_name_replaces_the_built_in_one():
    book = Spellbook(SAMPLE.replace("Sleep", "FIREBALL"))
    assert [each.range for each in book.spells if each.name.lower() == "fireball"] == ["50 ft"]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + SAMPLE,
        f"```toml\n{SAMPLE}```\n",
        SAMPLE.replace("\n", "\r\n"),
        SAMPLE.replace("\n", "\r"),
        SAMPLE.replace("\n", "  \n\n"),
        SAMPLE.replace(" = ", "\xa0= "),
        SAMPLE.replace("[[spell]]", "[[Spell]]", 1).replace("name =", "Name ="),
        SAMPLE.replace('"attack"', '"Attack"').replace("at_least", "at-least"),
    ],
)
def test_a_spellbook_saved_another_way_reads_the_same(saved):
    assert Spellbook(saved).spells == Spellbook(SAMPLE).spells


@pytest.mark.parametrize(
    ("right", "wrong", "told"),
    [
        ('"attack"', '"atack"', "Spell 'Frost Ray': hero.kind should be one of effect, attack,"),
        ('range = "50 ft"', "", "Spell 'Sleep': range is missing; expected text"),
        ('range = "50 ft"', "range = 50", "Spell 'Sleep': range should be text, not 50"),
        ("duration", "durration", "Spell 'Sleep': durration is not a field; expected name,"),
        (', against = "WIS"', "", "Spell 'Sleep': hero.against is missing"),
        ("/ 2 + 1", "/ 2 +", "Spell 'Frost Ray': classic.amount: '[sum] / 2 +' is not a formula"),
        ("[sum] / 2", "2x", "classic.amount: '2x + 1' is not a formula"),
        ("[sum] / 2", "[sum] / 0", "classic.amount: '[sum] / 0 + 1' divides by zero"),
        ("is cold", "is [sum]", "hero.text: [sum] has no value here; expected [dice], [skulls]"),
        ("[dice]} ft", "[dice] ft", "Spell 'Frost Ray': range: a brace has no partner"),
        ('"specials"', '"sum"', "hero.rows[2].when should be one of dice, skulls,"),
        ("at_least = 2", "at_least = -2", "hero.rows[1].at_least should be a whole number from 0"),
        ('"specials", at_least = 1', '"margin", at_least = 2', "rows[2].at_least repeats"),
        ("extra_dice", "amount", 'hero.amount has no use here; expected it only with kind = "dam'),
        ('"Sleep"', '"frost ray"', "Spell 'frost ray': name is used twice"),
        ('name = "Sleep"', "", "Spell 2: name is missing"),
        ('"50 ft"', "50 ft", "not valid TOML in spell 'Sleep'"),
        ('"50 ft"', "“50 ft”", "Use straight quotes"),
        ("version = 1", "version = 4", "Spellbook: version should be 1 to 3, not 4"),
        ("for a week", "for [weeks]", "Spellbook: dooms: [weeks] has no value here"),
        ("[sum] / 2", "__import__('os')", "is not a formula"),
    ],
)
def test_a_mistake_is_named_and_the_old_book_stays(right, wrong, told):
    game = Game()
    game.do(SetSpellbook(SAMPLE))
    with pytest.raises(RuleError, match=re.escape(told)):
        game.do(SetSpellbook(SAMPLE.replace(right, wrong)))
    assert game.table.spellbook.own == SAMPLE


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("#" + "ж" * 500_000, "1,000,001 bytes, and the most is 1,000,000"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ('[spell]\nname = "A"', "double brackets"),
    ],
    ids=["long", "deep", "single brackets"],
)
def test_a_book_of_the_wrong_shape_is_refused(text, told):
    with pytest.raises(RuleError, match=told):
        Spellbook(text)


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("20+[dice]×10", 50),
        ("(20 + [Dice]) * 10", 230),
        ("dice x 2", 6),
        ("10 − 3 - 2", 5),
        ("[dice] / 2", 1),
        ("1 - [dice]", 0),
        ("6 / ([dice] - 3)", 0),
    ],
)
def test_formulas(formula, value):
    assert work_out(formula, {"dice": 3}) == value


def test_texts_have_their_numbers_worked_out():
    assert fill_in("[dice] bolts, {[dice] × 2} hours", {"dice": 3}) == "3 bolts, 6 hours"


@given(st.lists(st.sampled_from(["1", "7", "+", "-", "*", "(", ")"]), max_size=9).map(" ".join))
def test_any_formula_is_refused_or_agrees_with_python(formula):
    with suppress(RuleError):
        assert work_out(formula, {}) == max(0, eval(formula))


def test_the_spells_in_the_docs_are_accepted():
    page = (Path(__file__).parents[3] / "docs" / "spells.md").read_text(encoding="utf-8")
    books = [Spellbook(text) for text in re.findall(r"```toml\n(.*?)```", page, re.S)]
    assert books
    assert all(book.own_book != Spellbook().own_book for book in books)
