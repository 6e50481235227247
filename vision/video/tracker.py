"""Remembers the dice lying in the tray, to tell a throw from dice uncovered or pushed about."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from vision.reading import Die

# In die widths.
_SAME_PLACE = 0.25
_JOLT = 0.8
_KNOCK = 2.0


def distance(first: Die, second: Die, shift: complex = 0) -> float:
    """In die widths, once `second` is moved by `shift`."""
    return abs(complex(first.x - second.x, first.y - second.y) - shift) / first.size


def _alike(first: Die, second: Die) -> bool:
    return first.mark == second.mark or not (first.sure and second.sure)


def same_place(first: Die, second: Die) -> bool:
    return distance(first, second) < _SAME_PLACE


def same_die(first: Die, second: Die) -> bool:
    return _alike(first, second) and same_place(first, second)


def _middle(dice: Sequence[Die]) -> complex:
    return sum(complex(die.x, die.y) for die in dice) / len(dice)


class Absence(IntEnum):
    """The strongest sign, since a die was last seen, that it has left its place."""

    NONE = 0
    COVERED = 1
    MOVED = 2
    """Its place is bare, but it may be one of the dice now lying elsewhere."""
    LIFTED = 3
    """It was nowhere in view, but may still be in a hand that is only sorting."""
    TAKEN = 4
    """It was nowhere in view, and nor was any arm."""


@dataclass
class _Remembered:
    die: Die
    absence: Absence = Absence.NONE
    handled: bool = False
    """An arm has been near it since it was last seen clear."""


class Tracker:
    def __init__(self) -> None:
        self._dice: list[_Remembered] = []

    def remembers(self, die: Die) -> bool:
        return any(same_die(die, kept.die) for kept in self._dice)

    def never_left(self, die: Die) -> bool:
        return any(same_die(die, kept.die) and kept.absence < Absence.MOVED for kept in self._dice)

    def was_taken(self, die: Die) -> bool:
        """Whether the last die to lie so was seen to be gone."""
        alike = [kept.absence for kept in self._dice if same_die(die, kept.die)]
        return min(alike, default=Absence.NONE) is Absence.TAKEN

    def landed_alike(self, fliers: Sequence[Die]) -> bool:
        """Whether dice were thrown again and lie as they did. One may just have been overlooked."""
        again = [kept for kept in self._dice if any(same_die(die, kept.die) for die in fliers)]
        return len(again) > 1 or any(kept.absence >= Absence.LIFTED for kept in again)

    def update(
        self, old: Sequence[Die], near_arm: Callable[[Die], bool], absence: Callable[[Die], Absence]
    ) -> None:
        """`old` are the dice in view that have not newly arrived."""
        self._dice += [_Remembered(die) for die in old if not self.remembers(die)]
        for kept in self._dice:
            if any(same_die(die, kept.die) for die in old):
                kept.absence, kept.handled = Absence.NONE, near_arm(kept.die)
            else:
                kept.absence = max(kept.absence, absence(kept.die))
                kept.handled |= near_arm(kept.die)

    def _missing(self, at_most: Absence) -> list[_Remembered]:
        return [kept for kept in self._dice if Absence.NONE < kept.absence <= at_most]

    def were_pushed(self, arrived: Sequence[Die]) -> bool:
        """Whether nearly all the `arrived` marks are those of dice missing from their places."""
        missing = [kept.die for kept in self._missing(Absence.LIFTED)]
        changed = Counter(d.mark for d in arrived if d.sure) - Counter(d.mark for d in missing)
        excused = sum(not die.sure for die in missing)
        return len(missing) >= len(arrived) and changed.total() - excused < len(arrived) / 3

    def were_jolted(self, arrived: Sequence[Die]) -> bool:
        """Whether the table was bumped, or the camera, so that the dice keep their pattern."""
        missing = [kept.die for kept in self._missing(Absence.MOVED)]
        shifts = [0j]
        if len(missing) == len(arrived) > 1:
            shifts.append(_middle(arrived) - _middle(missing))
        return any(
            all(
                any(_alike(die, old) and distance(die, old, shift) < _JOLT for old in missing)
                for die in arrived
            )
            for shift in shifts
        )

    def knocked(self, arrived: Sequence[Die]) -> set[Die]:
        """The `arrived` dice that may be old ones: each is nearest to one that went untouched."""
        untouched = [kept.die for kept in self._missing(Absence.LIFTED) if not kept.handled]
        if len(untouched) == len(self._dice) > 2:
            return set()
        nearest = (min((distance(d, old), i) for i, d in enumerate(arrived)) for old in untouched)
        return {arrived[index] for apart, index in nearest if apart < _KNOCK}

    def add_thrown(self, arrived: Sequence[Die]) -> None:
        """Dice that have gone are forgotten now; ones that an arm may be hiding are not."""
        self._dice = [kept for kept in self._dice if kept.absence < Absence.MOVED]
        self._add(arrived)

    def add_pushed(self, arrived: Sequence[Die]) -> None:
        for die in arrived:
            sources = [kept for kept in self._missing(Absence.LIFTED) if _alike(die, kept.die)]
            if sources:
                ranks = [
                    (kept.absence < Absence.MOVED, distance(die, kept.die)) for kept in sources
                ]
                self._dice.remove(sources[ranks.index(min(ranks))])
        self._add(arrived)

    def _add(self, arrived: Sequence[Die]) -> None:
        self._dice = [
            kept
            for kept in self._dice
            if not kept.absence or not any(same_place(die, kept.die) for die in arrived)
        ]
        self._dice += map(_Remembered, arrived)
