"""Moves on the queue of requests, and settling a request that has all it needs."""

from dataclasses import replace

from rules.faces import Die
from rules.limits import RuleError
from rules.table.engine import events
from rules.table.engine.draft import STILL_COUNTS, Draft
from rules.table.engine.effects import apply_effect, end_conditions
from rules.table.engine.fallen import drop_the_fallen, refuse_the_fallen
from rules.table.engine.moves import Move
from rules.table.engine.pending import Choice, Pending
from rules.table.engine.prompting import Progress, progress
from rules.table.engine.records import NO_SUCH_THROW, Result
from rules.table.engine.state import BaseTable
from rules.table.engine.turns import after_verdict

MOST_REQUESTS = 50


def move_queue(draft: Draft, move: Move, event: events.QueueEvent) -> None:
    if isinstance(event, events.Ask):
        ask(draft, event)
        return
    waiting = any(each.id == event.request for each in draft.table.queue)
    if not (waiting or draft.live) and isinstance(event, events.Accept | events.Reorder):
        # A correction has settled the request already, leaving these nothing to do.
        return
    pending = draft.table.pending(event.request)
    match event:
        case events.Cancel():
            draft.dequeue(pending.id)
        case events.Reorder():
            draft.dequeue(pending.id)
            draft.enqueue(pending, event.position)
        case events.Accept() if move.step:
            if any(each.step == move.step.key for each in pending.throws):
                advance(draft, _accepted(pending, move.step.key, move.owed))
        case events.Choose() if move.step:
            step = progress(draft.table, pending).step
            if step.key != move.step.key or event.option not in step.options:
                raise RuleError(f"{move.step.name}'s choice, “{event.option}”, is not on offer.")
            ticked = tuple(map(draft.table.sheet, dict.fromkeys(event.ticked)))
            ticked = tuple(each for each in ticked if pending.secret or not each.hidden)
            choice = Choice(move.id, step.key, event.option, event.dice, move.turned_to, ticked)
            advance(draft, replace(pending, choices=(*pending.choices, choice)))


def _accepted(pending: Pending, step: str, owed_then: int) -> Pending:
    """A die marked since to be thrown again was among those accepted, so its place is kept."""
    dice = pending.dice_at(step)
    if (owed := sum(die.again for die in dice) - owed_then) > 0:
        expected = {**pending.expected, step: sum(die.counts for die in dice) + owed}
        return replace(pending, expected=expected)
    return replace(pending, accepted=(*pending.accepted, step))


def advance(draft: Draft, pending: Pending) -> None:
    reached = progress(draft.table, pending)
    if reached.state == "ready":
        _settle(draft, pending, reached)
    else:
        draft.put_pending(replace(pending, overdue=0))


def with_overdue(table: BaseTable, move: Move) -> BaseTable:
    """A request that nobody knew to be waiting when `move` was made is overdue from then on."""
    if not (missed := [p.id for p in table.queue if _missed(p, move) and not p.overdue]):
        return table
    queue = (replace(p, overdue=move.id) if p.id in missed else p for p in table.queue)
    return replace(table, queue=tuple(queue))


def put_overdue_first(draft: Draft, move: Move) -> None:
    queue = draft.table.queue
    if first := tuple(each for each in queue if each.overdue and _missed(each, move)):
        draft.table = replace(draft.table, queue=(*first, *(p for p in queue if p not in first)))


def _missed(pending: Pending, move: Move) -> bool:
    return move.waiting is not None and pending.id not in move.waiting


def fix_carried(draft: Draft, event: events.Confirm | events.Attach) -> None:
    """A throw of a sealed evening can only be confirmed or taken back, as a whole."""
    holding = (p for p in draft.table.queue if any(each.id == event.throw for each in p.throws))
    pending, taken_back = next(holding, None), event == events.Attach(event.throw)
    if not (pending and (taken_back or event == events.Confirm(event.throw))):
        raise RuleError(NO_SUCH_THROW)
    throws = [
        replace(each, dice=tuple(map(_sure, each.dice))) if each.id == event.throw else each
        for each in pending.throws
        if not (taken_back and each.id == event.throw)
    ]
    advance(draft, replace(pending, throws=tuple(throws)))


def _sure(die: Die) -> Die:
    return replace(die, status="sure", side_sure=True) if die.counts else die


def follow_table(draft: Draft) -> None:
    """Bring requests that have no dice yet up to date with the sheets, settings and spells."""
    drop_the_fallen(draft)
    for pending in draft.table.queue:
        if not pending.secret and draft.table.hides(pending.request):
            draft.put_pending(replace(pending, secret=True))
    while stale := next((p for p in draft.table.queue if _is_stale(draft, p)), None):
        try:
            advance(draft, replace(stale, terms=draft.table.terms_for(stale.request)))
        except RuleError as error:
            draft.dequeue(stale.id)
            title = progress(draft.table, stale).play.title
            draft.flag(f"“{title}” was cancelled. {error}", stale.id)


def _is_stale(draft: Draft, pending: Pending) -> bool:
    try:
        return not pending.fixed and draft.table.terms_for(pending.request) != pending.terms
    except RuleError:
        return True


def ask(draft: Draft, event: events.Ask) -> None:
    table, request = draft.table, event.request
    if len(table.queue) >= MOST_REQUESTS:
        draft.object_to(f"The queue is full at {MOST_REQUESTS} requests.")
    refuse_the_fallen(table, request)
    pending = table.new_pending(draft.id, request, event.secret)
    for problem in _objections(table, progress(table, pending)):
        draft.object_to(problem)
    draft.enqueue(pending, 0 if event.first or event.throw is not None else len(table.queue))
    advance(draft, pending)


def _settle(draft: Draft, pending: Pending, reached: Progress) -> None:
    play, outcome = reached.play, reached.outcome
    assert outcome is not None
    draft.dequeue(pending.id)
    for problem in (*_unable(draft.table, pending), *_objections(draft.table, reached)):
        draft.flag(f"{problem} {STILL_COUNTS}", pending.id)
    for landed in pending.throws:
        if landed not in play.used:
            words = draft.table.dice_words(landed.dice).text
            draft.flag(f"The throw of {words} no longer counts for “{play.title}”.", landed.id)
    secret = pending.secret or any(each.secret for each in play.used)
    hidden = pending.secret or any(each.hides_follow_ups for each in play.used)
    actor = pending.request.actor if pending.request.attacks else None
    over = [] if actor is None else end_conditions(draft, actor, "attack")
    news = [n for e in outcome.effects for n in apply_effect(draft, e, pending.id, hidden)] + over
    outcome = outcome.with_remarks(*news, *outcome.remarks)
    throws = tuple(dict.fromkeys(each.id for each in play.used))
    result = Result(draft.id, pending.id, pending.request, play.title, outcome, throws, secret)
    draft.records.append(replace(result, public_title=play.public_title, skipped=(*play.skipped,)))
    after_verdict(draft, pending, outcome)


def _objections(table: BaseTable, reached: Progress) -> list[str]:
    return [problem for objection in reached.play.objections if (problem := objection(table))]


def _unable(table: BaseTable, pending: Pending) -> list[str]:
    actor = pending.request.actor
    if actor is None or not (pending.request.takes_turn and table.has_fallen(actor)):
        return []
    return [f"{table.sheet(actor).name} had fallen before that action was settled."]
