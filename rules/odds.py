"""Exact odds, found by putting every possible score to the function that gives the verdict."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar

A = TypeVar("A")
B = TypeVar("B")

# The number of equally likely throws that give each score.
Tally = Mapping[int, int]
# The name of a result, and the margin or damage that goes with it.
Judgement = tuple[str, int]


@dataclass(frozen=True)
class Odds:
    """`outcomes` exclude each other. `spread` is the chance of each value of `measure`.

    `spread_tells` are the sheets whose numbers could be worked out from the spread.
    """

    outcomes: Mapping[str, Fraction]
    spread: Mapping[int, Fraction]
    measure: str
    title: str = ""
    spread_tells: tuple[int | None, ...] = field(
        default=(), compare=False, repr=False, kw_only=True
    )

    @property
    def foregone(self) -> bool:
        """Whether neither the result nor its measure can come out in more than one way."""
        return len(self.spread) == 1 and 1 in self.outcomes.values()

    def as_json(self) -> dict[str, Any]:
        return {
            "outcomes": {name: str(chance) for name, chance in self.outcomes.items()},
            "measure": self.measure,
            "spread": {str(amount): str(chance) for amount, chance in self.spread.items()},
        } | ({"title": self.title} if self.title else {})


def certain(value: A) -> Mapping[A, int]:
    return {value: 1}


@lru_cache(maxsize=256)
def add_up(dice: tuple[tuple[int, ...], ...]) -> Tally:
    """The tally of a total, each die given as the scores of its sides."""
    total = certain(0)
    for sides in dice:
        total = plus(total, {score: sides.count(score) for score in sides})
    return total


def plus(first: Tally, second: Tally) -> Tally:
    total: dict[int, int] = defaultdict(int)
    for a, ways_a in first.items():
        for b, ways_b in second.items():
            total[a + b] += ways_a * ways_b
    return dict(total)


def chances(tally: Tally) -> dict[int, Fraction]:
    throws = sum(tally.values())
    return {score: Fraction(tally[score], throws) for score in sorted(tally)}


def weigh(
    judge: Callable[[A, B], Judgement],
    first: Mapping[A, int],
    second: Mapping[B, int],
    results: Sequence[str],
    measure: str,
) -> Odds:
    """The odds of `judge`'s results over two independent tallies."""
    judged: dict[Judgement, int] = defaultdict(int)
    for a, ways_a in first.items():
        for b, ways_b in second.items():
            judged[judge(a, b)] += ways_a * ways_b
    by_result = dict.fromkeys(results, 0)
    by_amount: dict[int, int] = defaultdict(int)
    for (result, amount), ways in judged.items():
        by_result[result] += ways
        by_amount[amount] += ways
    throws = sum(judged.values())
    outcomes = {result: Fraction(ways, throws) for result, ways in by_result.items()}
    return Odds(outcomes, chances(by_amount), measure)
