"""The four combat systems for hero dice."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

from rules.challenges import Hand
from rules.faces import Counts, Scoring
from rules.odds import Judgement, Odds, Tally, certain, weigh
from rules.outcome import Outcome
from rules.sentences import Sentence, counted, say

Combat = Literal["heroquest", "heroscape", "funkoverse", "cthulhu-wars"]
Power = Literal["none", "hit", "block", "text"]

POSTURES = ("standing", "knocked down", "knocked out")


def spell_combat(combat: Combat) -> Combat:
    """The rules that a spell's attack follows: a battle has no blocking for it to use."""
    return "heroscape" if combat == "cthulhu-wars" else combat


def attack_scoring(combat: Combat, power: Power = "none") -> Scoring:
    if combat == "funkoverse":
        return Scoring(skull=1, special=3)
    return Scoring(skull=1, special=int(combat == "heroscape" and power == "hit"))


def defence_scoring(combat: Combat, power: Power = "none", monster: bool = False) -> Scoring:
    if combat == "funkoverse":
        return Scoring(shield=1, special=3)
    if combat == "heroquest" and monster:
        return Scoring(special=1)
    return Scoring(shield=1, special=int(combat == "heroscape" and power == "block"))


def judge_attack(combat: Combat, scored: int, blocked: int) -> Judgement:
    if scored <= blocked:
        return "miss", 0
    return "hit", 1 if combat == "funkoverse" else scored - blocked


def harm_noun(combat: Combat) -> str:
    return {"heroquest": "body point", "funkoverse": "hit"}.get(combat, "wound")


def harm_words(combat: Combat, name: str, harm: int) -> Sentence:
    if not harm:
        return say("unharmed", "{name} is unharmed", name=name)
    if combat == "funkoverse":
        return say("hit", "{name} is hit", name=name)
    wording = "{name} loses {harm}" if combat == "heroquest" else "{name} takes {harm}"
    return say("harmed", wording, name=name, harm=counted(harm, harm_noun(combat)))


def attack(combat: Combat, attacker: Hand, defender: Hand) -> Outcome:
    result, harm = judge_attack(combat, attacker.score, defender.score)
    if combat == "funkoverse":
        working = f"{attacker.working} against {defender.working}: a {result}"
    else:
        working = f"{attacker.working} − {defender.working} = {counted(harm, harm_noun(combat))}"
    verdict = harm_words(combat, defender.name, harm)
    return Outcome.of(result, verdict, working=[working], amount=harm, dice_only=True)


def undefended(combat: Combat, attacker: Hand, name: str) -> Outcome:
    """An attack whose defence can change nothing, and so is not thrown."""
    result, harm = judge_attack(combat, attacker.score, 0)
    working = f"{attacker.working}: no defence needed"
    verdict = harm_words(combat, name, harm)
    return Outcome.of(result, verdict, working=[working], amount=harm, dice_only=True)


def attack_odds(combat: Combat, attacker: Tally, defender: Tally) -> Odds:
    judge = partial(judge_attack, combat)
    return weigh(judge, attacker, defender, ("hit", "miss"), f"{harm_noun(combat)}s")


@dataclass(frozen=True)
class Army:
    """One side of a Cthulhu Wars battle. `trapped` units have nowhere to retreat to."""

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
    """The half of a battle that befalls `army`."""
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
