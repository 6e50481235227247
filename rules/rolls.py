"""A roll: a sum of dice and whole numbers, such as `2d20kh1+3`, and any number that it needs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Annotated

from rules.formulas import LONGEST, terms_in
from rules.limits import MOST_DICE, MOST_POINTS, Name, RuleError, Within
from rules.notation import DICE, Lot
from rules.odds import Judgement, Odds, certain, chances, plus, weigh
from rules.sentences import signed

# Of all the dice of a roll together. It keeps exact odds quick.
MOST_SIDES_IN_ALL = 2000
MOST_SAVED_ROLLS = 20

Notation = Annotated[str, Within(1, LONGEST)]
Need = Annotated[int, Within(-MOST_POINTS, MOST_POINTS)]
Numbers = Sequence[Sequence[int]]


@dataclass(frozen=True)
class DiceSum:
    """Each of its `lots` has one of the `signs`, 1 or -1. It is given the numbers of each lot."""

    lots: tuple[Lot, ...]
    signs: tuple[int, ...]
    modifier: int

    def __str__(self) -> str:
        return self._joined([str(lot) for lot in self.lots], "")

    def total(self, numbers: Numbers) -> int:
        each = zip(self.signs, self.lots, numbers, strict=True)
        return self.modifier + sum(sign * lot.total(own) for sign, lot, own in each)

    def working(self, numbers: Numbers) -> str:
        """Such as "2d20kh1 (17, dropped 4) + 3 = 20"."""
        terms = []
        for lot, own in zip(self.lots, numbers, strict=True):
            out = lot.dropped(own)
            kept = " ".join(str(n) for place, n in enumerate(own) if place not in out)
            dropped = f", dropped {' '.join(str(own[place]) for place in out)}" if out else ""
            terms.append(f"{lot} ({kept or 'not thrown'}{dropped})")
        return f"{self._joined(terms, ' ')} = {signed(self.total(numbers))}"

    def odds(self, need: int | None, at_most: bool) -> Odds:
        totals = certain(self.modifier)
        for sign, lot in zip(self.signs, self.lots, strict=True):
            totals = plus(totals, {sign * total: ways for total, ways in lot.tally().items()})
        if need is None:
            return Odds({}, chances(totals), "total")
        judge = partial(judge_roll, at_most=at_most)
        return weigh(judge, totals, certain(need), ("success", "failure"), "total")

    def _joined(self, terms: Sequence[str], space: str) -> str:
        parts = [*zip(self.signs, terms, strict=True)]
        parts += [(self.modifier, str(abs(self.modifier)))] if self.modifier else []
        words = "".join(f"{space}{'+' if sign > 0 else '−'}{space}{term}" for sign, term in parts)
        return words.removeprefix(f"{space}+").strip()


@dataclass(frozen=True)
class SavedRoll:
    """A roll that a sheet keeps."""

    name: Name
    notation: Notation
    need: Need | None = None
    at_most: bool = False

    def __post_init__(self) -> None:
        read_notation(self.notation)


def is_notation(text: str) -> bool:
    """Whether it is meant as that, and not as a number of hero dice or as stones such as BDD."""
    return "d" in text.lower() and bool(re.search("[0-9%]", text))


@lru_cache(maxsize=1024)
def read_notation(text: str) -> DiceSum:
    if len(text) > LONGEST:
        raise RuleError(f"A roll has at most {LONGEST} characters, not {len(text)}.")
    terms = terms_in(text)
    lots = [(sign, Lot.of(term)) for sign, term in terms if re.fullmatch(DICE, term)]
    numbers = [sign * int(term) for sign, term in terms if term.isdecimal()]
    if not lots or len(lots) + len(numbers) < len(terms) or "[" in text:
        raise RuleError(
            f"{text!r} is not a roll; expected dice and whole numbers with + or − between them, "
            "such as d20, 3d6+2 or 2d20kh1+3."
        )
    for _, lot in lots:
        if lot.least is not None:
            raise RuleError(f"{text!r} should give only the dice. The number to reach goes apart.")
        lot.check(text, MOST_DICE)
    if sum(lot.count for _, lot in lots) > MOST_DICE:
        raise RuleError(f"{text!r} should throw 1 to {MOST_DICE} dice in all.")
    if (sides := sum(lot.count * lot.sides for _, lot in lots)) > MOST_SIDES_IN_ALL:
        raise RuleError(f"{text!r} has {sides} sides in all, and the most is {MOST_SIDES_IN_ALL}.")
    if abs(sum(numbers)) > MOST_POINTS:
        raise RuleError(f"{text!r} should add or take away at most {MOST_POINTS}.")
    signs, merged = zip(*_merged(lots), strict=True)
    return DiceSum(merged, signs, sum(numbers))


def judge_roll(total: int, need: int, at_most: bool) -> Judgement:
    return "success" if (total <= need if at_most else total >= need) else "failure", total


def need_words(need: int | None, at_most: bool) -> str:
    return "" if need is None else f"at {'most' if at_most else 'least'} {signed(need)}"


def _merged(lots: Sequence[tuple[int, Lot]]) -> list[tuple[int, Lot]]:
    """`d6+d6` is `2d6`, and so can be thrown as one handful."""
    merged: dict[object, tuple[int, Lot]] = {}
    for place, (sign, lot) in enumerate(lots):
        key = place if lot.keep else (sign, lot.sides)
        before = merged[key][1].count if key in merged else 0
        merged[key] = sign, replace(lot, count=before + lot.count)
    return list(merged.values())
