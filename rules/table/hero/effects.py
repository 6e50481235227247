"""Working an effect out for those that it reaches: its dice, its words and its changes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from typing import NamedTuple

from rules import combat
from rules.effects import Change, as_written, condition_words, points
from rules.faces import Die
from rules.formulas import fill_in, has_dice, lots_in, shown, simplified, with_totals
from rules.limits import MOST_DICE
from rules.notation import Lot, Shapes, numbers_thrown
from rules.odds import Odds
from rules.outcome import Effect, Outcome
from rules.sentences import Sentence, listed, say
from rules.table.engine.play import Play
from rules.table.engine.sheets import BaseSheet
from rules.table.engine.steps import Step
from rules.table.hero.dice import NUMBERS, PIPS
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


def numbers_step(key: str, someone: Someone, shapes: Shapes, why: str) -> Step:
    who, monster = (someone.sheet.id, someone.sheet.monster) if someone.sheet else (None, False)
    step = Step(key, who, someone.name, len(shapes), why, NUMBERS, monster=monster)
    return replace(step, total=True, shapes=shapes)


def _dice_of(play: Play[HeroSettings], step: Step, odds: tuple[Odds, ...] = ()) -> tuple[Die, ...]:
    """Where all are six-sided, it asks simply for so many pip dice."""
    if {*step.shapes} <= {"d6"}:
        step = replace(step, kind=PIPS, shapes=())
    if play.peek(step) is None:
        play.forecast = lambda: odds
    return play.throw(step)


def pips_of(
    play: Play[HeroSettings],
    someone: Someone,
    key: str,
    dice: int,
    why: str,
    odds: tuple[Odds, ...] = (),
) -> list[int]:
    step = numbers_step(key, someone, ("d6",) * min(dice, MOST_DICE), why)
    return [int(die.mark) for die in _dice_of(play, step, odds)]


def escape_dice(someone: Someone, stat: str, settings: HeroSettings) -> int:
    return max(0, someone.sheet.rank_in(stat, settings)) if someone.sheet else 1


def with_dice(
    play: Play[HeroSettings], change: Change, someone: Someone, values: Mapping[str, int], key: str
) -> tuple[Change, list[str]]:
    """With numbers in place of its dice, and the working of each."""
    formulas, working, keys = {}, [], (f"{key}:{n}" for n in count())
    for name, noun in _FOR.items():
        if lots := lots_in(formula := getattr(change, name), values):
            why = f"for {noun}: {as_written(formula, values)}"

            def throw(shapes: Shapes, why: str = why) -> tuple[Die, ...]:
                return _dice_of(play, numbers_step(next(keys), someone, shapes, why))

            numbers = numbers_thrown(lots, throw)
            formulas[name] = with_totals(formula, map(Lot.total, lots, numbers))
            pips = " ".join(str(number) for each in numbers for number in each)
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
