"""Pinning down what an event meant when it happened.

A throw goes to "whatever is next", and a repeat to "that request". Were those worked out afresh
after a correction, later dice could slide to other players. So each event is bound once to its
request and step, and replays use the binding.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules.codec import as_json, patched
from rules.faces import Die
from rules.limits import RuleError
from rules.sentences import counted
from rules.table.engine import events
from rules.table.engine.fight import TurnMark
from rules.table.engine.pending import Pending
from rules.table.engine.prompting import answerable, attack_of, next_pending, progress
from rules.table.engine.records import Record, Result, result_of
from rules.table.engine.requests import BaseRequest
from rules.table.engine.sheets import VERSION
from rules.table.engine.state import BaseTable, Flag
from rules.table.engine.steps import Step


@dataclass(frozen=True)
class Move:
    """An event and what it was bound to. `refusal` is set if a stored event no longer reads.

    `pair` are the two steps that may share a throw. `owed` counts the dice that an accepted step
    had marked to be thrown again. `opens` is the ready attack that a throw begins, which takes the
    throw's id. `turn` is the turn of a fight in which it happened, and `beside` the earlier move
    that it is put next to. `waiting` are the requests that people could see were still open then,
    unless it was put into the past.
    """

    id: int
    event: events.BaseEvent
    step: Step | None = None
    pair: tuple[Step, Step] | None = None
    owed: int = 0
    turned_to: Die | None = None
    dismissed: tuple[Flag, ...] = ()
    refusal: str = ""
    opens: BaseRequest | None = None
    turn: TurnMark | None = None
    beside: int = 0
    waiting: tuple[int, ...] | None = None
    version: int = VERSION


def bind(id: int, event: events.BaseEvent, table: BaseTable, history: Iterable[Record]) -> Move:
    move, fight = replace(_bind(id, event, table, history), version=event.version), table.fight
    if event.version > 1:
        waiting = (each.id for each in table.queue if not _only_in_doubt(table, each))
        move = replace(move, waiting=tuple(waiting))
    if not fight:
        return move
    answer = move.event
    if isinstance(answer, events.Throw | events.Attach) and answer.request == fight.ready_id:
        opener = answer.throw if isinstance(answer, events.Attach) else id
        opens = answerable(table, fight.ready_id).request
        move = replace(move, event=replace(answer, request=opener), opens=opens)
    return replace(move, turn=fight.mark)


def _only_in_doubt(table: BaseTable, pending: Pending) -> bool:
    return bool(pending.throws) and progress(table, pending).state == "doubtful"


def _bind(id: int, event: events.BaseEvent, table: BaseTable, history: Iterable[Record]) -> Move:
    match event:
        case events.Throw():
            return _bind_throw(id, event, table, history)
        case events.Correct() | events.AddDie():
            die = table.read_die(Die(event.face, event.mark, shape=event.shape or ""))
            return Move(id, replace(event, face=die.face, mark=die.mark, shape=die.shape or None))
        case events.Attach(request=int(request)):
            return Move(id, event, *steps_for_dice(table, request))
        case events.Accept():
            reached = progress(table, table.pending(event.request))
            if reached.state not in ("throw", "too-many") or not reached.seen:
                raise RuleError(
                    "There is nothing to accept: no throw has too few or too many dice."
                )
            owed = sum(die.again for die in reached.play.pending.dice_at(reached.step.key))
            return Move(id, event, reached.step, owed=owed)
        case events.Choose():
            return _bind_choice(id, event, table)
        case events.Ask() | events.Repeat():
            ask = event if isinstance(event, events.Ask) else _asked_again(event, table, history)
            return Move(id, replace(ask, request=ask.request.filled_in(table)))
        case events.EditSheet():
            changes = _real_changes(table.sheet(event.who), event.changes)
            return Move(id, replace(event, changes=changes))
        case events.ChangeSettings():
            return Move(id, replace(event, changes=_real_changes(table.settings, event.changes)))
        case events.Aim(target=int(target)):
            progress(table, table.new_pending(id, attack_of(table, event.who, target)))
        case events.Dismiss():
            return Move(
                id, event, dismissed=tuple(f for f in table.flags if f.event == event.event)
            )
    event.check(table)
    return Move(id, event)


def steps_for_dice(table: BaseTable, request: int) -> tuple[Step, tuple[Step, Step] | None]:
    """The step that is waiting, and the two that may share the throw."""
    reached = progress(table, answerable(table, request))
    if reached.state not in ("throw", "too-many", "unfit"):
        raise reached.no_dice_wanted()
    return reached.step, reached.shared_by


def _bind_throw(id: int, event: events.Throw, table: BaseTable, history: Iterable[Record]) -> Move:
    seen = event.source in ("camera", "photo")
    event = replace(event, dice=tuple(table.read_die(die, seen) for die in event.dice))
    if event.who is not None and table.sheet(event.who).hidden:
        event = replace(event, secret=True)
    if event.plain:
        return Move(id, replace(event, request=None))
    if event.request is not None:
        waiting = any(each.id == event.request for each in table.queue)
        waiting |= bool(table.fight and event.request == table.fight.ready_id)
        if not waiting and (result := result_of(event.request, history)) and result.skipped:
            return Move(id, replace(event, secret=event.secret or result.secret), result.skipped[0])
        secret = event.secret or answerable(table, event.request).secret
        return Move(id, replace(event, secret=secret), *steps_for_dice(table, event.request))
    pending = next_pending(table, event.secret)
    if pending and (reached := progress(table, pending)).state == "throw":
        return Move(id, replace(event, request=pending.id), reached.step, reached.shared_by)
    return Move(id, event)


def _bind_choice(id: int, event: events.Choose, table: BaseTable) -> Move:
    step = progress(table, table.pending(event.request)).step
    if event.option not in step.options:
        offered = f"; expected {', '.join(step.options)}" if step.options else ""
        raise RuleError(f"{event.option!r} is not on offer now{offered}.")
    option = table.games.options[event.option]
    if not option.picks:
        return Move(id, replace(event, dice=()), step)
    most, picked = 1 if option.sets_side else step.dice, set(event.dice)
    if not 1 <= len(picked) <= most or max(picked) >= len(step.showing):
        raise RuleError(
            f"Pick at least one and at most {counted(most, 'die', 'dice')} "
            f"of the {len(step.showing)} showing."
        )
    event = replace(event, dice=tuple(sorted(picked)))
    if not option.sets_side:
        return Move(id, event, step)
    to, sides = event.to.casefold(), step.kind.sides
    if to not in sides:
        raise RuleError(f"Turn the die to one of {', '.join(sides)}, not {event.to!r}.")
    return Move(id, event, step, turned_to=sides[to])


def _asked_again(event: events.Repeat, table: BaseTable, history: Iterable[Record]) -> events.Ask:
    for pending in table.queue:
        if pending.id == event.request:
            return events.Ask(pending.request, secret=pending.secret)
    since = [(each.id, each.request, each.secret) for each in table.queue]
    for result in (each for each in history if isinstance(each, Result)):
        if result.request_id == event.request:
            asked = [(request, secret) for id, request, secret in since if id > result.id]
            if event.once and (result.request, result.secret) in asked:
                raise RuleError("Someone has asked for that again already.")
            return events.Ask(result.request, secret=result.secret)
        since.append((result.request_id, result.request, result.secret))
    raise RuleError("That request is gone, so it cannot be repeated.")


def _real_changes(record: object, changes: Mapping[str, Any]) -> dict[str, Any]:
    """A form sends every field. Those it left alone must not overwrite a corrected past."""
    before, after = as_json(record), as_json(patched(record, changes))
    return {name: after[name] for name in changes if name != "id" and after[name] != before[name]}
