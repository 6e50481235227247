"""Who may do what: everything is the game master's, and `players_may` lists the exceptions."""

from dataclasses import dataclass
from typing import Literal

from device.watcher import State, Status
from rules.table import Evening, Result, Table
from rules.table.engine import events
from rules.table.engine.pending import Pending
from rules.table.engine.prompting import progress

Order = Literal["pause", "resume", "start-demo", "stop-demo", "throw-demo", "count-tray"]


@dataclass(frozen=True)
class Throwing:
    """Dice that are about to be rolled or read, for `request` or else for whatever is next."""

    request: int | None = None
    secret: bool = False


@dataclass(frozen=True)
class Withdrawing:
    """The answer "no" to the camera's question whether `throw` was a throw."""

    throw: int


@dataclass(frozen=True)
class CameraOrder:
    order: Order
    camera: Status


Action = events.BaseEvent | Throwing | Withdrawing | CameraOrder


def players_may(action: Action, evening: Evening[Table]) -> bool:
    """Whatever is not named here needs the PIN, so a new kind of event starts out closed."""
    if _touches_a_secret(action, evening):
        return False
    table = evening.table
    if isinstance(action, Throwing | Withdrawing | events.Throw | events.DieFix | events.Attach):
        return True
    match action:
        case events.Ask():
            return not action.first and _for_a_hero(action.request.actor, table)
        case events.Repeat():
            asked = _asked(action.request, evening)
            return asked is None or _for_a_hero(asked.request.actor, table)
        case events.Accept():
            pending = table.pending(action.request)
            step = progress(table, pending).step
            return not any(each.secret for each in pending.throws if each.step == step.key)
        case events.Choose():
            option = table.games.options[action.option]
            chooser = progress(table, table.pending(action.request)).step.who
            return not option.ruling and _for_a_hero(chooser, table)
        case events.AddSheet():
            return not action.sheet.monster
        case events.EditSheet():
            return _for_a_hero(action.who, table) and not action.changes.get("monster")
        case events.SheetAction():
            return action.who is not None and _for_a_hero(action.who, table)
        # A newcomer may try the demo, but not in place of a camera that works.
        case CameraOrder(order="start-demo"):
            return action.camera.demo or action.camera.state is State.NO_CAMERA
        case CameraOrder():
            return action.order in ("stop-demo", "throw-demo", "count-tray")
    return False


def _for_a_hero(who: int | None, table: Table) -> bool:
    return who is None or not table.sheet(who).monster


def _touches_a_secret(action: Action, evening: Evening[Table]) -> bool:
    """Every action names these alike: it is `secret`, or has the id of a `throw` or `request`."""
    throw, request = getattr(action, "throw", None), getattr(action, "request", None)
    asked = _asked(request, evening) if isinstance(request, int) else None
    return bool(
        getattr(action, "secret", False)
        or (asked and asked.secret)
        or (throw is not None and evening.throw(throw).secret)
    )


def _asked(request: int, evening: Evening[Table]) -> Pending | Result | None:
    for pending in evening.table.queue:
        if pending.id == request:
            return pending
    results = (each for each in evening.history() if isinstance(each, Result))
    return next((each for each in results if each.request_id == request), None)
