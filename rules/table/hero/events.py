"""The events of hero dice, and what follows from an effect on a sheet."""

from dataclasses import dataclass, replace

from rules.magic.backlash import LAST_DOOM
from rules.outcome import Effect
from rules.sentences import Sentence, counted, say
from rules.table.engine.conditions import rested, turn_begun, turn_closed
from rules.table.engine.draft import Draft
from rules.table.engine.events import BaseEvent, SheetAction
from rules.table.hero.sheet import HeroSheet


@dataclass(frozen=True)
class Rest(SheetAction):
    """Rests the sheet `who`, or everyone. Magic dice come back, and timed conditions end."""

    who: int | None = None


def rest(draft: Draft, event: Rest) -> None:
    table = draft.table
    for sheet in table.sheets if event.who is None else [table.sheet(event.who)]:
        fresh = replace(sheet, magic_spent=0) if isinstance(sheet, HeroSheet) else sheet
        draft.put_sheet(rested(fresh))


@dataclass(frozen=True)
class PassRound(BaseEvent):
    """Counts a round off every condition. It is for use outside a fight."""


def pass_round(draft: Draft, event: PassRound) -> None:
    if draft.table.fight:
        draft.object_to("A fight is on, and its turns count the rounds.")
    for sheet in draft.table.sheets:
        draft.put_sheet(turn_closed(turn_begun(sheet)))


def announce(draft: Draft, effect: Effect, cause: int, secret: bool) -> list[Sentence]:
    sheet = HeroSheet.required(draft.table.sheet(effect.who))
    if effect.what == "hits":
        lies = say("posture", "{name} is {posture}.", name=sheet.name, posture=sheet.posture)
        return [lies.fate_of(sheet.id) if effect.by > 0 else lies]
    if effect.what in ("wounds", "units") and draft.table.has_fallen(sheet.id):
        return [say("falls", "{name} is out of the fight.", name=sheet.name).fate_of(sheet.id)]
    if effect.what == "dooms":
        return [_doom_met(sheet).fate_of(sheet.id).private(sheet.id)]
    return []


def _doom_met(sheet: HeroSheet) -> Sentence:
    name, dooms = sheet.name, sheet.dooms
    if dooms < LAST_DOOM:
        return say("doom", "{name} has met doom {n} of {last}.", name=name, n=dooms, last=LAST_DOOM)
    return say("last-doom", "{n}: this is the end of {name}.", name=name, n=counted(dooms, "doom"))
