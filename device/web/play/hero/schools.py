"""The form for a wizard school."""

from dataclasses import replace
from typing import Any

from device.web.play.game_page import Panel
from device.web.play.hero.spell_saving import school_prints
from rules.codec import as_json, from_json
from rules.effects import Change
from rules.limits import blaming
from rules.magic.books import MOST_DOOMS, MOST_MISHAPS, School
from rules.magic.spellbook import Spellbook, no_such_school
from rules.magic.toml_reader import read_school

Rows = dict[str, dict[str, Any]]

# The rows that a new table starts with, and the most.
_ROWS = {"mishaps": (6, MOST_MISHAPS), "dooms": (3, MOST_DOOMS)}


def panel(book: Spellbook, name: str) -> Panel:
    if not (school := book.school(name) if name else School("")):
        raise no_such_school(name)
    taught = set(map(str.casefold, school.spells))
    spells = [(each, each.name.casefold() in taught) for each in book.spells]
    perils = {}
    for table, (usual, most) in _ROWS.items():
        rows = getattr(school, table)
        perils[table] = (*rows, *[Change()] * max(1, usual - len(rows)))[:most]
    values = {
        "school": school,
        "spells": [(each, on) for each, on in spells if on or book.family(each) == each.name],
        "perils": perils,
        "was": school_prints(book, name),
    }
    return Panel("hero/school_form.html", values)


def written(fields: dict[str, Any], cantrips: str, mishaps: Rows, dooms: Rows) -> School:
    """Blank lines and rows are left out."""
    lines = [line for line in cantrips.splitlines() if line.strip()]
    tables = {"mishaps": _rows(mishaps, "Mishap"), "dooms": _rows(dooms, "Doom")}
    return read_school(fields | tables | {"cantrips": lines})


def _rows(rows: Rows, noun: str) -> Any:
    changes: list[Change] = []
    for number, row in enumerate(rows.values(), 1):
        with blaming(f"{noun} {number}"):
            changes.append(from_json(Change, row))
    return as_json([each for each in changes if replace(each, on=None) != Change()])
