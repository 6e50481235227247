"""The rooms, with their hidden monsters and their notes, as the game master sees them."""

from dataclasses import dataclass, field
from itertools import count
from urllib.parse import urlencode

from device.game.characters import Character
from device.game.visibility import TableView
from device.web.play.tools import Tool, opens, sends
from rules.table import Reveal


@dataclass
class RoomView:
    name: str
    monsters: list[Character] = field(default_factory=list)
    note: str = ""
    hidden: bool = True

    @property
    def title(self) -> str:
        return self.name or "Hidden"

    @property
    def tools(self) -> list[Tool]:
        note = opens("pen", "", f"room?{urlencode({'name': self.name})}")
        notes = [note.styled("round", f"Note on {self.name}")] if self.name else []
        return [*notes, *([reveal(self)] if self.hidden else [])]


def reveal(room: RoomView, named: bool = False) -> Tool:
    whole = f"Reveal {room.name or 'the hidden'}"
    tool = sends("door", whole if named else "Reveal", Reveal(room.name), then="table")
    return tool if named else tool.styled("main", whole)


def rooms_of(view: TableView) -> list[RoomView]:
    """In the order in which they were first filled, and then those that have only a note."""
    rooms: dict[str, RoomView] = {}
    for each in view.characters:
        if each.hidden and each.in_play and each.sheet:
            name = each.sheet.room
            rooms.setdefault(name.casefold(), RoomView(name)).monsters.append(each)
    for noted in view.rooms:
        bare = RoomView(noted.name, hidden=not noted.revealed)
        rooms.setdefault(noted.name.casefold(), bare).note = noted.note
    return list(rooms.values())


def next_room_name(view: TableView) -> str:
    taken = {each.sheet.room.casefold() for each in view.characters if each.sheet}
    taken |= {each.name.casefold() for each in view.rooms}
    return next(f"Room {n}" for n in count(1) if f"room {n}" not in taken)
