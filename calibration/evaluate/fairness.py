"""Whether real throws agree with the odds that a dice set promises."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from models import BUILT_IN_SETS, DiceSet

# People look again after every evening, so the usual one in twenty would cry wolf too often.
_FALSE_ALARMS = 0.01
_WIDEST_USEFUL_MARGIN = 0.08


class Finding(StrEnum):
    TOO_FEW = "too-few"
    NO_BIAS_SEEN = "no-bias-seen"
    BIASED = "biased"
    NO_ODDS = "no-odds"


@dataclass(frozen=True)
class Share:
    """How often one mark or face came up. Its true chance is between `low` and `high`."""

    name: str
    count: int
    seen: float
    expected: float | None
    low: float
    high: float

    @property
    def stands_out(self) -> bool:
        return self.expected is not None and not self.low <= self.expected <= self.high


@dataclass(frozen=True)
class Fairness:
    """`left_out` dice showed something that is not in the set."""

    dice: int
    left_out: int
    shares: tuple[Share, ...]

    @property
    def margin(self) -> float:
        """The largest bias that these throws leave possible."""
        return max(
            max(share.high - centre, centre - share.low)
            for share in self.shares
            for centre in [share.seen if share.expected is None else share.expected]
        )

    @property
    def verdict(self) -> Finding:
        if any(share.expected is None for share in self.shares):
            return Finding.NO_ODDS
        if any(share.stands_out for share in self.shares):
            return Finding.BIASED
        widest = max(share.high - share.low for share in self.shares) / 2
        return Finding.TOO_FEW if widest > _WIDEST_USEFUL_MARGIN else Finding.NO_BIAS_SEEN

    @property
    def words(self) -> str:
        dice = f"{self.dice} {'die' if self.dice == 1 else 'dice'}"
        match self.verdict:
            case Finding.NO_ODDS:
                return "This set does not say on how many sides each mark is, so it has no odds."
            case Finding.TOO_FEW:
                return f"Too few throws to tell: {dice} so far, and it takes a few hundred."
            case Finding.NO_BIAS_SEEN:
                return (
                    f"No sign of bias in {dice}. One of up to {100 * self.margin:.0f} percentage "
                    "points could still be hiding."
                )
        odd = ", ".join(
            f"{share.name} too {'often' if share.seen > (share.expected or 0) else 'seldom'}"
            for share in self.shares
            if share.stands_out
        )
        return (
            f"These dice look biased: in {dice}, {odd}. Check the pictures first, since misread "
            "dice look the same."
        )


def judge_fairness(dice_set: DiceSet, dice: Iterable[tuple[str, str]]) -> Fairness:
    """`dice` are each a mark and a face; a die corrected by hand may have only the face."""
    dice = list(dice)
    marks = {mark.name for mark in dice_set.marks}
    mixed = dice_set == BUILT_IN_SETS["auto"]
    # Every kind of dice that `auto` reads has the same odds, face by face.
    sided = BUILT_IN_SETS["heroquest"] if mixed else dice_set
    by_mark = not mixed and all(mark for mark, _ in dice)
    sides: dict[str, int | None] = {}
    for each in sided.marks:
        name = each.name if by_mark else each.face
        so_far = sides.get(name, 0)
        sides[name] = None if so_far is None or each.sides is None else so_far + each.sides
    counts = Counter(
        mark if by_mark else dice_set.face_of(mark) if mark else face
        for mark, face in dice
        if mark in marks or (not mark and face in sides)
    )
    return Fairness(counts.total(), len(dice) - counts.total(), _shares(counts, sides))


def _shares(counts: Counter[str], sides: Mapping[str, int | None]) -> tuple[Share, ...]:
    total, known = counts.total(), all(sides.values())
    all_sides = sum(number or 0 for number in sides.values())
    # The risk is split, so that all the intervals hold together.
    tail = _FALSE_ALARMS / len(sides) / 2
    return tuple(
        Share(
            name,
            counts[name],
            counts[name] / max(total, 1),
            (number or 0) / all_sides if known else None,
            _lowest_chance(counts[name], total, tail),
            1 - _lowest_chance(total - counts[name], total, tail),
        )
        for name, number in sides.items()
    )


def _lowest_chance(hits: int, total: int, tail: float) -> float:
    """Clopper and Pearson's exact bound: below it, this many hits are rarer than `tail`."""
    if hits == 0:
        return 0.0
    # Terms more than a few deviations above `hits` add nothing.
    counts = np.arange(hits, min(total, hits + 20 + 5 * math.isqrt(total)) + 1)
    ways = np.array([-math.lgamma(n + 1) - math.lgamma(total - n + 1) for n in counts])
    ways += math.lgamma(total + 1)
    low, high = 0.0, hits / total
    for _ in range(36):
        chance = (low + high) / 2
        at_least = np.exp(ways + counts * np.log(chance) + (total - counts) * np.log1p(-chance))
        low, high = (chance, high) if at_least.sum() < tail else (low, chance)
    return low
