"""Working an effect out for those that it reaches: its dice, its words and its changes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rules import combat
from rules.effects import Change, as_written, condition_words, points
from rules.formulas import fill_in, has_dice, shown, simplified, with_dice_thrown
from rules.limits import MOST_DICE
from rules.odds import Odds
from rules.outcome import Effect, Outcome
from rules.sentences import Sentence, listed, say
from rules.table.engine.play import Play
from rules.table.engine.sheets import BaseSheet
from rules.table.engine.steps import Step
from rules.table.hero.dice import PIPS
from rules.table.hero.settings import HeroSettings

_FOR = {"harm": "damage", "heal": "healing", "rounds": "rounds"}


class Someone(NamedTuple):
    """With no sheet, they are only told of an effect."""

    name: str
    sheet: BaseSheet | None


def apply_change(
    play: Play[HeroSettings],
    change: Change,
    people: Sequence[Someone],
    values: Mapping[str, int],
    key: str,
    told: bool = False,
) -> Outcome:
    """Each throws any dice for themselves, in steps that begin with `key`.

    A condition that has been `told` of needs no words here.
    """
    parts, afflicted = [], dict[str, list[str]]()
    for number, someone in enumerate(people):
        own, working = with_dice(play, change, someone, values, f"{key}:{number}")
        harm = combat.harm_of(play.settings.rules, points(own.harm, values))
        healing = points(own.heal, values)
        sentences = [_harmed(someone, harm, play.settings)] if harm or has_dice(change.harm) else []
        sentences += [healed(someone.name, healing)] if healing else []
        effects = [*wounding(someone.sheet, harm, play.settings), *mending(someone.sheet, healing)]
        if own.condition and (not own.rounds or points(own.rounds, values)):
            if spared := own.escape and _spared(play, own, someone, f"{key}:{number}:escape"):
                sentences.append(spared)
            else:
                words = condition_words(own, partial(simplified, values=values))
                afflicted.setdefault(words, []).append(someone.name)
                # Stored events end a condition by its name, which version 1 left as "1 rounds".
                name = fill_in(own.condition, values, agree=play.terms.version > 1)
                terms = own.terms(values)
                sheet = someone.sheet
                effects += [Effect(sheet.id, "condition", 0, name, terms=terms)] if sheet else []
        parts.append(Outcome.of("", *sentences, working=working, amount=harm, effects=effects))
    conditions = [
        say("affected", "{name}: {text}.", name=listed(names), text=words)
        for words, names in afflicted.items()
        if not told
    ]
    return Outcome.of(
        "",
        *(sentence.within("{}.") for part in parts for sentence in part.sentences),
        *conditions,
        working=(line for part in parts for line in part.working),
        amount=sum(part.amount for part in parts),
        effects=(effect for part in parts for effect in part.effects),
        dice_only=True,
    )


def wounding(sheet: BaseSheet | None, harm: int, settings: HeroSettings) -> tuple[Effect, ...]:
    return (Effect(sheet.id, sheet.harm_counter(settings), harm),) if sheet and harm else ()


def mending(sheet: BaseSheet | None, points: int) -> tuple[Effect, ...]:
    return (Effect(sheet.id, "heal", points),) if sheet and points else ()


def healed(name: str, points: int) -> Sentence:
    """It names all that was rolled, since what was needed would tell of a monster's sheet."""
    return say("healed", "{name} is healed for {points}", name=name, points=points)


def pips_of(
    play: Play[HeroSettings],
    someone: Someone,
    key: str,
    dice: int,
    why: str,
    odds: tuple[Odds, ...] = (),
) -> list[int]:
    sheet = someone.sheet
    step = Step(
        key, sheet.id if sheet else None, someone.name, min(dice, MOST_DICE), why, PIPS, total=True
    )
    if play.peek(step) is None:
        play.forecast = lambda: odds
    return [int(d.mark) for d in play.throw(replace(step, monster=bool(sheet and sheet.monster)))]


def escape_dice(someone: Someone, stat: str, settings: HeroSettings) -> int:
    return max(0, someone.sheet.rank_in(stat, settings)) if someone.sheet else 1


def with_dice(
    play: Play[HeroSettings], change: Change, someone: Someone, values: Mapping[str, int], key: str
) -> tuple[Change, list[str]]:
    """With numbers in place of its dice, and the working of each."""
    formulas, working, thrown = {}, [], list[list[int]]()
    for name, noun in _FOR.items():
        if has_dice(formula := getattr(change, name)):
            why, first = f"for {noun}: {as_written(formula, values)}", len(thrown)

            def throw(dice: int, why: str = why) -> list[int]:
                thrown.append(pips_of(play, someone, f"{key}:{len(thrown)}", dice, why))
                return thrown[-1]

            formulas[name] = with_dice_thrown(formula, values, throw)
            pips = " ".join(str(pip) for each in thrown[first:] for pip in each)
            sums, total = shown(formulas[name], values), points(formulas[name], values)
            result = f"{total} {noun}" if sums == str(total) else f"{sums} = {total} {noun}"
            working.append(f"{someone.name} threw {pips or 'nothing'}: {result}")
    return replace(change, **formulas), working  # type: ignore[arg-type]


def _spared(
    play: Play[HeroSettings], change: Change, someone: Someone, key: str
) -> Sentence | None:
    """A condition that is thrown against has no hold on someone who lacks the stat for it."""
    name, stat = someone.name, change.escape
    if not (dice := escape_dice(someone, stat, play.settings)):
        return say("immune", "{name} has no {stat}, and is not affected", name=name, stat=stat)
    if 6 in pips_of(play, someone, key, dice, f"to resist with {stat}: any 6 will do"):
        return say("resists", "{name} throws a 6, and resists", name=name)
    return None


def _harmed(someone: Someone, harm: int, settings: HeroSettings) -> Sentence:
    if harm and someone.sheet and someone.sheet.harm_counter(settings) == "damage":
        return say("harmed", "{name} takes {harm} damage", name=someone.name, harm=harm)
    return combat.harm_words(settings.rules, someone.name, harm)
