"""Moves on the sheets."""

import re
from dataclasses import replace
from itertools import count

from rules.codec import patched
from rules.outcome import Effect
from rules.table.engine import events
from rules.table.engine.draft import Draft
from rules.table.engine.effects import apply_effect
from rules.table.engine.sheets import BaseSheet

MOST_SHEETS = 200


def move_sheets(draft: Draft, event: events.RosterEvent) -> None:
    table = draft.table
    match event:
        case events.AddSheet():
            _add(draft, event.sheet)
        case events.CopySheet():
            sheet = table.sheet(event.who)
            _add(draft, replace(sheet.fresh(), name=_numbered(sheet.name, table.sheets)))
        case events.EditSheet():
            draft.put_sheet(patched(table.sheet(event.who), event.changes))
        case events.RemoveSheet():
            gone = table.sheet(event.who)
            sheets = tuple(each for each in table.sheets if each is not gone)
            queue = tuple(each for each in table.queue if gone.id not in each.request.sheets)
            draft.table = replace(table, sheets=sheets, queue=queue)
        case events.Adjust():
            apply_effect(draft, Effect(event.who, event.counter, event.by), draft.id)


def _add(draft: Draft, sheet: BaseSheet) -> None:
    sheets = draft.table.sheets
    if len(sheets) >= MOST_SHEETS:
        draft.object_to(f"The table is full at {MOST_SHEETS} sheets.")
    draft.table = replace(draft.table, sheets=(*sheets, replace(sheet, id=draft.id).tidied()))


def _numbered(name: str, sheets: tuple[BaseSheet, ...]) -> str:
    stem = re.sub(r" \d+$", "", name)[:55].rstrip()
    taken = {each.name for each in sheets}
    return next(f"{stem} {n}" for n in count(2) if f"{stem} {n}" not in taken)
