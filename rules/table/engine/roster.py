"""Moves on the sheets and the bestiary."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import count

from rules.codec import patched
from rules.limits import MOST_POINTS, RuleError
from rules.outcome import Effect
from rules.table.engine import events
from rules.table.engine.draft import Draft
from rules.table.engine.effects import apply_effect, with_count
from rules.table.engine.rooms import in_its_room, note_rooms, reveal_note
from rules.table.engine.sheets import MOST_SHEETS, BaseSheet, same_name
from rules.table.engine.state import BaseTable
from rules.things import MOST_OF_A_THING, MOST_THINGS, Thing


def move_sheets(draft: Draft, event: events.RosterEvent) -> None:
    table = draft.table
    match event:
        case events.AddSheet():
            _add(draft, in_its_room(replace(event.sheet, id=0), table), draft.id)
        case events.AddSheets():
            _add_all(draft, event)
        case events.CopySheet():
            sheet = table.sheet(event.who)
            name = _numbered(sheet.name, _names_beside(sheet, table.sheets), first=2)
            _add(draft, replace(sheet.fresh(), name=name), draft.id)
        case events.EditSheet():
            draft.put_sheet(edited(event, table))
        case events.RemoveSheet():
            remove_sheets(draft, {table.sheet(event.who).id})
        case events.Reveal():
            _reveal(draft, event.room)
        case events.SetTemplate():
            _set_template(draft, event.replaces, event.sheet)
        case events.Adjust():
            apply_effect(draft, Effect(event.who, event.counter, event.by), draft.id)
        case events.AddCondition():
            gained = Effect(event.who, "condition", condition=event.name, terms=event.terms)
            apply_effect(draft, gained, draft.id)
        case events.EndCondition():
            apply_effect(draft, Effect(event.who, "cure", condition=event.name), draft.id)
        case events.AddThing():
            add_thing(draft, event.who, event.thing)
        case events.CountThing():
            _count_thing(draft, event)
        case events.NoteRooms():
            note_rooms(draft, event)
        case events.HealAll():
            for sheet in table.sheets:
                if table.in_play(sheet) and not sheet.monster:
                    apply_effect(draft, Effect(sheet.id, "heal", MOST_POINTS), draft.id)


def add_thing(draft: Draft, who: int, thing: Thing) -> None:
    sheet = draft.table.sheet(who)
    had = next((each for each in sheet.things if same_name(each.name, thing.name)), None)
    if had:
        count, most = (min(n + thing.count, MOST_OF_A_THING) for n in (had.count, had.most))
        only_more = thing.count and not (thing.text or thing.has_targets)
        thing = replace(had if only_more else thing, count=count, most=most)
    elif len(sheet.things) >= MOST_THINGS:
        raise RuleError(f"{sheet.name} has {MOST_THINGS} kinds of thing, the most. Drop one first.")
    things = [thing if each is had else each for each in sheet.things] + ([] if had else [thing])
    draft.put_sheet(replace(sheet, things=tuple(things)))


def _count_thing(draft: Draft, event: events.CountThing) -> None:
    sheet = draft.table.sheet(event.who)
    thing = sheet.thing(event.name)
    if event.by is None:
        draft.put_sheet(replace(sheet, things=tuple(t for t in sheet.things if t is not thing)))
    else:
        draft.put_sheet(with_count(sheet, thing.name, event.by))


def remove_sheets(draft: Draft, ids: Collection[int]) -> None:
    table = draft.table
    sheets = tuple(each for each in table.sheets if each.id not in ids)
    queue = tuple(p for p in table.queue if p.overdue or set(ids).isdisjoint(p.request.sheets))
    draft.table = replace(table, sheets=sheets, queue=queue)


def clear_the_dead(draft: Draft) -> None:
    table = draft.table
    monsters = (s for s in table.sheets if s.monster and table.in_play(s) and not s.hidden)
    remove_sheets(draft, {each.id for each in monsters if each.health(table.settings).gone})


def edited(event: events.EditSheet, table: BaseTable) -> BaseSheet:
    before = table.sheet(event.who)
    after = replace(patched(before, event.changes), id=before.id)
    return after.tidied() if same_name(after.room, before.room) else in_its_room(after, table)


def told_apart(sheet: BaseSheet, sheets: Iterable[BaseSheet]) -> str:
    """Its name, with a number if another has that."""
    taken = _names_beside(sheet, (each for each in sheets if each.id != sheet.id))
    return _numbered(sheet.name, taken, first=2) if sheet.name.casefold() in taken else sheet.name


def _names_beside(sheet: BaseSheet, sheets: Iterable[BaseSheet]) -> set[str]:
    """Each hidden room counts by itself, so that no number tells of monsters still to come."""

    def company(each: BaseSheet) -> tuple[type, str | None]:
        return type(each), each.room.casefold() if each.hidden else None

    return {each.name.casefold() for each in sheets if company(each) == company(sheet)}


def _numbered(name: str, taken: Collection[str], first: int) -> str:
    stem = re.sub(r" \d+$", "", name)[:55].rstrip()
    first = 2 if stem.casefold() in taken else first
    return next(f"{stem} {n}" for n in count(first) if f"{stem} {n}".casefold() not in taken)


def _add(draft: Draft, sheet: BaseSheet, id: int) -> None:
    sheets = draft.table.sheets
    if len(sheets) >= MOST_SHEETS:
        draft.object_to(f"The table is full at {MOST_SHEETS} sheets.")
    draft.table = replace(draft.table, sheets=(*sheets, replace(sheet, id=id).tidied()))


def _add_all(draft: Draft, event: events.AddSheets) -> None:
    placed = (in_its_room(replace(each, id=0), draft.table) for each in event.sheets)
    sheets = [sheet for sheet in placed for _ in range(event.copies)]
    alike = Counter((sheet.name, sheet.room) for sheet in sheets)
    for id, sheet in enumerate(sheets, draft.id - len(sheets) + 1):
        taken = _names_beside(sheet, draft.table.sheets)
        others = alike[sheet.name, sheet.room] > 1 or f"{sheet.name} 1".casefold() in taken
        name = _numbered(sheet.name, taken, first=1) if others else sheet.name
        named = replace(sheet, name=name, id=id)
        _add(draft, replace(named, name=told_apart(named, draft.table.sheets)), id)
    for template in event.templates:
        _set_template(draft, "", template)
    note_rooms(draft, events.NoteRooms(event.notes, event.wandering))


def _reveal(draft: Draft, room: str) -> None:
    table = draft.table
    inside = [s for s in table.sheets if s.hidden and same_name(s.room, room) and table.in_play(s)]
    if not (reveal_note(draft, room) or inside) and draft.live:
        raise RuleError("Nothing is hidden in that room: it was revealed or emptied.")
    if table.fight and table.fight.exploring:
        clear_the_dead(draft)
    for sheet in (replace(each, hidden=False) for each in inside):
        draft.put_sheet(replace(sheet, name=told_apart(sheet, draft.table.sheets)))


def _set_template(draft: Draft, replaces: str, sheet: BaseSheet | None) -> None:
    table = draft.table

    def gives_way(kept: BaseSheet) -> bool:
        same = sheet and type(kept) is type(sheet) and same_name(kept.name, sheet.name)
        return bool(same) or (table.in_play(kept) and same_name(kept.name, replaces))

    bestiary = [each for each in table.bestiary if not gives_way(each)]
    if sheet:
        bestiary.append(replace(sheet.fresh(), id=0, monster=True, hidden=False, room="").tidied())
    if len(bestiary) > MOST_SHEETS:
        raise RuleError(f"The bestiary is full at {MOST_SHEETS} kinds of monster.")
    draft.table = replace(table, bestiary=tuple(bestiary))
