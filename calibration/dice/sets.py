"""A dice set as its owner keeps it: the marks as taught, and the corrections made since."""

import hashlib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from calibration.stored import CalibrationError
from models import BUILT_IN_SETS, DiceSet, Mark
from models.dice_sets import BUILT_IN_MARKS, HERO_FACES
from models.numbered import SHAPES, numbered_side
from models.pixels import Image

MOST_MARKS = 30
MOST_NUMBERED = sum(map(len, SHAPES.values()))
"""Sides of numbered dice, which a set holds beside its marks."""
MOST_EXAMPLES = 24
MOST_CORRECTIONS = 100
MOST_SIDES = 999
LONGEST_NAME = 40


@dataclass(frozen=True)
class Correction:
    """`key` says which die of which throw it was, so that it can be replaced or taken back.

    It has a `face` if its mark is a new one, which lasts only as long as its corrections do.
    """

    key: str
    mark: str
    example: Image = field(compare=False, repr=False)
    face: str | None = None


@dataclass(frozen=True)
class TaughtSet:
    """Raises `CalibrationError` for marks that make no set."""

    name: str
    marks: tuple[Mark, ...]
    corrections: tuple[Correction, ...] = ()

    def __post_init__(self) -> None:
        names = [mark.name for mark in self.marks]
        if len(names) < 2:
            found = f"Only one mark, '{names[0]}', was given" if names else "No marks were given"
            raise CalibrationError(f"{found}, and a set needs two or more. Add the other sides.")
        if (count := sum(not numbered_side(name) for name in names)) > MOST_MARKS:
            raise CalibrationError(
                f"There are {count} marks, and a set holds {MOST_MARKS}. Give sides that "
                "look alike the same name, or split the dice into two sets."
            )
        if len(set(names)) < len(names):
            raise CalibrationError("Two marks have the same name. Rename one.")
        for correction in self.corrections:
            if correction.mark not in names and not correction.face:
                raise CalibrationError(f"A correction names '{correction.mark}', which is no mark.")

    @cached_property
    def dice_set(self) -> DiceSet:
        """What the reader is given: each correction is one more example of its mark."""
        marks = {mark.name: mark for mark in self.marks}
        for each in self.corrections:
            mark = marks.get(each.mark, Mark(each.mark, each.face or each.mark))
            marks[each.mark] = replace(mark, examples=(*mark.examples, each.example))
        numbered = tuple(marks.pop(name) for name in list(marks) if numbered_side(name))
        own = tuple(marks.values()) or BUILT_IN_SETS["auto"].marks
        return DiceSet(self.name, own, self.edition, numbered)

    @property
    def taught_marks(self) -> tuple[Mark, ...]:
        return tuple(mark for mark in self.marks if mark.examples)

    @property
    def built_in_marks(self) -> tuple[Mark, ...]:
        return DiceSet(self.name, self.marks).built_in_marks

    @property
    def as_taught(self) -> DiceSet:
        """The sides of one kind of die: without the built-in marks that a learnt set also reads."""
        own = [mark for mark in self.marks if not numbered_side(mark.name)]
        taught = tuple(mark for mark in own if mark.examples)
        return DiceSet(self.name, taught or tuple(own) or self.dice_set.marks)

    @property
    def edition(self) -> str:
        """Tells these dice from others taught under their name. Empty for a built-in set.

        Corrections, more examples, and changes to the set's name, faces or sides leave it as it is.
        """
        firsts = sorted((m.name, m.examples[0].tobytes()) for m in self.taught_marks)
        parts = b"".join(name.encode() + example for name, example in firsts)
        return hashlib.sha256(parts).hexdigest()[:12] if firsts else ""

    def corrected(self, correction: Correction) -> "TaughtSet":
        kept = (*self.without(correction.key).corrections, correction)
        return replace(self, corrections=kept[-MOST_CORRECTIONS:])

    def merged(self, newer: Iterable[Correction]) -> "TaughtSet":
        """With another copy's corrections too. Of two for one die, the newer holds."""
        kept = {each.key: each for each in (*self.corrections, *newer)}
        return replace(self, corrections=tuple(kept.values())[-MOST_CORRECTIONS:])

    def without(self, key: str) -> "TaughtSet":
        return replace(self, corrections=tuple(c for c in self.corrections if c.key != key))


def tidy_name(text: str) -> str:
    """A name of a set, mark or face in its one form. Raises `CalibrationError` if it is none.

    Built-in marks and faces are understood in any letter case.
    """
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not name:
        raise CalibrationError("A name is empty. Give it one.")
    if len(name) > LONGEST_NAME:
        raise CalibrationError(
            f"The name {name[:20]!r}… is over {LONGEST_NAME} letters. Shorten it."
        )
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise CalibrationError(f"The name {name!a} has an unprintable character. Type it again.")
    small = name.lower()
    return (
        small if small in (*BUILT_IN_MARKS, "other", *HERO_FACES) or numbered_side(small) else name
    )
