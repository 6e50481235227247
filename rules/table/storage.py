"""The stored forms of events and snapshots: JSON objects with a version."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.codec import as_json
from rules.limits import RuleError
from rules.table.engine.events import BaseEvent
from rules.table.engine.sheets import VERSION
from rules.table.games import GAMES, Event, Table


def event_to_json(event: BaseEvent) -> dict[str, Any]:
    return {"version": event.version, **as_json(event)}


def event_from_json(data: object) -> Event:
    version, data = _unversioned(data)
    event: Event = replace(GAMES.read(BaseEvent, data), version=version)
    return event


def snapshot_to_json(table: Table) -> dict[str, Any]:
    return {"version": VERSION, **as_json(table)}


def snapshot_from_json(data: object) -> Table:
    table: Table = GAMES.read(Table, _unversioned(data)[1])
    return table


def _unversioned(data: object) -> tuple[int, object]:
    if not isinstance(data, Mapping):
        return VERSION, data
    data = dict(data)
    version = data.pop("version", VERSION)
    if type(version) is not int or not 1 <= version <= VERSION:
        raise RuleError(
            f"This was written in format {version!r:.20}, and this release reads formats up to "
            f"{VERSION}: update Skulltray."
        )
    return version, _switched_off(data) if version == 1 else data


def _switched_off(data: dict[str, Any]) -> dict[str, Any]:
    """In version 1, three switches were off unless they were named."""
    if data.get("type") == "throw":
        return {"hides_follow_ups": False} | data
    if isinstance(request := data.get("request"), dict) and request.get("type") == "cast":
        return data | {"request": {"follow_up": False} | request}
    if isinstance(settings := data.get("settings"), dict):
        return data | {"settings": {"quick_verdicts": False} | settings}
    return data
