"""Putting a spell's changes on those that they reach."""

from collections.abc import Mapping, Sequence

from rules import combat
from rules.board_games import BoardGame
from rules.conditions import ConditionTerms
from rules.limits import MOST_DICE
from rules.magic.describing import condition_words
from rules.magic.formulas import fill_in, sign_of, simplified, work_out
from rules.magic.spells import Change, points
from rules.outcome import Outcome
from rules.sentences import Sentence, listed, say
from rules.table.engine.steps import Step
from rules.table.hero.dice import FACES
from rules.table.hero.effects import Impact
from rules.table.hero.side import Hero
from rules.table.hero.table import HeroTerms

# A name, and the sheet if there is one.
Someone = tuple[str, int | None]


def someone(hero: Hero) -> Someone:
    return hero.name, hero.side.who


def apply_change(
    change: Change,
    people: Sequence[Someone],
    values: Mapping[str, int],
    rules: BoardGame,
    told: bool = False,
) -> Outcome:
    """A condition that has been `told` of needs no words here."""
    harm = combat.harm_of(rules, points(change.harm, values))
    healing = points(change.heal, values)
    lasts = change.condition and (not change.rounds or points(change.rounds, values))
    condition = fill_in(change.condition, values) if lasts else ""
    impact = Impact(harm, healing, condition, _terms(change, values))
    sentences: list[Sentence] = []
    for name, _ in people:
        sentences += [combat.harm_words(rules, name, harm).within("{}.")] if harm else []
        sentences += [healed(name, healing).within("{}.")] if healing else []
    if lasts and people and not told:
        words = condition_words(change, lambda formula: simplified(formula, values))
        names = listed([name for name, _ in people])
        sentences.append(say("affected", "{name}: {text}.", name=names, text=words))
    return Outcome.of(
        "", *sentences, effects=(e for _, who in people for e in impact.on(who, rules))
    )


def apply_nearby(
    change: Change, caster: Hero, values: Mapping[str, int], key: str, asking: str
) -> Outcome:
    """For a change on the caster, or on those near, whom the game master ticks."""
    play, people = caster.play, [someone(caster)]
    if not change.touches_sheets:
        return Outcome.of("")
    if change.on == "near":
        people = []
        if isinstance(play.terms, HeroTerms) and play.terms.asks_who_is_near:
            play.forecast = tuple
            why = f"{asking} Who is caught in it?".strip()
            step = Step(f"near:{key}", None, "Game master", 0, why, FACES, options=("near",))
            people = [(sheet.name, sheet.id) for sheet in play.choose(step).ticked]
    return apply_change(change, people, values, caster.rules)


def healed(name: str, points: int) -> Sentence:
    """It names all that was rolled, since what was needed would tell of a monster's sheet."""
    return say("healed", "{name} is healed for {points}", name=name, points=points)


def _terms(change: Change, values: Mapping[str, int]) -> ConditionTerms | None:
    if not (change.rounds or change.until_rest or change.bonus):
        return None
    sign, formula = sign_of(change.bonus or "0")
    bonus = sign * min(work_out(formula, values), MOST_DICE)
    return ConditionTerms(
        rounds=points(change.rounds, values),
        until_rest=change.until_rest and not change.rounds,
        dice=dict.fromkeys(change.stats, bonus),
        every_throw=0 if change.stats else bonus,
    )
