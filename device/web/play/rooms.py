"""The monsters that wait out of sight, as the game master sees them."""

from itertools import count

from device.game.visibility import Character, TableView
from rules.table import same_name


def rooms_of(view: TableView) -> dict[str, list[Character]]:
    """In the order in which they were first filled."""
    rooms: dict[str, list[Character]] = {}
    for each in view.characters:
        if each.hidden and each.in_play and each.sheet:
            room = next((n for n in rooms if same_name(n, each.sheet.room)), each.sheet.room)
            rooms.setdefault(room, []).append(each)
    return rooms


def next_room_name(view: TableView) -> str:
    taken = {each.sheet.room.casefold() for each in view.characters if each.sheet}
    return next(f"Room {n}" for n in count(1) if f"room {n}" not in taken)
