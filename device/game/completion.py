"""Fills in what an event leaves unsaid, so that it is stored and replayed as it was meant."""

from collections.abc import Sequence
from dataclasses import replace

from device.game.edits import named_apart, unarmed_by_hand
from device.game.faces import with_face
from device.game.routing import joining, rejoining, typed_apart
from device.game.shapes import with_typed_shapes
from models import Mark
from rules import Die, RuleError
from rules.table import (
    AddDie,
    Ask,
    BaseEvent,
    Correct,
    Discard,
    EditSheet,
    Evening,
    Table,
    Throw,
    face_named,
    next_pending,
)


def completed(event: BaseEvent, evening: Evening[Table], marks: Sequence[Mark]) -> BaseEvent:
    """`marks` are those of the table's dice set."""
    table = evening.table
    match event:
        case Throw():
            throw = with_faces(with_typed_shapes(event, table), marks, table)
            if again := rejoining(throw, evening):
                return again
            throw, waiting = typed_apart(throw, table), next_pending(table, event.secret)
            alone = throw.plain or (throw.request is None and waiting is None)
            return joining(throw, evening) if alone else throw
        case Discard(cocked=True):
            return replace(event, again=True)
        case Correct() | AddDie():
            die = with_face(_meant(event, evening), marks, table)
            named = face_named(die.mark, table.face_names)
            # The set would learn it, and that word would then be typed in vain.
            if named not in (None, die.face) and all(each.name != die.mark for each in marks):
                raise RuleError(f"The mark “{die.mark}” is the name of another face.")
            return replace(event, face=die.face, mark=die.mark, shape=die.shape or None)
        case Ask(throw=int(throw)) if evening.throw(throw).secret:
            return replace(event, secret=True)
        case EditSheet():
            return named_apart(unarmed_by_hand(event, table), table)
    return named_apart(event, table)


def _meant(fix: Correct | AddDie, evening: Evening[Table]) -> Die:
    """A numbered die keeps its shape if only a number is given, and its number for a shape."""
    said = Die(fix.face, fix.mark, shape=fix.shape or "")
    was = evening.throw(fix.throw).dice[fix.die : fix.die + 1] if isinstance(fix, Correct) else ()
    if was and fix.shape and not fix.mark:
        return replace(said, mark=was[0].mark)
    if was and fix.shape is None and fix.mark.isdigit() and fix.face in ("", was[0].face):
        return replace(said, shape=was[0].shape)
    return said


def with_faces(throw: Throw, marks: Sequence[Mark], table: Table) -> Throw:
    seen = throw.source in ("camera", "photo")
    dice = tuple(with_face(die, marks, table, lenient=seen) for die in throw.dice)
    return replace(throw, dice=dice)
