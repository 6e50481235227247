"""The stored forms of events and snapshots: JSON objects with a version."""

from collections.abc import Mapping
from typing import Any

from rules.codec import as_json
from rules.limits import RuleError
from rules.table.engine.events import BaseEvent
from rules.table.games import GAMES, Event, Table

VERSION = 1


def event_to_json(event: BaseEvent) -> dict[str, Any]:
    return _write(event)


def event_from_json(data: object) -> Event:
    event: Event = GAMES.read(BaseEvent, _unversioned(data))
    return event


def snapshot_to_json(table: Table) -> dict[str, Any]:
    return _write(table)


def snapshot_from_json(data: object) -> Table:
    table: Table = GAMES.read(Table, _unversioned(data))
    return table


def _write(record: object) -> dict[str, Any]:
    return {"version": VERSION, **as_json(record)}


def _unversioned(data: object) -> object:
    if isinstance(data, Mapping):
        data = dict(data)
        if (version := data.pop("version", VERSION)) != VERSION:
            raise RuleError(
                f"This was written in format {version!r}, and this release reads format "
                f"{VERSION}: update Skulltray."
            )
    return data
