"""One lot of dice as it is written, such as `2d20kh1`: what to throw, and what it comes to."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import comb

from rules.faces import Die
from rules.limits import RuleError
from rules.numbered import MOST_SIDES, TENS, numbers_in, shape_of
from rules.odds import Tally

# So many dice added up, or only the highest or lowest few of them. As in 2d6>=5, a lot may instead
# count those that show at least so much.
DICE = r"([0-9]*|\[dice\])d([0-9]+|%)(?:k([hl])([0-9]*)|(?:>=|≥)([0-9]+))?"

Shapes = tuple[str, ...]


@dataclass(frozen=True)
class Lot:
    count: int
    sides: int
    keep: int | None = None
    lowest: bool = False
    least: int | None = None

    @classmethod
    def of(cls, written: str, dice: int = 1) -> "Lot":
        """`written` matches `DICE`, and `dice` is the value of [dice]."""
        match = re.fullmatch(DICE, written)
        assert match
        count, sides, end, keep, least = match.groups()
        return cls(
            count=dice if count == "[dice]" else int(count or 1),
            sides=100 if sides == "%" else int(sides),
            keep=int(keep or 1) if end else None,
            lowest=end == "l",
            least=int(least) if least else None,
        )

    def __str__(self) -> str:
        keep = f"k{'l' if self.lowest else 'h'}{self.keep}" if self.keep else ""
        return f"{self.count if self.count != 1 else ''}d{self.sides}{keep}"

    def check(self, written: str, most: int) -> None:
        """`written` is the whole that it is a part of."""
        if not 2 <= self.sides <= MOST_SIDES:
            raise RuleError(f"{written!r} should have dice of 2 to {MOST_SIDES} sides.")
        if not 1 <= self.count <= most:
            raise RuleError(f"{written!r} should throw 1 to {most} dice at a time.")
        if self.keep is not None and not 1 <= self.keep <= self.count:
            raise RuleError(f"{written!r} should keep 1 to {self.count} of those dice.")
        if self.least is not None and not 1 <= self.least <= self.sides:
            raise RuleError(f"{written!r} should count a number from 1 to {self.sides}.")

    def dropped(self, numbers: Sequence[int]) -> list[int]:
        """The places of those that are not kept."""
        best_first = sorted(range(len(numbers)), key=numbers.__getitem__, reverse=not self.lowest)
        return sorted(best_first[self.keep :]) if self.keep else []

    def total(self, numbers: Sequence[int]) -> int:
        if self.least:
            return sum(number >= self.least for number in numbers)
        return sum(numbers) - sum(numbers[place] for place in self.dropped(numbers))

    def tally(self) -> Tally:
        count, sides = self.count, self.sides
        if self.least:
            under, over = self.least - 1, sides - self.least + 1
            ways = (comb(count, n) * over**n * under ** (count - n) for n in range(count + 1))
            return {n: each for n, each in enumerate(ways) if each}
        if not self.keep or self.keep >= count:
            sums = [1]
            for _ in range(count):
                sums = _with_a_die(sums, sides)
            return dict(enumerate(sums, count))
        highest, mirror = _highest(count, sides, self.keep), self.keep * (sides + 1)
        return {mirror - total: n for total, n in highest.items()} if self.lowest else highest


def numbers_thrown(
    lots: Sequence[Lot], throw: Callable[[Shapes], Sequence[Die]]
) -> list[list[int]]:
    """The numbers of each lot. `throw` is given the shapes of each handful in turn.

    Dice share a handful for as long as their shapes tell which lot, or which d100, each is for.
    """
    handfuls: list[list[tuple[int, Shapes]]] = []
    for place, lot in enumerate(lots):
        alike = (f"d{lot.sides}",) * lot.count
        for shapes in [(TENS, "d10")] * lot.count if lot.sides == 100 else [alike]:
            if not handfuls or any({*shapes} & {*others} for _, others in handfuls[-1]):
                handfuls.append([])
            handfuls[-1].append((place, shapes))
    numbers: list[list[int]] = [[] for _ in lots]
    for handful in handfuls:
        dice = throw(tuple(shape for _, shapes in handful for shape in shapes))
        for place, shapes in handful:
            numbers[place] += (n for _, n in numbers_in(d for d in dice if shape_of(d) in shapes))
    return numbers


def _with_a_die(sums: list[int], sides: int) -> list[int]:
    """The ways to each total, from the least, with one more die."""
    running = [0] * sides + [*accumulate(sums + [0] * (sides - 1))]
    return [high - low for low, high in zip(running, running[sides:], strict=False)]


def _highest(count: int, sides: int, keep: int) -> Tally:
    """Each throw is counted by the `last` number kept, and by how many dice are `above` that."""
    tally: Counter[int] = Counter()
    for last in range(1, sides + 1):
        excess = [1]
        for above in range(keep if last < sides else 1):
            rest = count - above
            equal = range(keep - above, rest + 1)
            ways = comb(count, above) * sum(comb(rest, n) * (last - 1) ** (rest - n) for n in equal)
            for total, each in enumerate(excess, keep * last + above):
                tally[total] += ways * each
            excess = _with_a_die(excess, sides - last)
    return tally
