"""The open evening, kept in step with the journal."""

import json
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from device.data_folder import DataFolder, StorageError
from device.game.changes import Changes
from device.game.entries import Entry, Stamp, Verdict, entries_of
from device.game.shots import Shot
from device.journal import Journal, Pictures, SealedThrow
from device.journal.database import damaged
from rules.table import (
    Evening,
    Event,
    Result,
    Table,
    ThrowRecord,
    event_from_json,
    event_to_json,
    snapshot_from_json,
    snapshot_to_json,
)


@dataclass(frozen=True)
class Moment:
    """The game as it stands. `stamps` only ever grows, so the moments of an evening share it."""

    number: int
    evening: Evening
    stamps: dict[int, Stamp]
    trouble: str = ""

    @property
    def table(self) -> Table:
        return self.evening.table

    def entries(self, master: bool, records: int | None = None) -> Iterator[Entry]:
        """The throws among the latest `records` of the history, newest first."""
        return self._shown(self.evening.history(records), master)

    def entries_before(self, id: int, master: bool) -> Iterator[Entry]:
        """By falling id, which `entries` is not once a throw has been moved to a later request."""
        history = self.evening.history()
        results = [each for each in history if isinstance(each, Result)]
        throws = [each for each in history if isinstance(each, ThrowRecord) and each.id < id]
        return self._shown([*results, *sorted(throws, key=lambda each: -each.id)], master)

    def result(self, master: bool, records: int) -> Result | None:
        """The latest result among the latest `records` of the history."""
        results = (each for each in self.evening.history(records) if isinstance(each, Result))
        return next((each for each in results if master or not each.secret), None)

    def verdict(self, result: Result, master: bool) -> Verdict:
        verdict = Verdict.of(result, self.table)
        return verdict if master else verdict.for_players()

    def _shown(self, history: Iterable[ThrowRecord | Result], master: bool) -> Iterator[Entry]:
        for entry in entries_of(history, self.table, self.number, self.stamps):
            if master:
                yield entry
            elif not entry.secret:
                yield entry.for_players()


class Game:
    """Writers take turns. Readers take `now`, which changes only once the journal has the event."""

    def __init__(self, folder: DataFolder) -> None:
        self.journal = Journal(folder.journal, _dumps(snapshot_to_json(Table())))
        self.pictures = Pictures(folder.pictures)
        self.changes = Changes()
        self._writing = threading.RLock()
        self.now = _replay(self.journal)

    def close(self) -> None:
        self.changes.close()
        with self._writing:
            self.journal.close()

    def play(
        self, key: str | None, decide: Callable[[Evening], Event], seen: Shot | None = None
    ) -> int:
        """Records the event that `decide` makes of the evening, and returns its id.

        A `key` used before returns the id that it got then, and nothing happens.
        """
        with self._turn():
            if key is not None and (earlier := self.journal.event_with(key)):
                return earlier
            now, id = self.now, self.journal.next_id()
            event = decide(now.evening)
            evening = now.evening.apply(event, id)
            body = _dumps(event_to_json(event))
            shot = seen.model_dump_json() if seen else None
            row = self.journal.append(id, now.number, key, body, shot)
            now.stamps[id] = Stamp(row.at, seen)
            self._show(Moment(now.number, evening, now.stamps))
            return id

    def begin_evening(self, key: str) -> int:
        """Seals the open evening and returns the number of the next."""
        with self._turn():
            if earlier := self.journal.evening_with(key):
                return earlier
            now = self.now
            sealed = now.evening.seal()
            results = [each for each in sealed.history if isinstance(each, Result)]
            closing = {
                "table": snapshot_to_json(sealed.table),
                "outcomes": [now.verdict(each, master=True).model_dump() for each in results],
            }
            throws = [SealedThrow(e.id, e.secret, e.model_dump_json()) for e in now.entries(True)]
            opening = sealed.next_table()
            number = self.journal.seal(
                now.number, _dumps(closing), throws, key, _dumps(snapshot_to_json(opening))
            )
            self._show(Moment(number, Evening(opening), {}))
            return number

    def warn(self, trouble: str) -> None:
        """Puts `trouble` on every screen until something is next saved."""
        with self._writing:
            self._show(replace(self.now, trouble=trouble))

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self._writing:
            try:
                yield
            except StorageError as error:
                self.warn(f"Not saved. {error}")
                raise

    def _show(self, moment: Moment) -> None:
        self.now = moment
        self.changes.announce()


def _replay(journal: Journal) -> Moment:
    number, opening, rows = journal.open_evening()
    try:
        table = snapshot_from_json(json.loads(opening))
        events = [(row.id, event_from_json(json.loads(row.body))) for row in rows]
        stamps = {
            row.id: Stamp(row.at, Shot.model_validate_json(row.seen) if row.seen else None)
            for row in rows
        }
    except ValueError as error:
        raise damaged(journal.path, str(error).splitlines()[0]) from error
    return Moment(number, Evening.replay(table, events), stamps)


def _dumps(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
