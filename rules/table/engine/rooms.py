"""Rooms: who is hidden in them, and the game master's notes on them."""

from dataclasses import replace

from rules.limits import RuleError
from rules.table.engine import events
from rules.table.engine.draft import Draft
from rules.table.engine.sheets import MOST_SHEETS, BaseSheet, same_name
from rules.table.engine.state import BaseTable, Room


def in_its_room(sheet: BaseSheet, table: BaseTable) -> BaseSheet:
    """A monster is hidden in a room that is still unrevealed. Version 1 did only as it was told."""
    others = (s for s in table.sheets if s.monster and s.id != sheet.id and table.in_play(s))
    inside = [each.hidden for each in others if sheet.room and same_name(each.room, sheet.room)]
    inside += [not each.revealed for each in table.rooms if same_name(each.name, sheet.room)]
    if inside and table.settings.version > 1:
        return replace(sheet, hidden=all(inside) or bool(sheet.hidden)).tidied()
    return sheet.tidied()


def note_rooms(draft: Draft, event: events.NoteRooms) -> None:
    table = draft.table
    rooms = {each.name.casefold(): each for each in table.rooms}
    for name, note in event.notes.items():
        seen = any(s.monster and not s.hidden and same_name(s.room, name) for s in table.sheets)
        rooms[name.casefold()] = replace(
            rooms.get(name.casefold(), Room(name, "", seen)), note=note
        )
    if len(noted := tuple(each for each in rooms.values() if each.note)) > MOST_SHEETS:
        raise RuleError(f"A campaign has notes on at most {MOST_SHEETS} rooms.")
    wandering = table.wandering if event.wandering is None else event.wandering
    draft.table = replace(table, rooms=noted, wandering=wandering)


def reveal_note(draft: Draft, name: str) -> bool:
    """Puts a room's note before the game master. Returns whether it had one still unrevealed."""
    for room in draft.table.rooms:
        if same_name(room.name, name) and not room.revealed:
            rooms = (replace(r, revealed=True) if r is room else r for r in draft.table.rooms)
            draft.table = replace(draft.table, rooms=tuple(rooms))
            draft.flag(f"{room.name}: {room.note}")
            return True
    return False
