"""The stored form of what an event was tied to.

A tie depends on the table as it stood then, before any later correction. With the ties stored,
a replay can make every correction first and work the table out once.
"""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from rules.codec import as_json
from rules.faces import Die
from rules.table.engine.events import BaseEvent
from rules.table.engine.fight import TurnMark
from rules.table.engine.games import Games
from rules.table.engine.moves import Move
from rules.table.engine.requests import BaseRequest
from rules.table.engine.state import Flag
from rules.table.engine.steps import Step

VERSION = 1
_HINTS: Mapping[str, Any] = {
    "event": BaseEvent,
    "owed": int,
    "beside": int,
    "waiting": tuple[int, ...],
    "turned_to": Die,
    "dismissed": tuple[Flag, ...],
    "opens": BaseRequest,
}
_STEP_LISTS: Mapping[str, Any] = {
    "options": tuple[str, ...],
    "faces": tuple[str, ...],
    "showing": tuple[Die, ...],
}


def tie_to_json(move: Move, event: BaseEvent) -> dict[str, Any]:
    """Only what the tie added to `event`."""
    untied = Move(move.id, event)
    tie: dict[str, Any] = {"version": VERSION}
    for name in (*_HINTS, "turn"):
        if (value := getattr(move, name)) != getattr(untied, name):
            tie[name] = as_json(value)
    if move.step:
        tie["steps"] = [_step_to_json(each) for each in (move.step, *(move.pair or ()))]
    return tie


def tied_move(id: int, event: BaseEvent, tie: Any, games: Games) -> Move | None:
    """None for a tie that this release cannot read, which is then worked out afresh."""
    try:
        if tie["version"] != VERSION:
            return None
        values = {name: games.read(hint, tie[name]) for name, hint in _HINTS.items() if name in tie}
        if "turn" in tie:
            values["turn"] = TurnMark(*games.read(tuple[int, ...], tie["turn"]))
        if "steps" in tie:
            step, *pair = (_step(each, games) for each in tie["steps"])
            values |= {"step": step, "pair": tuple(pair) or None}
    except (KeyError, TypeError, ValueError):
        return None
    return Move(id, values.pop("event", event), version=event.version, **values)


def _step_to_json(step: Step) -> dict[str, Any]:
    values = ((f.name, getattr(step, f.name), f.default) for f in fields(step) if f.name != "kind")
    return {n: as_json(v) for n, v, default in values if v != default} | {"kind": step.kind.name}


def _step(data: Any, games: Games) -> Step:
    lists = {
        name: games.read(hint, data[name]) for name, hint in _STEP_LISTS.items() if name in data
    }
    return Step(**data | lists | {"kind": games.kinds[data["kind"]]})
