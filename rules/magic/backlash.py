"""What a casting throw costs the wizard."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Literal

from rules.challenges import skulls
from rules.faces import PIP_FACES, Counts, Die, every_count
from rules.limits import check_pool
from rules.odds import Judgement, Odds, certain, chances, plus, weigh

Backlash = Literal["matches", "shields", "specials", "spell", "pips"]

RESULTS = ("safe", "mishap", "doom")
LAST_DOOM = 3
_PIP_DICE_SURE_OF_DOOM = 13


def judge_backlash(backlash: Backlash, alike: Sequence[int]) -> str:
    """`alike` is the number of dice on each face or, under `pips`, on each number."""
    if backlash == "spell":
        return "safe"
    if backlash == "specials":
        severity = Counts(*alike).special
    else:
        severity = (Counts(*alike).shield if backlash == "shields" else max(alike)) - 1
    return RESULTS[max(0, min(severity, 2))]


def backlash_of(backlash: Backlash, dice: Sequence[Die]) -> str:
    return judge_backlash(backlash, _alike(backlash, dice))


def spent(dice: Sequence[Die]) -> int:
    """Skulls, which on pip dice are 4 to 6, stay out of the pool until a rest."""
    return skulls().score(Counts.of(dice))


@lru_cache(maxsize=128)
def backlash_odds(backlash: Backlash, dice: int, kept: tuple[Die, ...] = ()) -> Odds:
    """The odds when `dice` are thrown to join those `kept` from an earlier throw."""
    throws: Mapping[tuple[int, ...], int]
    if backlash == "pips":
        throws = _every_pip_count(min(check_pool(dice), _PIP_DICE_SURE_OF_DOOM))
    else:
        throws = {tuple(counts): ways for counts, ways in every_count(dice).items()}

    def judge(old: tuple[int, ...], new: tuple[int, ...]) -> Judgement:
        return judge_backlash(backlash, [a + b for a, b in zip(old, new, strict=True)]), 0

    outcomes = weigh(judge, certain(_alike(backlash, kept)), throws, RESULTS, "").outcomes
    return Odds(outcomes, chances(plus(certain(spent(kept)), skulls().tally(dice))), "dice spent")


def _alike(backlash: Backlash, dice: Sequence[Die]) -> tuple[int, ...]:
    if backlash == "pips":
        return tuple(sum(die.mark == pip for die in dice) for pip in PIP_FACES)
    return Counts.of(dice)


def _every_pip_count(dice: int) -> dict[tuple[int, ...], int]:
    throws = {}
    for pips in combinations_with_replacement(PIP_FACES, dice):
        seen = Counter(pips)
        alike = tuple(seen[pip] for pip in PIP_FACES)
        throws[alike] = factorial(dice) // prod(map(factorial, alike))
    return throws
