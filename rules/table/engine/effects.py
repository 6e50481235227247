"""Putting effects on the sheets."""

from dataclasses import replace
from typing import Any

from rules.conditions import ConditionTerms, Until
from rules.limits import RuleError
from rules.outcome import Effect
from rules.sentences import Sentence, say
from rules.table.engine.conditions import (
    lasting_until,
    no_room_for,
    secret_conditions,
    with_condition,
    without_conditions,
)
from rules.table.engine.draft import Draft
from rules.table.engine.sheets import BaseSheet, same_name
from rules.things import MOST_OF_A_THING, Thing


def apply_effect(draft: Draft, effect: Effect, cause: int, secret: bool = False) -> list[Sentence]:
    """Counters stop at their ends. Returns what the table should be told."""
    sheet, games = draft.table.sheet(effect.who), draft.table.games
    game = games.of(sheet)
    changes: dict[str, Any] = {}
    if effect.what == "condition":
        sheet = _afflicted(draft, sheet, effect, secret and draft.table.settings.version > 1)
    elif effect.what == "cure":
        sheet = without_conditions(sheet, [effect.condition])
    elif effect.what == "heal":
        sheet = sheet.healed(effect.by, draft.table.settings)
    elif effect.what == "thing":
        sheet = with_count(sheet, effect.condition, effect.by)
    elif effect.what in game.counters:
        moved = getattr(sheet, effect.what) + effect.by
        changes[effect.what] = max(0, min(moved, game.counters[effect.what]))
    elif effect.what in games.counters:
        raise RuleError(f"{sheet.name}'s sheet is for the other game, and has no {effect.what}.")
    draft.put_sheet(replace(sheet, **changes))
    news = game.after_effect(draft, effect, cause, secret)
    wounded = effect.by > 0 and effect.what == sheet.harm_counter(draft.table.settings)
    return news + (end_conditions(draft, sheet.id, "wound") if wounded else [])


def end_conditions(draft: Draft, who: int, until: Until) -> list[Sentence]:
    sheet = draft.table.sheet(who)
    if not (over := lasting_until(sheet, until)):
        return []
    draft.put_sheet(without_conditions(sheet, over))
    known = (name for name in over if name not in secret_conditions(sheet))
    return [say("ended", "“{what}” ends for {name}.", what=n, name=sheet.name) for n in known]


def with_count(sheet: BaseSheet, name: str, by: int) -> BaseSheet:
    """One that comes back stays on the sheet at 0."""

    def moved(thing: Thing) -> Thing:
        count = max(0, min(thing.count + by, MOST_OF_A_THING))
        return replace(thing, count=count) if same_name(thing.name, name) else thing

    return replace(sheet, things=tuple(map(moved, sheet.things)))


def _afflicted(draft: Draft, sheet: BaseSheet, effect: Effect, secret: bool) -> BaseSheet:
    """A condition that everyone knows of stays known, or its vanishing would tell."""
    name, terms = effect.condition, effect.terms or ConditionTerms()
    if draft.table.settings.version > 1:
        name = next((each for each in sheet.conditions if same_name(each, name)), name)
    if problem := no_room_for(name, sheet, draft.table.settings):
        draft.flag(problem)
        return sheet
    if secret and (name not in sheet.conditions or name in secret_conditions(sheet)):
        terms = replace(terms, secret=True)
    return with_condition(sheet, name, terms)
