"""What follows from damage: unconsciousness, a check to live, or death."""

from dataclasses import replace
from typing import cast

from rules.limits import MOST_POINTS
from rules.outcome import Effect
from rules.sentences import Sentence, say
from rules.table.engine.draft import Draft
from rules.table.engine.pending import Pending
from rules.table.stones.requests import Survival
from rules.table.stones.settings import StonesSettings
from rules.table.stones.sheet import StonesSheet


def after_effect(draft: Draft, effect: Effect, cause: int, secret: bool) -> list[Sentence]:
    sheet = StonesSheet.required(draft.table.sheet(effect.who))
    if effect.what == "death":
        _die(draft, sheet)
    hurt = effect.what == "damage" and effect.by > 0
    news = _after_damage(draft, sheet, cause, secret) if hurt else []
    return [each.fate_of(sheet.id) for each in news]


def review_checks(draft: Draft) -> None:
    """A check that damage brought follows the hit points, and goes when they are not below zero."""
    settings = cast(StonesSettings, draft.table.settings)
    for pending, check in _checks(draft):
        if pending.overdue:
            continue
        sheet = StonesSheet.required(draft.table.sheet(check.who))
        need = min(-sheet.hit_points_left(settings), MOST_POINTS)
        if sheet.dead or need < 1:
            draft.dequeue(pending.id)
        elif need != check.need and not pending.throws:
            draft.put_pending(replace(pending, request=replace(check, need=need)))


def _checks(draft: Draft) -> list[tuple[Pending, Survival]]:
    queue = draft.table.queue
    return [(p, p.request) for p in queue if p.id < 0 and isinstance(p.request, Survival)]


def _after_damage(draft: Draft, sheet: StonesSheet, cause: int, secret: bool) -> list[Sentence]:
    settings = cast(StonesSettings, draft.table.settings)
    left = sheet.hit_points_left(settings)
    if sheet.dead or left > 0:
        return []
    if settings.death == "total" and left <= settings.death_at:
        _die(draft, sheet)
        return [say("dies", "{name} dies.", name=sheet.name)]
    if settings.death == "total" or left == 0:
        return [say("falls", "{name} is unconscious.", name=sheet.name)]
    for pending, earlier in _checks(draft):
        if earlier.who == sheet.id and not pending.fixed:
            draft.dequeue(pending.id)
    check = Survival(sheet.id, -left)
    draft.enqueue(draft.table.new_pending(-cause, check, secret), 0)
    return [say("dying", "{name} is unconscious, and must throw to live.", name=sheet.name)]


def _die(draft: Draft, sheet: StonesSheet) -> None:
    draft.put_sheet(replace(sheet, dead=True))
    for pending in draft.table.queue:
        if isinstance(pending.request, Survival) and pending.request.who == sheet.id:
            draft.dequeue(pending.id)
