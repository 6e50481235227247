"""Spell lists written for the tests, and what must hold of any text that is pasted."""

import re
from pathlib import Path

from rules import RuleError
from rules.formulas import fill_in
from rules.magic.drafts import read_pasted
from rules.magic.toml_reader import read_toml
from rules.magic.toml_writer import write_toml
from rules.table import EditSpellbook, event_from_json, event_to_json
from tests.support.playing import Game

PASTES = Path(__file__).parent / "pastes"


def sample(name):
    return (PASTES / name).read_text(encoding="utf-8")


LINES, HEADINGS = sample("lines.txt"), sample("headings.txt")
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
    *("School: ", "Perk: ", "Cantrips", "Take 1d6 damage.", "Name,Effect\n", ",", ";", "[max]"),
]


def shown(text):
    return " ".join(fill_in(text, {"dice": 3, "sum": 11}).split())


def check_account(paste, text):
    """Each line with a letter or a digit is in the account once, with a use or a question."""
    told = [
        n
        for each in paste.lines
        for n in range(each.number, each.number + each.text.count("\n") + 1)
    ]
    written = enumerate(text.split("\n"), 1)
    assert {n for n, line in written if re.search("[A-Za-z0-9]", line)} <= set(told)
    assert len(told) == len(set(told))
    assert all(each.use or each.question for each in (*paste.lines, *paste.columns))


def check_any_text(text):
    """Its spells can be saved and shared, and no word that starts with "qw" is lost."""
    try:
        pasted = read_pasted(text)
    except RuleError as error:
        assert re.match("Spellbook|Spell |School |Line .* quotation|The list has", str(error))
        return
    book, paste = pasted.book, pasted.paste
    event = EditSpellbook(book.spells, perils=book.perils, schools=book.schools)
    Game().do(event_from_json(event_to_json(event)))
    shared = read_toml(write_toml(book)).spells
    assert [shown(each.hero.text) for each in shared] == [shown(s.hero.text) for s in book.spells]
    if paste:
        check_account(paste, text)
        used = {line.key for each in pasted.drafts for line in each.lines if not line.question}
        kept = [book, *(each.text for each in paste.lines if each.key not in used)]
        kept += [each.values for each in paste.columns if each.use == "skip"]
        assert [word for word in re.findall("[Qq]w[a-c]{6}", text) if word not in repr(kept)] == []
