"""Spell lists written for the tests, and what must hold of any text that is pasted."""

import re
from pathlib import Path

from rules import RuleError
from rules.formulas import fill_in
from rules.magic.books import Book
from rules.magic.drafts import read_pasted
from rules.magic.toml_reader import read_toml
from rules.magic.toml_writer import write_toml
from rules.table import EditSpellbook, event_from_json, event_to_json
from tests.support.playing import Game

LISTS = Path(__file__).parents[1] / "rules" / "magic" / "lists"
LINES, HEADINGS = ((LISTS / f"{n}.txt").read_text(encoding="utf-8") for n in ("lines", "headings"))
PIECES = [
    *(
        "\n",
        "\n\n",
        " ",
        ": ",
        " - ",
        "\t",
        "|",
        "1. ",
        "2. ",
        "- ",
        "## ",
        "**",
        ".",
        "R: ",
        "T: ",
    ),
    *("D: ", "[dice]", "[sum]", "[", "]", "{", "}", "(", ")", "x", "+", "-", "/", "^", "0", "10"),
    *("1.5", "’", '"', "\\", " damage", "heals ", " HP", " for ", " rounds", "is blind", "save or"),
    *(" defence", "Mishaps", "Dooms", "Spells", "[margin]", "Zap", "zap", "\x00", "\x7f", "ſ", "İ"),
]


def shown(text):
    return " ".join(fill_in(text, {"dice": 3, "sum": 11}).split())


def check_any_text(text):
    """Its spells can be saved and shared, and no word that starts with "qw" is lost."""
    try:
        pasted = read_pasted(text)
    except RuleError as error:
        assert str(error).startswith(("Spellbook", "Spell ")), "only TOML may be refused"
        return
    spells = tuple(map(pasted.finished, pasted.spells))
    Game().do(event_from_json(event_to_json(EditSpellbook(spells, perils=pasted.perils))))
    shared = read_toml(write_toml(Book(spells, pasted.perils))).spells
    assert [shown(each.hero.text) for each in shared] == [shown(each.hero.text) for each in spells]
    kept = repr(pasted)
    assert [word for word in re.findall("[Qq]w[a-c]{6}", text) if word not in kept] == []
