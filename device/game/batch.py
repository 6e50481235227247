"""Events that are stored together."""

from random import Random

from device.game.replay import dumps
from device.game.shots import Shot
from device.journal.journal import NewRow
from rules.table import (
    Aim,
    Attach,
    BaseEvent,
    Evening,
    Redo,
    Roll,
    Table,
    Throw,
    Undo,
    event_to_json,
    monster_throw,
    progress,
    ready_attack,
    software_throw,
)


class Batch:
    """Events that the rules have taken and the journal has not yet."""

    def __init__(self, evening: Evening[Table], first_id: int) -> None:
        # A campaign from a file has sheets whose ids are no event's.
        self.evening, self._next_id = evening, max(first_id, evening.last_id + 1)
        self.rows: list[NewRow] = []
        self._last: BaseEvent | None = None

    def add(self, event: BaseEvent, key: str | None = None, seen: Shot | None = None) -> int:
        id, shot = self._next_id + event.span - 1, seen.model_dump_json() if seen else None
        self.evening, self._last = self.evening.apply(event, id), event
        self._next_id = id + 1
        binding = self.evening.tie(event)
        self.rows.append(
            NewRow(id, key, dumps(event_to_json(event)), shot, dumps(binding) if binding else None)
        )
        return id

    def finish_roll(self, rng: Random) -> None:
        """A roll in software is thrown as it is asked for, and to its last handful."""
        last, table = self._last, self.evening.table
        begun = last if isinstance(last, Throw) and last.source == "software" else None
        for pending in table.queue:
            if isinstance(pending.request, Roll) and progress(table, pending).state == "throw":
                asked = pending.request.software and pending.id == self.evening.last_id
                if asked or (begun and begun.request == pending.id):
                    self.add(
                        software_throw(table, rng, pending.id, secret=bool(begun and begun.secret))
                    )
                    self.finish_roll(rng)

    def roll_for_monsters(self, rng: Random) -> None:
        """Not when something was just taken back, or a monster's roll could never be."""
        table = self.evening.table
        if isinstance(self._last, Aim) and _attacks_at_once(self._last, table):
            self.add(software_throw(table, rng))
        if not isinstance(self._last, Undo | Redo) and not _makes_plain(self._last):
            while throw := monster_throw(self.evening.table, rng):
                self.add(throw)


def _attacks_at_once(aim: Aim, table: Table) -> bool:
    """A monster that rolls its own dice does so on being given a target in its turn."""
    ready = ready_attack(table) if table.settings.monsters_roll else None
    return bool(ready and ready.request.actor == aim.who and table.sheet(aim.who).monster)


def _makes_plain(event: BaseEvent | None) -> bool:
    return isinstance(event, Attach) and event.request is None
