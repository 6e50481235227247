"""What a cast brings down on its caster: a mishap, a doom, or the spell's own risk."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from rules.effects import Change
from rules.faces import PIP_FACES
from rules.magic.spells import Spell, best_rows
from rules.odds import Judgement
from rules.table.hero.dice import PIPS
from rules.table.hero.side import Hero
from rules.table.hero.table import HeroTerms

_SIDES = len(PIP_FACES)


class Backfire(NamedTuple):
    """`kind` is "mishap", "doom", "feedback" or "risk". `working` tells how it was found.

    `row` counts from 0 in the table that it is from, if any.
    """

    kind: str
    change: Change
    working: tuple[str, ...] = ()
    row: int | None = None


def backfires(
    judged: Judgement, terms: HeroTerms, spell: Spell, caster: Hero, values: Mapping[str, int]
) -> list[Backfire]:
    (result, number), backlash = judged, caster.play.settings.backlash
    if backlash == "spell":
        return [Backfire("risk", row) for row in best_rows(spell.risks, values)]
    if result == "mishap" and backlash == "feedback":
        working = f"Feedback: the dice that match come to {number}"
        return [Backfire("feedback", Change(harm=str(number)), (working,))]
    if result == "mishap" and (text := spell.mishap or terms.mishap):
        return [Backfire(result, Change(text=text), row=None if spell.mishap else 0)]
    if result == "mishap" and terms.mishaps and backlash == "match-picks":
        return [_row(terms.mishaps, min(number, len(terms.mishaps)) - 1, f"a pair of {number}s")]
    if result == "mishap" and terms.mishaps:
        return [_thrown_for(terms.mishaps, caster)]
    if result == "doom" and (dooms := terms.doom_effects or [Change(text=t) for t in terms.dooms]):
        row = min(caster.sheet.dooms if caster.sheet else 0, len(dooms) - 1)
        return [Backfire(result, dooms[row], row=row)]
    return []


def _row(table: Sequence[Change], row: int, picked_by: str) -> Backfire:
    working = f"Mishap table: {picked_by}, row {row + 1} of {len(table)}"
    return Backfire("mishap", table[row], (working,), row)


def _thrown_for(table: Sequence[Change], caster: Hero) -> Backfire:
    """Every row is as likely as another, so a number that the rows cannot share is thrown again."""
    if not table[1:]:
        return Backfire("mishap", table[0], row=0)
    caster.play.forecast = tuple
    dice = 1 if len(table) <= _SIDES else 2
    each_row = _SIDES**dice // len(table)
    for attempt in count():
        pips = [_pip(caster, attempt, n, dice) for n in range(dice)]
        place = sum((pip - 1) * _SIDES**power for power, pip in enumerate(reversed(pips)))
        if all(pips) and (row := place // each_row) < len(table):
            break
    return _row(table, row, " then ".join(map(str, pips)))


def _pip(caster: Hero, attempt: int, number: int, dice: int) -> int:
    """0 if the die was accepted and then discarded."""
    which = (
        f"the {('first', 'second')[number]} of two numbered dice" if dice > 1 else "a numbered die"
    )
    why = f"{'again ' if attempt else ''}for the mishap table ({which})"
    step = caster.asked(f"mishap:{attempt}:{number}", 1, why, PIPS)
    thrown = caster.play.throw(replace(step, total=True))
    return int(thrown[0].mark) if thrown else 0
