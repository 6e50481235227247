"""Where a move goes in the timeline: last or, for a correction, in the past."""

from dataclasses import replace

from rules.limits import RuleError
from rules.table.engine import events
from rules.table.engine.fixes import corrected
from rules.table.engine.moves import Move
from rules.table.engine.records import NO_SUCH_THROW, Result
from rules.table.engine.timeline import Rewrite, Timeline

_NOTHING = Rewrite(0, ())
_Answer = events.Throw | events.Choose | events.Amendment


def placed(move: Move, timeline: Timeline) -> Move:
    """`move` with the earlier one that it goes beside. Only this step needs the table."""
    event = move.event
    if move.refusal or not isinstance(event, events.Accept | events.Attach | _Answer):
        return move
    waiting = [each for each in timeline.table.queue if each.id == event.request]
    if isinstance(event, events.Accept):
        beside = [t.id for each in waiting for t in each.throws if t.step == _key(move)]
        return replace(move, beside=beside[-1] if beside else 0)
    if waiting or not isinstance(event, events.Amendment):
        return replace(move, beside=waiting[0].overdue if waiting else 0)
    results = (each for each in timeline.history() if isinstance(each, Result))
    return replace(move, beside=next((r.id for r in results if r.request_id == event.request), 0))


def rewrite_for(move: Move, timeline: Timeline, live: bool) -> Rewrite:
    """Unless `live`, a move about a throw that is gone does nothing."""
    event = move.event
    carried = isinstance(event, events.Confirm | events.Attach) and event.throw in timeline.carried
    if move.refusal or carried:
        return _last(move)
    try:
        if isinstance(event, events.DieFix):
            return _correct(event, timeline)
        if isinstance(event, events.Attach | events.Ask) and event.throw is not None:
            return _attach(move, event, timeline, event.throw, live)
    except RuleError:
        if live:
            raise
        return _last(move) if isinstance(event, events.Ask) else _NOTHING
    if isinstance(event, events.Accept) and (moves := _back_to(timeline, move.beside)):
        return _accept(move, moves)
    if isinstance(event, events.Amendment) or (move.beside and isinstance(event, _Answer)):
        return _insert(move, _back_to(timeline, move.beside))
    return _last(move)


def _last(move: Move) -> Rewrite:
    return Rewrite(0, (move,), (move,))


def _correct(event: events.DieFix, timeline: Timeline) -> Rewrite:
    thrown, throw, since = _back_to_throw(timeline, event.throw)
    throw = replace(throw, dice=corrected(throw.dice, event))
    return Rewrite(len(since) + 1, (replace(thrown, event=throw), *since))


def _accept(move: Move, moves: list[Move]) -> Rewrite:
    """Accepted dice count from when they landed, and so before any later rest or healing."""
    thrown, *since = moves
    # It takes the place of an earlier one, whose step a die thrown again has reopened.
    since = [m for m in since if (m.event, _key(m)) != (move.event, _key(move))]
    return Rewrite(len(moves), (thrown, _in_the_past(move), *since))


def _insert(move: Move, since: list[Move]) -> Rewrite:
    """An overdue answer goes where it was first missed, and an amendment before its verdict."""
    move = _in_the_past(move)
    return Rewrite(len(since), (move, *since), (move,))


def _in_the_past(move: Move) -> Move:
    return replace(move, turn=None, waiting=None)


def _attach(
    move: Move, event: events.Attach | events.Ask, timeline: Timeline, id: int, live: bool
) -> Rewrite:
    thrown, throw, since = _back_to_throw(timeline, id)
    request = move.id if isinstance(event, events.Ask) else event.request
    if live and not move.opens and request and request == throw.request:
        raise RuleError("That throw already counts for that request.")
    if thrown.opens and request is None and move.version > 1:
        since = [_made_plain(each, id) for each in since]
    after = _back_to(timeline, move.beside)
    moves = max([thrown, *since], after, key=len)
    throw = replace(throw, request=request, duel=False)
    moved = replace(thrown, event=throw, step=move.step, pair=move.pair, opens=move.opens)
    moved = replace(moved, waiting=None, version=move.version)
    new = (replace(move, waiting=None), moved) if isinstance(event, events.Ask) else (moved,)
    placed = (*moves[: len(moves) - len(after)], *new, *after)
    return Rewrite(len(moves), tuple(each for each in placed if each is not thrown), new)


def _made_plain(move: Move, attack: int) -> Move:
    """The defence against an attack that is taken back answers nothing, and passes no turn."""
    if not (isinstance(move.event, events.Throw) and move.event.request == attack):
        return move
    throw = replace(move.event, request=None, duel=False)
    return replace(move, event=throw, step=None, pair=None, turn=None)


def _back_to(timeline: Timeline, id: int) -> list[Move]:
    """The moves from the one with that id on, if it is there."""
    moves = []
    for link in timeline.links() if id else ():
        moves.append(link.move)
        if link.move.id == id:
            return moves[::-1]
    return []


def _back_to_throw(timeline: Timeline, id: int) -> tuple[Move, events.Throw, list[Move]]:
    if moves := _back_to(timeline, id):
        thrown, *since = moves
        if isinstance(thrown.event, events.Throw) and not thrown.refusal:
            return thrown, thrown.event, since
    raise RuleError(NO_SUCH_THROW)


def _key(move: Move) -> str | None:
    return move.step.key if move.step else None
