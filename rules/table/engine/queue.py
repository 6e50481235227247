"""Moves on the queue of requests, and settling a request that has all it needs."""

from dataclasses import replace

from rules.limits import RuleError
from rules.outcome import counted
from rules.table.engine import events
from rules.table.engine.draft import Draft
from rules.table.engine.effects import apply_effect
from rules.table.engine.moves import Move, step_for_dice
from rules.table.engine.prompting import Progress, progress
from rules.table.engine.records import Result, ThrowRecord, dice_words
from rules.table.engine.state import Choice, Landed, Pending, XpSpent
from rules.table.requests import Attack, Cast, Request, Strike, sheets_in
from rules.table.sheets import HeroSheet, StonesSheet

MOST_REQUESTS = 50


def move_queue(draft: Draft, move: Move, event: events.QueueEvent) -> None:
    if isinstance(event, events.Throw):
        _land(draft, move, event)
        return
    if isinstance(event, events.Ask):
        _ask(draft, event)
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
                advance(draft, replace(pending, accepted=(*pending.accepted, move.step.key)))
        case events.Choose() if move.step:
            step = progress(pending).step
            if step.key != move.step.key or event.option not in step.options:
                raise RuleError(f"{move.step.name}'s choice, “{event.option}”, is not on offer.")
            choice = Choice(move.id, step.key, event.option, event.dice, move.turned_to)
            advance(draft, replace(pending, choices=(*pending.choices, choice)))
        case events.SpendXp():
            if event.who not in sheets_in(pending.request):
                raise RuleError(f"{draft.table.sheet(event.who).name} has no part in that check.")
            advance(draft, replace(pending, xp=(*pending.xp, XpSpent(move.id, event.who))))


def advance(draft: Draft, pending: Pending) -> None:
    reached = progress(pending)
    if reached.state == "ready":
        _settle(draft, pending, reached)
    else:
        draft.put_pending(pending)


def follow_table(draft: Draft) -> None:
    """Bring requests that have no dice yet up to date with the sheets, settings and spells."""
    while stale := next((p for p in draft.table.queue if _is_stale(draft, p)), None):
        try:
            advance(draft, replace(stale, terms=draft.table.terms_for(stale.request)))
        except RuleError as error:
            draft.dequeue(stale.id)
            draft.flag(f"“{progress(stale).play.title}” was cancelled. {error}", stale.id)


def _is_stale(draft: Draft, pending: Pending) -> bool:
    try:
        return not pending.throws and draft.table.terms_for(pending.request) != pending.terms
    except RuleError:
        return True


def _ask(draft: Draft, event: events.Ask) -> None:
    table, request = draft.table, event.request
    if len(table.queue) >= MOST_REQUESTS:
        draft.object_to(f"The queue is full at {MOST_REQUESTS} requests.")
    pending = Pending(draft.id, request, table.terms_for(request), event.secret)
    if isinstance(request, Cast) and (problem := _overdrawn(draft, request, request.dice)):
        draft.object_to(problem)
    draft.enqueue(pending, 0 if event.first or event.throw is not None else len(table.queue))
    advance(draft, pending)


def _land(draft: Draft, move: Move, event: events.Throw) -> None:
    table = draft.table
    name = next((sheet.name for sheet in table.sheets if sheet.id == event.who), "")
    words = dice_words(event.dice, table.settings)
    record = ThrowRecord(
        move.id, event.dice, event.source, words, event.who, name, secret=event.secret
    )
    if event.request is None:
        draft.records.append(record)
        return
    try:
        pending = table.pending(event.request)
        step = move.step or step_for_dice(pending)
    except RuleError as error:
        if draft.live:
            raise
        draft.records.append(record)
        draft.flag(f"The throw of {words} no longer counts. {error}")
        return
    secret = record.secret or pending.secret
    draft.records.append(
        replace(
            record, who=step.who, name=step.name, request=pending.id, why=step.why, secret=secret
        )
    )
    landed = Landed(move.id, step.key, event.dice, secret)
    advance(draft, replace(pending, throws=(*pending.throws, landed)))


def _settle(draft: Draft, pending: Pending, reached: Progress) -> None:
    play, outcome = reached.play, reached.outcome
    assert outcome is not None
    draft.dequeue(pending.id)
    for problem in _problems(draft, pending, reached):
        draft.flag(f"{problem} It stands.", pending.id)
    for landed in pending.throws:
        if landed not in play.used:
            words = dice_words(landed.dice, play.settings)
            draft.flag(f"The throw of {words} no longer counts for “{play.title}”.", landed.id)
    secret = pending.secret or any(each.secret for each in play.used)
    news = [n for e in outcome.effects for n in apply_effect(draft, e, pending.id, pending.secret)]
    outcome = replace(outcome, notes=(*news, *outcome.notes))
    throws = tuple(each.id for each in play.used)
    draft.records.append(
        Result(draft.id, pending.id, pending.request, play.title, outcome, throws, secret)
    )


def _problems(draft: Draft, pending: Pending, reached: Progress) -> list[str]:
    request = pending.request
    problems = [_unable(draft, request)]
    if isinstance(request, Cast):
        problems.append(_overdrawn(draft, request, reached.play.magic_drawn))
    for who in dict.fromkeys(each.who for each in pending.xp):
        sheet, spent = draft.table.sheet(who), sum(each.who == who for each in pending.xp)
        if isinstance(sheet, StonesSheet) and sheet.xp < spent:
            problems.append(f"{sheet.name} spent {spent} XP but had {sheet.xp}.")
    return [problem for problem in problems if problem]


def _overdrawn(draft: Draft, cast: Cast, dice: int) -> str:
    sheet = None if cast.caster.who is None else draft.table.sheet(cast.caster.who)
    if not isinstance(sheet, HeroSheet) or dice <= sheet.magic_left:
        return ""
    left = counted(sheet.magic_left, "magic die", "magic dice")
    return f"{sheet.name} has {left} left, too few to cast {cast.spell} with {dice}."


def _unable(draft: Draft, request: Request) -> str:
    if not isinstance(request, Attack | Strike | Cast):
        return ""
    who = (request.caster if isinstance(request, Cast) else request.attacker).who
    if who is None:
        return ""
    sheet = draft.table.sheet(who)
    if isinstance(sheet, HeroSheet):
        out = sheet.out
    else:
        out = sheet.dead or sheet.hit_points_left(draft.table.settings) <= 0
    return f"{sheet.name} acted while out of the fight." if out else ""
