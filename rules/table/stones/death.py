"""What follows from damage: unconsciousness, a check to live, or death."""

from dataclasses import replace
from typing import cast

from rules.outcome import Effect
from rules.sentences import Sentence, say
from rules.table.engine.draft import Draft
from rules.table.stones.requests import Survival
from rules.table.stones.settings import StonesSettings
from rules.table.stones.sheet import StonesSheet


def after_effect(draft: Draft, effect: Effect, cause: int, secret: bool) -> list[Sentence]:
    sheet = StonesSheet.required(draft.table.sheet(effect.who))
    if effect.what == "death":
        _die(draft, sheet)
    hurt = effect.what == "damage" and effect.by > 0
    return _after_damage(draft, sheet, cause, secret) if hurt else []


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
    check = Survival(sheet.id, -left)
    draft.enqueue(draft.table.new_pending(-cause, check, secret), 0)
    return [say("dying", "{name} is unconscious, and must throw to live.", name=sheet.name)]


def _die(draft: Draft, sheet: StonesSheet) -> None:
    draft.put_sheet(replace(sheet, dead=True))
    for pending in draft.table.queue:
        if isinstance(pending.request, Survival) and pending.request.who == sheet.id:
            draft.dequeue(pending.id)
