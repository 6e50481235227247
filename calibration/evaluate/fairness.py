"""Whether real throws agree with the odds that a dice set promises."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from models import BUILT_IN_SETS, DiceSet, Mark
from models.numbered import NUMBER, SHAPES

# People test again after every evening, so the usual 5% would give too many false alarms.
_FALSE_ALARMS = 0.01
_WIDEST_USEFUL_MARGIN = 0.08
_MANY_UNCLEAR = 0.05
# A few dice of another kind are strays or misreadings, and not a sample of that kind.
_LEAST_SHARE_OF_A_KIND = 0.1


class Finding(StrEnum):
    TOO_FEW = "too-few"
    NO_BIAS_SEEN = "no-bias-seen"
    BIASED = "biased"
    NO_ODDS = "no-odds"


@dataclass(frozen=True)
class Share:
    """How often one mark or face came up among dice of its kind.

    Its true chance is between `low` and `high`, whatever the unclear dice really showed.
    """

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
    """`left_out` dice showed something that is not in the set.

    `unclear` dice may have shown any of several marks, and widen the intervals.
    """

    dice: int
    left_out: int
    shares: tuple[Share, ...]
    unclear: int = 0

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
        # A d20's bars must be narrower, or they would allow for a number that never comes up.
        useful = min(_WIDEST_USEFUL_MARGIN, 1 / len(self.shares))
        return Finding.TOO_FEW if widest > useful else Finding.NO_BIAS_SEEN

    @property
    def words(self) -> str:
        dice = f"{self.dice} {'die' if self.dice == 1 else 'dice'}"
        match self.verdict:
            case Finding.NO_ODDS:
                return "This set does not say on how many sides each mark is, so it has no odds."
            case Finding.TOO_FEW if self.dice > 100 and self.unclear > _MANY_UNCLEAR * self.dice:
                return (
                    f"Too few clear throws to tell: {dice} so far, but the marks of "
                    f"{self.unclear} are not known. Confirm doubtful dice, or teach them."
                )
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
    """`dice` are each a mark and a face. One fixed by hand may have only the face, and one that is
    still in doubt has neither. Leaving those out would be a bias, if one mark is hard to read.
    """
    thrown = Counter(dice)
    marks = {mark.name for mark in dice_set.marks}
    mixed = dice_set == BUILT_IN_SETS["auto"]
    # Every kind of symbol dice that `auto` reads has the same odds, face by face.
    called = {m.name: m.face if mixed and not m.name.isdigit() else m.name for m in dice_set.marks}
    # The table's rules may count a mark as another face than its set does.
    faces = {(mark.name, mark.face) for mark in dice_set.marks} | thrown.keys()
    counts: Counter[str] = Counter()
    unclear: Counter[frozenset[str]] = Counter()
    left_out = 0
    for (mark, face), number in thrown.items():
        if mark in marks:
            counts[called[mark]] += number
            continue
        left_out += number if mark else 0
        # A strange symbol may be a side of these symbol dice, but not of dice that have only pips.
        if not mark or any(each.isdigit() == mark.isdigit() for each in marks):
            could_be = {called[each] for each in marks if face and (each, face) in faces}
            unclear[frozenset(could_be or called.values())] += number
    kinds = _kinds_thrown(counts) if mixed else [dice_set.marks]
    # Bonferroni's correction, so that the confidence is for all the intervals together.
    tail = _FALSE_ALARMS / sum(map(len, kinds)) / 2
    shares = tuple(share for kind in kinds for share in _shares(kind, counts, unclear, tail))
    judged = sum(share.count for share in shares)
    by_face = sum(number for (mark, face), number in thrown.items() if face and not mark)
    return Fairness(judged + by_face, left_out + counts.total() - judged, shares, unclear.total())


def judge_shapes(dice: Iterable[tuple[str, str]]) -> dict[str, Fairness]:
    """For each shape thrown. `dice` are each a shape and its mark, which is "" while in doubt."""
    thrown, judged = Counter(dice), {}
    for shape, marks in SHAPES.items():
        counts = Counter({mark: thrown[shape, mark] for mark in marks})
        unclear = Counter({frozenset(marks): thrown[shape, ""]})
        if counts.total() or unclear.total():
            kind = [Mark(mark, NUMBER, 1) for mark in marks]
            shares = _shares(kind, counts, unclear, _FALSE_ALARMS / len(marks) / 2)
            judged[shape] = Fairness(counts.total(), 0, tuple(shares), unclear.total())
    return judged


def _kinds_thrown(counts: Mapping[str, int]) -> list[Sequence[Mark]]:
    """Symbol dice, pip dice or both."""
    symbols = [Mark(mark.face, mark.face, mark.sides) for mark in BUILT_IN_SETS["heroquest"].marks]
    least = _LEAST_SHARE_OF_A_KIND * sum(counts.values())
    kinds: list[Sequence[Mark]] = [symbols, BUILT_IN_SETS["d6"].marks]
    return [kind for kind in kinds if sum(counts[mark.name] for mark in kind) > least] or [symbols]


def _shares(
    kind: Sequence[Mark], counts: Counter[str], unclear: Counter[frozenset[str]], tail: float
) -> Iterable[Share]:
    total, known = sum(counts[mark.name] for mark in kind), all(mark.sides for mark in kind)
    all_sides = sum(mark.sides or 0 for mark in kind)
    for mark in kind:
        count = counts[mark.name]
        maybe = sum(number for names, number in unclear.items() if mark.name in names)
        yield Share(
            mark.name,
            count,
            count / max(total, 1),
            (mark.sides or 0) / all_sides if known else None,
            _lowest_chance(count, total + unclear.total(), tail),
            1 - _lowest_chance(total - count, total + maybe, tail),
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
