"""The stored form of what an event was bound to.

A binding depends on the table as it stood then, before any later correction. With the bindings
stored, a replay can make every correction first and work the table out once. The journal and
`Evening` call a stored one a tie.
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
    "shapes": tuple[str, ...],
    "showing": tuple[Die, ...],
}


def binding_to_json(move: Move, event: BaseEvent) -> dict[str, Any]:
    """Only what the binding added to `event`."""
    unbound = Move(move.id, event)
    binding: dict[str, Any] = {"version": VERSION}
    for name in (*_HINTS, "turn"):
        if (value := getattr(move, name)) != getattr(unbound, name):
            binding[name] = as_json(value)
    if move.step:
        binding["steps"] = [_step_to_json(each) for each in (move.step, *(move.pair or ()))]
    return binding


def bound_move(id: int, event: BaseEvent, binding: Any, games: Games) -> Move | None:
    """None for a binding that this release cannot read, which is then worked out afresh."""
    try:
        if binding["version"] != VERSION:
            return None
        values = {
            name: games.read(hint, binding[name])
            for name, hint in _HINTS.items()
            if name in binding
        }
        if "turn" in binding:
            values["turn"] = TurnMark(*games.read(tuple[int, ...], binding["turn"]))
        if "steps" in binding:
            step, *pair = (_step(each, games) for each in binding["steps"])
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
