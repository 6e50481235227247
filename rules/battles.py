"""Battles, in which both sides throw and nothing is blocked."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rules.faces import Counts
from rules.odds import Judgement, Odds, certain, weigh
from rules.outcome import Outcome
from rules.sentences import Sentence, counted, say


@dataclass(frozen=True)
class Army:
    """One side of a battle. `trapped` units have nowhere to retreat to."""

    name: str
    units: int
    trapped: bool = False


class Losses(NamedTuple):
    killed: int
    cornered: int
    retreated: int

    @property
    def removed(self) -> int:
        return self.killed + self.cornered


def losses(army: Army, enemy: Counts, one_trapped_unit: bool = False) -> Losses:
    """What the enemy's dice do: the single face kills and the two-side face pains."""
    killed = min(enemy.special, army.units)
    pained = min(enemy.shield, army.units - killed)
    if not army.trapped:
        return Losses(killed, 0, pained)
    return Losses(killed, min(pained, 1) if one_trapped_unit else pained, 0)


def battle_side(army: Army, enemy: Counts, one_trapped_unit: bool = False) -> Outcome:
    """The half of a battle that `army` suffers."""
    lost = losses(army, enemy, one_trapped_unit)
    fates = [f"loses {counted(lost.removed, 'unit')}"] if lost.removed else []
    fates += [f"retreats {counted(lost.retreated, 'unit')}"] if lost.retreated else []
    working = (
        f"{counted(enemy.special, 'kill')} and {counted(enemy.shield, 'pain')} on {army.name}'s "
        f"{counted(army.units, 'unit')}: {lost.killed} killed, {lost.retreated} retreating"
    ) + (f", {lost.cornered} removed with nowhere to go" if lost.cornered else "")
    result, removed = _judge_losses(lost)
    verdict = say(
        result, "{name} {fate}", name=army.name, fate=" and ".join(fates) or "is unharmed"
    )
    return Outcome.of(result, verdict, working=[working], amount=removed)


def dealt(name: str, dice: Counts) -> Sentence:
    """What a side's dice would do to an army of any size."""
    kills, pains = counted(dice.special, "kill"), counted(dice.shield, "pain")
    return say("deals", "{name} deals {kills} and {pains}", name=name, kills=kills, pains=pains)


def battle_odds(army: Army, enemy: Mapping[Counts, int], one_trapped_unit: bool = False) -> Odds:
    def judge(army: Army, counts: Counts) -> Judgement:
        return _judge_losses(losses(army, counts, one_trapped_unit))

    return weigh(judge, certain(army), enemy, ("losses", "retreat", "unharmed"), "units removed")


def _judge_losses(lost: Losses) -> Judgement:
    return "losses" if lost.removed else "retreat" if lost.retreated else "unharmed", lost.removed
