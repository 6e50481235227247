"""Every version of the spellbook, and the file that is written from either."""

import json
import re
import tracemalloc
from pathlib import Path

import pytest

from rules import RuleError
from rules.formulas import fill_in
from rules.magic.spellbook import Spellbook, built_in_text
from rules.magic.toml_reader import read_toml
from rules.magic.toml_writer import write_toml
from tests.support.spell_results import results

SAMPLES = Path(__file__).parents[1] / "samples"
WALL = '[[spell]]\nname = "Wall"\nrange = "[dice]×10ft"\ntarget = "a"\nhero.text = "Up."\n'


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("rewritten", [False, True])
def test_version_1_books_give_what_the_first_release_gave(rewritten):
    """That release wrote the sample. Saving a spell from the page rewrites a book as version 2."""
    for frozen in map(json.loads, sample("spellbook-v1-results.jsonl").splitlines()):
        book = sample(frozen["book"]) if frozen["book"].endswith(".toml") else frozen["book"]
        book = write_toml(read_toml(book), book) if rewritten else book
        for backlash, seed, found in frozen["casts"]:
            # The only wording that has changed since.
            found = json.loads(json.dumps(found).replace(" 1 creatures", " 1 creature"))
            assert results(book, frozen["names"], backlash, seed) == found


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (WALL, "3×10ft"),
        (f"version = 1\n{WALL}", "3×10ft"),
        (f"version = 2\n{WALL}", "30ft"),
        (WALL.replace("Up.", "Up for [sum] days."), "30ft"),
    ],
)
def test_a_book_is_of_version_2_if_it_says_so_or_can_be_no_other(text, shown):
    assert fill_in(Spellbook(text).spell("Wall").reach, {"dice": 3}) == f"{shown}, a, instant"


@pytest.mark.parametrize(
    "new", ['hero.save = "WIS"', 'duration = "[sum] days"', 'variant_of = "A"']
)
def test_version_1_names_the_version_that_has_what_it_lacks(new):
    with pytest.raises(RuleError, match="It reads with version = 3 at the top"):
        Spellbook(f"version = 1\n{WALL}{new}")


def test_version_3_says_which_spells_are_secret():
    spells = read_toml(sample("spellbook-v3.toml")).spells
    secrecy = {"Grave Chill": True, "Bone Rattle": False, "Hum": None, "Spark": None}
    assert {each.name: each.secret for each in spells} == secrecy


@pytest.mark.parametrize(
    "text",
    [sample("spellbook-v2.toml"), sample("spellbook-v3.toml"), built_in_text()],
    ids=["2", "3", "built in"],
)
def test_a_book_that_is_written_reads_back_the_same(text):
    assert read_toml(write_toml(read_toml(text))) == read_toml(text)


@pytest.mark.parametrize(
    ("right", "wrong", "told"),
    [
        ('"[sum] minutes"', '"[summ] minutes"', "Spell 'Mend': duration: [summ] has no value"),
        ('condition = "warded", ', "", "Spell 'Ward': hero.effects[1].condition is missing"),
        ('"+[dice]"', '"+"', "hero.effects[1].bonus: '' is not a formula"),
        ('save = "DEX"', "", "Spell 'Scald': hero.save is missing"),
        ('on = "caster"', 'on = "me"', "on should be one of targets, caster, near, not 'me'"),
        ("harm = 1 },\n", 'harm = "1d1" },\n', "Spellbook: mishaps: harm: '1d1' should have dice"),
        ("dooms = [", 'mishap = "Oops."\ndooms = [', "mishap and mishaps are both given"),
    ],
)
def test_a_mistake_in_version_2_is_named(right, wrong, told):
    with pytest.raises(RuleError, match=re.escape(told)):
        Spellbook(sample("spellbook-v2.toml").replace(right, wrong))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("version = 0x" + "f" * 9000, "line 1 has a key or a number that is far too long"),
        (f"{WALL}max_targets = 0x" + "f" * 9000, "line 6 has a key or a number"),
        ("a." * 10_000 + "a = 1", "far too long"),
        ("x = {" + "'a' . " * 4000 + "a = 1}", "far too long"),
        ("[" + '"a".' * 5000 + "a]", "far too long"),
        ("\n" * 40_000 + "[[spell]]\nname = oops", "not valid TOML. Invalid value (at line 40002"),
        ("version = 2\n" + "#" + " [dice]" * 100_001, "100,002 numbers and brackets"),
    ],
    ids=["hex", "hex formula", "dotted", "inline", "header", "blank lines", "terms"],
)
def test_a_book_that_would_be_dear_to_read_is_refused_first(text, told):
    tracemalloc.start()
    try:
        with pytest.raises(RuleError, match=re.escape(told)):
            Spellbook(text)
        assert tracemalloc.get_traced_memory()[1] < 10 * 2**20
    finally:
        tracemalloc.stop()


def test_dots_and_long_words_in_texts_and_comments_are_only_words():
    words = "a." * 50 + "b" * 200
    text = f"# {words}\n" + WALL.replace('"Up."', f"'''\n\"{words}\n'''")
    assert Spellbook(text).spell("Wall").hero.text == f'"{words}'
