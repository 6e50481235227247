"""Putting effects on the sheets, and what follows from them."""

from dataclasses import replace
from typing import Any

from rules.combat import POSTURES
from rules.limits import MOST_POINTS, RuleError
from rules.magic.backlash import LAST_DOOM
from rules.outcome import Effect, counted
from rules.table.engine.draft import Draft
from rules.table.engine.state import Pending, of_game
from rules.table.requests import Survival
from rules.table.sheets import MOST_CONDITIONS, HeroSheet, StonesSheet


def apply_effect(draft: Draft, effect: Effect, cause: int, secret: bool = False) -> list[str]:
    """Counters stop at their ends. Returns what the table should be told."""
    sheet = draft.table.sheet(effect.who)
    if effect.what == "death":
        _die(draft, of_game(StonesSheet, sheet))
        return []
    if effect.what == "condition":
        conditions = dict.fromkeys((*sheet.conditions, effect.condition[:1000].strip()))
        draft.put_sheet(replace(sheet, conditions=tuple(conditions)[-MOST_CONDITIONS:]))
        return []
    if not hasattr(sheet, effect.what):
        raise RuleError(f"{sheet.name}'s sheet is for the other game, and has no {effect.what}.")
    most = len(POSTURES) - 1 if effect.what == "hits" else MOST_POINTS
    moved: dict[str, Any] = {
        effect.what: max(0, min(getattr(sheet, effect.what) + effect.by, most))
    }
    draft.put_sheet(replace(sheet, **moved))
    sheet = draft.table.sheet(effect.who)
    if isinstance(sheet, HeroSheet):
        return _hero_news(sheet, effect)
    return (
        _after_damage(draft, sheet, cause, secret)
        if effect.what == "damage" and effect.by > 0
        else []
    )


def _hero_news(sheet: HeroSheet, effect: Effect) -> list[str]:
    if effect.what == "hits":
        return [f"{sheet.name} is {sheet.posture}."]
    if effect.what == "wounds" and sheet.out:
        return [f"{sheet.name} is out of the fight."]
    if effect.what == "dooms" and sheet.dooms >= LAST_DOOM:
        return [f"{counted(sheet.dooms, 'doom')}: this is the end of {sheet.name}."]
    if effect.what == "dooms":
        return [f"{sheet.name} has met doom {sheet.dooms} of {LAST_DOOM}."]
    return []


def _after_damage(draft: Draft, sheet: StonesSheet, cause: int, secret: bool) -> list[str]:
    settings = draft.table.settings
    left = sheet.hit_points_left(settings)
    if sheet.dead or left > 0:
        return []
    if settings.death == "total" and left <= settings.death_at:
        _die(draft, sheet)
        return [f"{sheet.name} dies."]
    if settings.death == "total" or left == 0:
        return [f"{sheet.name} is unconscious."]
    check = Survival(sheet.id, -left)
    draft.enqueue(Pending(-cause, check, draft.table.terms_for(check), secret), 0)
    return [f"{sheet.name} is unconscious, and must throw to live."]


def _die(draft: Draft, sheet: StonesSheet) -> None:
    draft.put_sheet(replace(sheet, dead=True))
    for pending in draft.table.queue:
        if isinstance(pending.request, Survival) and pending.request.who == sheet.id:
            draft.dequeue(pending.id)
