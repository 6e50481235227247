"""What a casting throw costs the wizard."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from math import comb
from typing import Literal, NamedTuple

from rules.challenges import skulls
from rules.faces import PIP_FACES, Counts, Die, every_count
from rules.limits import check_pool
from rules.odds import Judgement, Odds, certain, chances, plus, weigh

Backlash = Literal["matches", "shields", "specials", "spell", "pips", "feedback", "match-picks"]

RESULTS = ("safe", "mishap", "doom")
LAST_DOOM = 3
# What the number of a backlash's judgement is, where it has one.
_MEASURES = {"feedback": "damage to the caster", "match-picks": "mishap's row, or 0 for none"}


class _Matches(NamedTuple):
    """The most dice that are `alike`, up to 3, and the backlash's `number` so far."""

    alike: int = 1
    number: int = 0

    def joined(self, backlash: Backlash, pip: int, count: int) -> "_Matches":
        """With `count` dice that show `pip`. The numbers come in rising order."""
        if count < 2:
            return self
        if backlash == "feedback":
            return _Matches(2, self.number + pip * count)
        alike = max(self.alike, min(count, 3))
        return _Matches(alike, pip if (backlash, alike) == ("match-picks", 2) else 0)

    @property
    def judgement(self) -> Judgement:
        return RESULTS[self.alike - 1], self.number


def reads_pips(backlash: Backlash) -> bool:
    """Whether the magic dice count by their numbers, and spells take their classic form."""
    return backlash in ("pips", "feedback", "match-picks")


def backlash_of(backlash: Backlash, dice: Sequence[Die]) -> Judgement:
    """The result, with the damage under `feedback` or the mishap's row under `match-picks`."""
    if not reads_pips(backlash):
        return _by_faces(backlash, Counts.of(dice)), 0
    matches = _Matches()
    for pip, count in _by_number(dice):
        matches = matches.joined(backlash, pip, count)
    return matches.judgement


def spent(dice: Sequence[Die]) -> int:
    """Skulls, which on pip dice are 4 to 6, stay out of the pool until a rest."""
    return skulls().score(Counts.of(dice))


@lru_cache(maxsize=128)
def backlash_odds(backlash: Backlash, dice: int, kept: tuple[Die, ...] = ()) -> Odds:
    """The odds when `dice` are thrown to join those `kept` from an earlier throw."""

    def by_faces(old: Counts, new: Counts) -> Judgement:
        return _by_faces(backlash, Counts(*(a + b for a, b in zip(old, new, strict=True)))), 0

    if reads_pips(backlash):
        throws, measure = _every_match(backlash, check_pool(dice), kept), _MEASURES.get(backlash)
        odds = weigh(lambda each, _: each.judgement, throws, certain(0), RESULTS, measure or "")
    else:
        odds = weigh(by_faces, certain(Counts.of(kept)), every_count(dice), RESULTS, "")
    lost = chances(plus(certain(spent(kept)), skulls().tally(dice)))
    return odds if odds.measure else replace(odds, spread=lost, measure="dice spent")


def _by_faces(backlash: Backlash, counts: Counts) -> str:
    severities = {"spell": 0, "specials": counts.special, "shields": counts.shield - 1}
    return RESULTS[max(0, min(severities.get(backlash, max(counts) - 1), 2))]


def _by_number(dice: Sequence[Die]) -> list[tuple[int, int]]:
    return [(int(pip), sum(die.mark == pip for die in dice)) for pip in sorted(PIP_FACES)]


def _every_match(backlash: Backlash, dice: int, kept: Sequence[Die]) -> Mapping[_Matches, int]:
    """Deals the dice out to one number after another, which keeps the cases few."""
    cases = {(dice, _Matches()): 1}
    for pip, held in _by_number(kept):
        grown: dict[tuple[int, _Matches], int] = defaultdict(int)
        for (left, matches), ways in cases.items():
            for count in range(left + 1) if pip < len(PIP_FACES) else (left,):
                joined = matches.joined(backlash, pip, held + count)
                grown[left - count, joined] += ways * comb(left, count)
        cases = grown
    return {matches: ways for (_, matches), ways in cases.items()}
