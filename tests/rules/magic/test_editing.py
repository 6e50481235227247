"""An edit changes only its own part of the spellbook's text."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
import tomlkit

from rules.effects import Change
from rules.magic.books import Perils
from rules.magic.spellbook import Spellbook, built_in_text
from rules.table import EditSpellbook, Evening, Table, snapshot_from_json, snapshot_to_json

SAMPLES = Path(__file__).parents[1] / "samples"
TEXT = """\
# Mira's book
Version = 2  # the latest
dooms = [
    'You vanish.',  # first
    { text = "You melt.", harm = 1 },  # last
]

# Cold spells
[[spell]]  # a favourite
Name   = 'Frost'  # from the blog
range  = "[dice]x10 ft"  # far
target = "one"
hero.kind = "Damage"  # no defence
hero.amount = 2  # was 3

# Quiet spells
[[spell]]
name = "Hum"
range = "touch"  # near
target = 'all'
doubt = '''
[[spell]]
# not a comment'''

[spell.hero]
rows = [
    { when = "skulls", at-least = 1, text = "Loud." },  # often
    { when = "skulls", at-least = 3, text = "Deafening." },  # seldom
]
# The end
"""
FROST, HUM = Spellbook(TEXT).own_book.spells
ODD_SHAPES = [
    'spell = [  # all\n  { name = "A", range = "", target = "", hero = { text = "a" } },\n'
    '  { name = "B", range = "", target = "", hero.text = "b" },\n]',
    '[["spell"]]\nname = "A"\nrange = ""\ntarget = ""\n[[spell.hero.effects]]\ntext = "a"\n'
    '[[mishaps]]\ntext = "Ow."\n[[Spell]]\nname = "B"\nhero.text = "b"\nrange = ""\ntarget = ""\n'
    'hero.save = "WIS"\n[[spell.risks]]\nwhen = "dice"\nat_least = 2\ntext = "Ow."',
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("edit", "was", "now"),
    [
        ({"save": [FROST, HUM]}, "", ""),
        (
            {"save": [replace(FROST, hero=replace(FROST.hero, amount="4"))]},
            "2  # was",
            '"4"  # was',
        ),
        ({"save": [replace(FROST, name="Ice")], "renamed": {"frost": "Ice"}}, "Frost", "Ice"),
        ({"save": [replace(FROST, doubt="Hm.")]}, "was 3\n", 'was 3\ndoubt = "Hm."\n'),
        ({"save": [], "remove": ["Frost"]}, TEXT[TEXT.index("[[") : TEXT.index("# Quiet")], ""),
        (
            {"save": [replace(HUM, hero=replace(HUM.hero, rows=HUM.hero.rows[1:]))]},
            '    { when = "skulls", at-least = 1, text = "Loud." },  # often\n',
            "",
        ),
        (
            {
                "save": [],
                "perils": Perils(
                    dooms=(Change(text="You vanish."), Change(text="You melt.", harm="2"))
                ),
            },
            "harm = 1",
            'harm = "2"',
        ),
    ],
    ids=["nothing", "field", "rename", "new field", "removal", "row", "doom"],
)
def test_all_else_stays_as_it_was_written(edit, was, now, line_end):
    book = Spellbook(TEXT.replace("\n", line_end)).with_edits(**edit)
    assert book.text == TEXT.replace(was, now).replace("\n", line_end)


def test_a_spell_keeps_its_comments_through_renames_and_a_snapshot():
    book = Spellbook(TEXT).with_edits([replace(FROST, name="Ice")], renamed={"Frost": "Ice"})
    book = snapshot_from_json(snapshot_to_json(Table(spellbook=book))).spellbook
    book = book.with_edits([replace(FROST, name="Rime"), FROST], renamed={"Ice": "Rime"})
    assert book.text.startswith(TEXT.replace("Frost", "Rime") + '\n[[spell]]\nname = "Frost"')


def test_a_book_is_of_version_3_only_once_it_tells_of_secrets():
    text = Spellbook(TEXT).with_edits([replace(FROST, secret=True)]).text
    assert text == TEXT.replace("= 2  # the", "= 3  # the").replace(
        "was 3\n", "was 3\nsecret = true\n"
    )


def test_a_replay_writes_no_toml(monkeypatch):
    monkeypatch.delattr(tomlkit, "parse")
    edits = [(n, EditSpellbook((replace(FROST, range=f"{n} ft"),))) for n in range(1, 9)]
    opening, ties = Table(spellbook=Spellbook(TEXT)), {n: {"version": 1} for n, _ in edits}
    assert Evening.replay(opening, edits, ties).table.spellbook.spell("Frost").range == "8 ft"


def books():
    samples = [(SAMPLES / f"spellbook-v{n}.toml").read_text(encoding="utf-8") for n in (2, 3)]
    return ["", TEXT, built_in_text(), *samples, *ODD_SHAPES]


@pytest.mark.parametrize("seed", range(30))
def test_after_any_edits_the_text_reads_as_the_book(seed):
    rng, others = Random(seed), [Spellbook(text).own_book for text in books()]
    spells = [spell for each in others for spell in each.spells]
    book = Spellbook(books()[seed % len(others)])
    for _ in range(8):
        old, name = rng.choice([*book.own_book.spells, FROST]).name, rng.choice("ABC")
        spell = replace(rng.choice(spells), secret=rng.choice([None, True, False]))
        spell = rng.choice([spell, replace(spell, doubt='\\"\x7f\xa0\n#')])
        book = rng.choice(
            [
                book.with_edits([replace(spell, name=old)]),
                book.with_edits([replace(spell, name=name)], renamed={old: name}),
                book.with_edits([spell], perils=rng.choice(others).perils),
                book.with_edits([], [old]),
            ]
        )
        read = Spellbook(book.text).own_book
        assert (set(read.spells), read.perils) == (set(book.own_book.spells), book.own_book.perils)
