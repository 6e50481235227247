"""The stones game: ten kinds of dice, three abilities."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from math import prod
from typing import Literal

from rules.limits import MOST_DICE, RuleError
from rules.odds import Judgement, Odds, Tally, add_up, chances, weigh

Ability = Literal["X", "Y", "Z"]
Skills = Literal["add", "reroll"]

ABILITIES: tuple[Ability, ...] = ("X", "Y", "Z")
STONES = {
    "A": "XXXXYZ",
    "B": "XYYYYZ",
    "C": "XYZZZZ",
    "D": "XXXYYZ",
    "E": "XXXYZZ",
    "F": "XXYYYZ",
    "G": "XXYZZZ",
    "H": "XYYYZZ",
    "I": "XYYZZZ",
    "J": "XXYYZZ",
}
SKILL_COST = 5


def read_letters(text: str) -> str:
    """Dice as people write them ("bffj", "B F F J") in their one form, "BFFJ"."""
    letters = "".join(text.replace(",", " ").split()).upper()
    if not 1 <= len(letters) <= MOST_DICE:
        raise RuleError(f"A pool holds 1 to {MOST_DICE} stones dice, not {len(letters)}.")
    for letter in letters:
        if letter not in STONES:
            raise RuleError(f"There is no die {letter!r}: stones dice are A to J, such as BFFJ.")
    return letters


def rank(letters: str, ability: str) -> int:
    return sum(STONES[letter].count(ability) for letter in letters)


def best_first(letters: str, ability: str) -> str:
    """The order in which to pick dice to throw again.

    How a die fell the first time does not matter, since an old success is never lost.
    """
    return "".join(sorted(letters, key=lambda letter: -rank(letter, ability)))


def changed_pool(letters: str, ability: str, change: int) -> str:
    """With so many dice more or fewer, as a player would pick: the best again, or the worst out."""
    best = best_first(letters, ability)
    if change < 0:
        return best[: max(0, len(best) + change)]
    return (letters + best[0] * change)[:MOST_DICE]


def skill_help(letters: str, ability: str, skill: int, rule: Skills) -> tuple[int, str]:
    """The successes that a skill adds outright, and the best dice for it to throw again."""
    return (skill, "") if rule == "add" else (0, best_first(letters, ability)[:skill])


def successes(letters: str, ability: str) -> Tally:
    return add_up(tuple(tuple(int(side == ability) for side in STONES[each]) for each in letters))


def die_cost(letters: str) -> int:
    return len(letters) ** 2


def full_hit_points(letters: str, strength: str) -> int:
    return rank(letters, strength) + len(letters)


def judge_check(scored: int, against: int) -> Judgement:
    """`against` is the difficulty or, in an opposed check, the other side's successes."""
    margin = scored - against
    return "success" if margin > 0 else "partial" if margin == 0 else "failure", margin


def judge_strike(weapon: int, armour: int, attack: int, defence: int) -> Judgement:
    if attack < defence:
        return "miss", 0
    return "hit", max(0, attack + weapon - defence - armour)


def check_odds(scored: Tally, against: Tally) -> Odds:
    return weigh(judge_check, scored, against, ("success", "partial", "failure"), "margin")


def strike_odds(weapon: int, armour: int, attack: Tally, defence: Tally) -> Odds:
    return weigh(partial(judge_strike, weapon, armour), attack, defence, ("hit", "miss"), "damage")


def initiative_odds(sides: Mapping[str, Tally]) -> Odds:
    """The chance that each side alone scores most, or of a "tie"; and the spread of that score."""
    throws = prod(sum(tally.values()) for tally in sides.values())
    alone = dict.fromkeys(sides, 0)
    best = {}
    for score in {score for tally in sides.values() for score in tally}:
        below = {name: sum(t[s] for s in t if s < score) for name, t in sides.items()}
        for name, tally in sides.items():
            alone[name] += tally.get(score, 0) * prod(below[n] for n in sides if n != name)
        none_above = prod(below[name] + tally.get(score, 0) for name, tally in sides.items())
        if ways := none_above - prod(below.values()):
            best[score] = ways
    outcomes = {name: Fraction(ways, throws) for name, ways in alone.items()}
    return Odds(
        outcomes | {"tie": Fraction(1) - sum(outcomes.values())}, chances(best), "best score"
    )
