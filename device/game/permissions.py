"""Who may do what: everything is the game master's, and `players_may` lists the exceptions."""

from dataclasses import dataclass
from typing import Literal

from device.watcher import State, Status
from rules import RuleError
from rules.codec import patched
from rules.magic.spellbook import no_such_school, no_such_spell
from rules.table import (
    NO_SUCH_SHEET,
    BaseRequest,
    Cast,
    Evening,
    HeroSheet,
    LearnSpell,
    Pending,
    Result,
    Table,
    UseTotal,
    answerable,
    events,
    next_pending,
    progress,
    result_of,
    result_with,
    same_name,
    secret_conditions,
    waiting,
)

Order = Literal["pause", "resume", "start-demo", "stop-demo", "throw-demo", "count-tray"]


@dataclass(frozen=True)
class Throwing:
    """Dice that are about to be rolled or read, for `request` or else for whatever is next."""

    request: int | None = None
    secret: bool = False
    who: int | None = None
    plain: bool = False


@dataclass(frozen=True)
class Withdrawing:
    """The answer "no" to the camera's question whether `throw` was a throw."""

    throw: int


@dataclass(frozen=True)
class Retracting:
    """Cancelling `request`, by someone who has shown that they asked for it."""

    request: int


@dataclass(frozen=True)
class CameraOrder:
    order: Order
    camera: Status


Action = events.BaseEvent | Throwing | Withdrawing | Retracting | CameraOrder


def players_may(action: Action, evening: Evening[Table]) -> bool:
    """Raises `RuleError` if it names something that, for all that players know, is not there."""
    if _touches_a_secret(action, evening):
        return False
    _refuse_the_hidden(action, evening.table)
    if not _open_to_players(action, evening):
        return False
    # A secret spell and one that does not exist are refused alike, so no guess tells which.
    for name in _spells_named(action, evening):
        if not evening.table.spellbook.is_public(name):
            raise no_such_spell(name)
    if (school := _school_named(action)) and not evening.table.is_open_school(school):
        raise no_such_school(school)
    return True


def _open_to_players(action: Action, evening: Evening[Table]) -> bool:
    """Whatever is not named here, or a kind of what is, needs the PIN."""
    table = evening.table
    if isinstance(action, Withdrawing | events.DieFix | events.Attach):
        return True
    match action:
        case Throwing() | events.Throw():
            open_dice = action.plain or not _partly_secret(_answered(action.request, table), table)
            return open_dice and _no_monster(action.who, table)
        case events.Ask():
            asked_openly = not (action.first or table.hides(action.request))
            return asked_openly and _players_act(action.request, table)
        case Retracting():
            pending = table.pending(action.request)
            return not pending.throws and _players_act(pending.request, table)
        case events.Repeat():
            asked = _asked(action.request, evening)
            return asked is None or _players_act(asked.request, table)
        case events.Accept():
            pending = table.pending(action.request)
            return _players_act(pending.request, table) and not _partly_secret(pending, table)
        case events.Choose():
            option = table.games.options[action.option]
            chooser = progress(table, table.pending(action.request)).step.who
            return not option.ruling and _no_monster(chooser, table)
        case UseTotal():
            result = result_with(action.throw, evening.records())
            may_heal = _no_monster(action.who, table)
            return not (result and result.secret) and (may_heal or not action.heal)
        case events.AddSheet():
            return not action.sheet.monster
        case events.EditSheet():
            return _no_monster(action.who, table) and not action.changes.get("monster")
        case events.AddCondition() if action.terms.secret:
            return False
        case events.AddCondition() | events.EndCondition() if any(
            same_name(action.name, each) for each in secret_conditions(table.sheet(action.who))
        ):
            return False
        case events.SheetAction():
            return action.who is not None and _no_monster(action.who, table)
        # A newcomer may try the demo, but not in place of a camera that works.
        case CameraOrder(order="start-demo"):
            return action.camera.demo or action.camera.state is State.NO_CAMERA
        case CameraOrder():
            return action.order in ("stop-demo", "throw-demo", "count-tray")
    return False


def _refuse_the_hidden(action: Action, table: Table) -> None:
    """To a player, a hidden monster is no different from a sheet that was never there."""
    named = [getattr(action, "who", None), getattr(action, "target", None)]
    named += action.request.sheets if isinstance(action, events.Ask) else ()
    named += action.ticked if isinstance(action, events.Choose) else ()
    in_sight = [sheet.id for sheet in table.sheets if not sheet.hidden]
    if any(isinstance(who, int) and who not in in_sight for who in named):
        raise RuleError(NO_SUCH_SHEET)


def _spells_named(action: Action, evening: Evening[Table]) -> list[str]:
    """Those that it casts, or adds to a sheet's list."""
    match action:
        case events.Ask(request=Cast(spell=name)) | LearnSpell(spell=name, known=True):
            return [name]
        case events.Repeat() if asked := _asked(action.request, evening):
            return _spells_named(events.Ask(asked.request), evening)
        case events.AddSheet(sheet=HeroSheet(spells=names)):
            return list(names)
        case events.EditSheet() if isinstance(sheet := evening.table.sheet(action.who), HeroSheet):
            listed = patched(sheet, action.changes).spells
            return [name for name in listed if name not in sheet.spells]
    return []


def _school_named(action: Action) -> str:
    match action:
        case events.AddSheet(sheet=HeroSheet(school=name)):
            return name
        case events.EditSheet(changes={"school": str(name)}):
            return name.strip()
    return ""


def _no_monster(who: int | None, table: Table) -> bool:
    return who is None or not table.sheet(who).monster


def _players_act(request: BaseRequest, table: Table) -> bool:
    """No monster acts in it, and not all of its sides are monsters."""
    anyone = any(_no_monster(side.who, table) for side in request.sides)
    return anyone and all(_no_monster(who, table) for who in request.acting)


def _answered(request: int | None, table: Table) -> Pending | None:
    return next_pending(table) if request is None else answerable(table, request)


def _partly_secret(pending: Pending | None, table: Table) -> bool:
    """Whether secret dice have landed for the step that it is at."""
    step = progress(table, pending).step.key if pending else ""
    return bool(pending and any(each.secret for each in pending.landed(step)))


def _touches_a_secret(action: Action, evening: Evening[Table]) -> bool:
    """Every action names these alike: it is `secret`, or has the id of a `throw` or `request`."""
    throw, request = getattr(action, "throw", None), getattr(action, "request", None)
    asked = _asked(request, evening) if isinstance(request, int) else None
    return bool(
        getattr(action, "secret", False)
        or (asked and asked.secret)
        or (throw is not None and _is_secret(throw, evening))
    )


def _is_secret(throw: int, evening: Evening[Table]) -> bool:
    """One that waits may be of an earlier evening."""
    landed = [t for pending in evening.table.queue for t in pending.throws if t.id == throw]
    return (landed[0] if landed else evening.throw(throw)).secret


def _asked(request: int, evening: Evening[Table]) -> Pending | Result | None:
    for pending in waiting(evening.table):
        if pending.id == request:
            return pending
    return result_of(request, evening.records())
