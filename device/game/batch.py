"""Events that are stored together."""

import json
from random import Random

from device.game.shots import Shot
from device.journal.journal import NewRow
from rules.table import Attach, Evening, Table, Undo, event_to_json
from rules.table.engine.events import BaseEvent
from rules.table.engine.software import monster_throw


class Batch:
    """Events that the rules have taken and the journal has not yet."""

    def __init__(self, evening: Evening[Table], first_id: int) -> None:
        self.evening, self._first_id = evening, first_id
        self.rows: list[NewRow] = []
        self._last: BaseEvent | None = None

    def add(self, event: BaseEvent, key: str | None = None, seen: Shot | None = None) -> int:
        id, shot = self._first_id + len(self.rows), seen.model_dump_json() if seen else None
        self.evening, self._last = self.evening.apply(event, id), event
        self.rows.append(
            NewRow(id, key, json.dumps(event_to_json(event), separators=(",", ":")), shot)
        )
        return id

    def roll_for_monsters(self, rng: Random) -> None:
        """Not when something was just taken back, or a monster's roll could never be."""
        if not isinstance(self._last, Undo) and not _makes_plain(self._last):
            while throw := monster_throw(self.evening.table, rng):
                self.add(throw)


def _makes_plain(event: BaseEvent | None) -> bool:
    return isinstance(event, Attach) and event.request is None
