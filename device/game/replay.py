"""Reading the journal's rows back, and naming any that are damaged."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from device.game.entries import Stamp
from device.game.shots import Shot
from device.journal import Journal, Row
from device.journal.database import DamagedError
from rules.table import (
    Evening,
    Event,
    Table,
    event_from_json,
    snapshot_from_json,
    snapshot_to_json,
    with_secrets,
)

# What a text that was once JSON of the right form can raise.
UNREADABLE = (ValueError, TypeError, KeyError, RecursionError)


def open_journal(path: Path) -> Journal:
    """A new one begins with an empty table."""
    return Journal(path, snapshot_of(Table()))


def replay(journal: Journal) -> tuple[int, Evening[Table], dict[int, Stamp]]:
    """The open evening with its number, and what else is known of each event."""
    number, opening, rows = journal.open_evening()
    with _naming(journal.path, f"the table that evening {number} began with"):
        table = table_in(opening)
    events, stamps = [], {}
    for row in rows:
        with _naming(journal.path, f"event {row.id}"):
            events.append((row.id, event_in(row)))
            stamps[row.id] = stamp_of(row)
    return number, Evening.replay(table, events, _readable(journal.bindings())), stamps


def table_in(snapshot: str) -> Table:
    return with_secrets(snapshot_from_json(json.loads(snapshot)))


def snapshot_of(table: Table) -> str:
    return dumps(snapshot_to_json(table))


def event_in(row: Row) -> Event:
    return event_from_json(json.loads(row.body))


def stamp_of(row: Row) -> Stamp:
    return Stamp(row.at, Shot.model_validate_json(row.seen) if row.seen else None)


def dumps(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _readable(bindings: Mapping[int, str]) -> dict[int, Any]:
    """A binding that is lost is worked out again."""
    read = {}
    for id, binding in bindings.items():
        with suppress(*UNREADABLE):
            read[id] = json.loads(binding)
    return read


@contextmanager
def _naming(path: Path, what: str) -> Iterator[None]:
    try:
        yield
    except UNREADABLE as error:
        raise DamagedError(path, f"{what} cannot be read: {str(error).splitlines()[0]}") from error
