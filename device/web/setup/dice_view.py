"""The rows of the page of dice sets."""

from collections.abc import Iterable
from dataclasses import dataclass
from textwrap import shorten

from calibration.dice.ready_sets import READY_SETS
from calibration.dice.sets import TaughtSet
from models import Mark
from rules.sentences import counted

ABOUT = {
    "auto": "Any pip, HeroQuest, Heroscape or Funkoverse dice",
    "heroquest": "Skull, lion shield and black shield",
    "heroscape": "Skull, shield and blank",
    "funkoverse": "Burst, shield and !!!",
    "d6": "Pip dice: 4 to 6 skull, 2 and 3 shield, 1 special",
    "cthulhu-d6": "Pip dice as Cthulhu Wars reads them",
    "stones": "The printable X, Y and Z stickers",
}


@dataclass(frozen=True)
class SetRow:
    """Only a table's `own` set can be deleted."""

    name: str
    about: str
    own: bool


def other_sets(own: Iterable[TaughtSet], in_use: str) -> list[SetRow]:
    rows = []
    for each in own:
        marks = ", ".join(mark.name for mark in each.taught_marks)
        rows.append(SetRow(each.name, shorten(marks, 60, placeholder="…"), True))
    rows += [SetRow(name, ABOUT[name], False) for name in READY_SETS]
    return [row for row in rows if row.name != in_use]


def mark_rows(dice: TaughtSet) -> list[tuple[Mark, str]]:
    """Each mark of a taught set that has a picture, and what is known of it."""
    rows = []
    for mark in dice.dice_set.marks + dice.dice_set.numbered if dice.taught_marks else ():
        words = counted(len(mark.examples), "example")
        words += f", {counted(mark.sides, 'side')}" if mark.sides else ""
        rows.append((mark, words if mark in dice.marks else f"{words}, learnt in play"))
    return [(mark, words) for mark, words in rows if mark.examples]
