"""What a mark counts as at this table, whether it was seen, photographed, typed or corrected."""

from collections.abc import Sequence
from dataclasses import replace

import vision
from models import BUILT_IN_SETS, Mark
from rules import Die
from rules.numbered import NUMBER, with_shape
from rules.table import DiceKind, Table, face_named

_USUAL = {(mark.name, mark.face) for mark in BUILT_IN_SETS["auto"].marks}


def die_seen(die: vision.Die) -> Die:
    """A usual mark is given no face yet, since the table's rules decide that."""
    face = "" if (die.mark, die.face) in _USUAL else die.face
    return Die(face, die.mark, "sure" if die.sure else "doubtful", shape=die.shape or "")


def with_face(die: Die, marks: Sequence[Mark], table: Table, lenient: bool = False) -> Die:
    """The rules say what the usual marks count as; a set says it for its own, or to differ.

    `die` has a face, which stands, or a mark. A typed number may come in either place.
    """
    if (die := with_shape(die)).face == NUMBER:
        return table.read_die(die, lenient)
    written = (die.face or die.mark).casefold()
    is_a_face = die.face and face_named(written, table.face_names)
    for mark in () if is_a_face else marks:
        if mark.name.casefold() == written and (mark.name, mark.face) not in _USUAL:
            die = replace(die, face=mark.face, mark=mark.name)
    return table.read_die(die, lenient)


def can_show(marks: Sequence[Mark], kind: DiceKind, table: Table) -> bool:
    """Whether a set has the kind of dice, such as pips, that a request needs."""
    return any(kind.fit(Die(mark.face, mark.name)) for mark in as_counted(marks, table))


def as_counted(marks: Sequence[Mark], table: Table) -> tuple[Mark, ...]:
    """A set's marks, each with its face as this table counts it."""
    return tuple(
        replace(m, face=with_face(Die(mark=m.name), marks, table, True).face) for m in marks
    )
