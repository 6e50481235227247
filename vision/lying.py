"""Remembers the dice lying in the tray, to tell a throw from dice uncovered or pushed about."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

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


@dataclass
class _Remembered:
    """Since it was last seen: `handled`, an arm came near; `gone`, its place was bare; `taken`,
    it was bare with nothing else going on."""

    die: Die
    missing: bool = False
    handled: bool = False
    gone: bool = False
    taken: bool = False


class LyingDice:
    def __init__(self) -> None:
        self._dice: list[_Remembered] = []

    def remembers(self, die: Die) -> bool:
        return any(same_die(die, kept.die) for kept in self._dice)

    def never_left(self, die: Die) -> bool:
        return any(same_die(die, kept.die) and not kept.gone for kept in self._dice)

    def update(
        self,
        old: Sequence[Die],
        near_arm: Callable[[Die], bool],
        is_bare: Callable[[Die], bool],
        idle: bool,
    ) -> None:
        """`old` are the dice in view that have not newly arrived."""
        self._dice += [_Remembered(die) for die in old if not self.remembers(die)]
        for kept in self._dice:
            kept.missing = not any(same_die(die, kept.die) for die in old)
            kept.handled = near_arm(kept.die) or (kept.missing and kept.handled)
            bare = kept.missing and is_bare(kept.die)
            kept.gone = bare or (kept.missing and kept.gone)
            kept.taken = (bare and idle) or (kept.missing and kept.taken)

    def _displaced(self) -> list[Die]:
        return [kept.die for kept in self._dice if kept.missing and not kept.taken]

    def were_pushed(self, arrived: Sequence[Die]) -> bool:
        """Whether nearly all the `arrived` marks are those of dice missing from their places."""
        missing = self._displaced()
        changed = Counter(d.mark for d in arrived if d.sure) - Counter(d.mark for d in missing)
        excused = sum(not die.sure for die in missing)
        return len(missing) >= len(arrived) and changed.total() - excused < len(arrived) / 3

    def were_jolted(self, arrived: Sequence[Die]) -> bool:
        """Whether the table was bumped, or the camera, so that the dice keep their pattern."""
        missing = self._displaced()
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
        untouched = [k.die for k in self._dice if k.missing and not (k.handled or k.taken)]
        if len(untouched) == len(self._dice) > 2:
            return set()
        nearest = (min((distance(d, old), i) for i, d in enumerate(arrived)) for old in untouched)
        return {arrived[index] for apart, index in nearest if apart < _KNOCK}

    def add_thrown(self, arrived: Sequence[Die]) -> None:
        """Dice that have gone are forgotten now; ones that an arm may be hiding are not."""
        self._dice = [kept for kept in self._dice if not kept.gone]
        self._add(arrived)

    def add_pushed(self, arrived: Sequence[Die]) -> None:
        for die in arrived:
            sources = [k for k in self._dice if k.missing and not k.taken and _alike(die, k.die)]
            if sources:
                ranks = [(not kept.gone, distance(die, kept.die)) for kept in sources]
                self._dice.remove(sources[ranks.index(min(ranks))])
        self._add(arrived)

    def _add(self, arrived: Sequence[Die]) -> None:
        self._dice = [
            kept
            for kept in self._dice
            if not kept.missing or not any(same_place(die, kept.die) for die in arrived)
        ]
        self._dice += map(_Remembered, arrived)
