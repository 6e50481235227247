"""What a request that names its dice says about those that land."""

from collections import Counter
from dataclasses import replace

from rules import Die, RuleError
from rules.numbered import TENS, marks_of, numbered_die, shape_of, shape_words
from rules.table import Progress, Table, Throw, next_pending, progress


def with_typed_shapes(throw: Throw, table: Table) -> Throw:
    """Bare numbers are for the dice that the request lacks, in their order."""
    marks = [die.mark or die.face for die in throw.dice if not die.shape]
    if throw.plain or len(marks) < len(throw.dice) or not all(map(str.isdecimal, marks)):
        return throw
    if throw.request is None:
        pending = next_pending(table, throw.secret)
    else:
        pending = next((each for each in table.queue if each.id == throw.request), None)
    if not (shapes := progress(table, pending).shapes if pending else ()):
        return throw
    if {TENS, "d10"} <= {*shapes} and len(marks) == len(shapes) - 1:
        at = shapes.index(TENS)
        marks[at : at + 1] = _as_two_dice(marks[at])
    if len({*shapes}) == 1:
        shapes = shapes[:1] * len(marks)
    if len(marks) != len(shapes):
        raise RuleError(f"Give a number for each of {shape_words(shapes)}, in that order.")
    return replace(throw, dice=tuple(map(numbered_die, shapes, marks)))


def with_shapes_settled(dice: tuple[Die, ...], reached: Progress) -> tuple[Die, ...]:
    """Doubtful dice take the one shape that the request still lacks. They stay doubtful."""
    lacking, strays = Counter(reached.shapes), []
    for place, die in sorted(enumerate(dice), key=lambda each: each[1].status != "sure"):
        if lacking[shape_of(die)] > 0:
            lacking[shape_of(die)] -= 1
        else:
            strays.append(place)
    if len(dice) != len(reached.shapes) or len(+lacking) != 1:
        return dice
    (shape,) = +lacking
    if not all(_could_be(dice[place], shape) for place in strays):
        return dice
    return tuple(
        replace(numbered_die(shape, die.mark), status=die.status) if place in strays else die
        for place, die in enumerate(dice)
    )


def request_for(throw: Throw, table: Table) -> int | None:
    """The first request, wherever it is in the queue, that lacks dice of all these shapes."""
    shapes = Counter(map(shape_of, throw.dice))
    for pending in table.queue:
        alike = {pending.secret, *(each.secret for each in pending.throws)} == {throw.secret}
        if alike and shapes <= Counter(progress(table, pending).shapes):
            return pending.id
    return None


def _could_be(die: Die, shape: str) -> bool:
    return die.status == "doubtful" and bool(die.shape) and die.mark in marks_of(shape)


def _as_two_dice(mark: str) -> list[str]:
    if not (mark == "00" or (len(mark) <= 3 and 1 <= int(mark) <= 100)):
        raise RuleError(f"A d100 shows 1 to 100, not {mark!r}.")
    return [f"{int(mark) // 10 % 10}0", mark[-1]]
