"""Where seen dice belong: with a request, with the throw before, in a duel, or by themselves.

The answer goes into the event, so a replay never asks again.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from device.game.shapes import request_for, with_shapes_settled
from device.game.sides import SideGuess, with_sides
from rules import Die, RuleError
from rules.faces import DRAWN_FACES, PIP_FACES, SYMBOLS
from rules.numbered import NUMBER
from rules.table import (
    Aim,
    Attach,
    Discard,
    Evening,
    Progress,
    Table,
    Throw,
    ThrowRecord,
    dice_owed,
    joined_to,
    next_pending,
    progress,
    result_of,
)

# How far back to look for dice with symbols on them.
_RECORDS_OF_SYMBOLS = 300
_LATEST_RECORDS = 10


@dataclass(frozen=True)
class ThrowContext:
    """What is known of a throw besides its faces.

    `sides` has a guess for each die, if the table has sides. `just_after` is the throw that landed
    a moment before. `no_pips` says that the table's dice set has none. The demo's dice may answer
    `only_the_next` request.
    """

    sides: Sequence[SideGuess] = ()
    just_after: int | None = None
    no_pips: bool = False
    only_the_next: bool = False


def routed(throw: Throw, evening: Evening[Table], context: ThrowContext) -> Throw:
    """`throw` came from a picture, and has its faces."""
    table = evening.table
    if not throw.plain and (again := rejoining(throw, evening)):
        return again
    pending = None if throw.plain else next_pending(table)
    reached = progress(table, pending) if pending else None
    if reached and reached.state != "throw":
        reached = None
    if reached and reached.shapes:
        settled = with_shapes_settled(throw.dice, reached)
        throw = replace(throw, dice=tuple(table.read_die(die, lenient=True) for die in settled))
    apart = _of_another_kind(throw, evening, reached, context)
    by_shape = apart or (reached and reached.shapes) or _any_numbered(throw)
    looks_on = by_shape and not (throw.plain or context.only_the_next)
    if looks_on and (request := request_for(throw, table)):
        return replace(throw, request=request)
    if apart:
        return joining(apart, evening)
    if by_shape:
        return throw
    unannounced, fits = _aimed_earlier(evening, reached), _fits(throw, reached, context)
    if (late := _not_needed(throw, evening, context, fits and not unannounced)) is not None:
        return replace(throw, request=late)
    if unannounced and not fits and throw.source == "camera":
        return joining(replace(throw, plain=True), evening)
    if reached:
        pair = reached.shared_by
        if not (pair and context.sides):
            return throw
        wanted = [reached.play.lacking(step) for step in pair]
        return replace(throw, dice=with_sides(throw.dice, context.sides, wanted))
    if (joined := joining(throw, evening)).joins or pending:
        return joined
    return _as_duel(throw, evening, context)


def typed_apart(throw: Throw, table: Table) -> Throw:
    """Typed dice that can be no hero dice go to a request for their shapes, or to none."""
    if throw.plain or throw.request is not None or not _any_numbered(throw):
        return throw
    request = request_for(throw, table)
    return replace(throw, request=request, plain=request is None)


def miscounted(evening: Evening[Table], context: ThrowContext) -> list[Attach]:
    """Takes back what the camera counted short, or over, and has now counted again.

    With dice of both sides in the tray, that is both sides' throws.
    """
    if not (pending := next_pending(evening.table)):
        return []
    reached = progress(evening.table, pending)
    keys = [each.key for each in reached.play.pair or ()]
    if reached.step.key not in keys or len({g.side for g in context.sides if g.sure}) < 2:
        keys = [reached.step.key]
    landed = dict.fromkeys(each.id for each in pending.throws if each.step in keys)
    return [
        Attach(id) for id in landed if id in evening.carried or evening.throw(id).source == "camera"
    ]


def joining(throw: Throw, evening: Evening[Table]) -> Throw:
    """A throw that answers no request takes the place of dice that the last plain one is owed."""
    last = _last_throw(evening, throw.secret)
    if not last or last.request is not None or last.total != throw.total:
        return throw
    return replace(throw, joins=last.id) if _can_replace(throw, last, evening) else throw


def rejoining(throw: Throw, evening: Evening[Table]) -> Throw | None:
    """`throw` in place of dice that someone has just asked to throw again, if it can be those."""
    last = thrown_again(evening, throw.secret) if throw.request is None else None
    if not last or not _can_replace(throw, last, evening):
        return None
    if last.total and not all(die.has_pips for die in throw.dice):
        return None
    return replace(throw, plain=True, joins=last.id, total=last.total)


def _can_replace(throw: Throw, last: ThrowRecord, evening: Evening[Table]) -> bool:
    """A d20 is never thrown in place of a hero die, nor the other way round."""
    parts = [*joined_to(last.joins, evening.records()), last]
    kinds = {die.face == NUMBER for part in parts for die in part.dice}
    alike = all((die.face == NUMBER) in kinds for die in throw.dice)
    return alike and len(throw.dice) <= owed(last, evening)


def thrown_again(evening: Evening[Table], secret: bool = False) -> ThrowRecord | None:
    """The plain throw that is owed dice by a fix, as long as no other throw has come since."""
    newest: dict[int, int] = {}
    for id, event in islice(evening.events(), _LATEST_RECORDS):
        if isinstance(event, Throw) and event.secret == secret:
            if event.joins is None:
                return None
            newest[event.joins] = newest.get(id, id)
        if isinstance(event, Discard) and event.again:
            with suppress(RuleError):
                last = evening.throw(newest.get(event.throw, event.throw))
                if last.secret == secret:
                    return last if last.request is None and owed(last, evening) else None
    return None


def owed(last: ThrowRecord, evening: Evening[Table]) -> int:
    """How many dice of a plain throw, and of those that it joins, are still to be thrown again."""
    return dice_owed([*joined_to(last.joins, evening.records()), last])


def _of_another_kind(
    throw: Throw, evening: Evening[Table], reached: Progress | None, context: ThrowContext
) -> Throw | None:
    """The throw as a plain one, if its dice are not what the table plays with or waits for."""
    shapes = reached.step.shapes if reached else ()
    numbers_wanted = reached and ("d6" in shapes or {*PIP_FACES} <= {*reached.step.kind.sides})
    pips = all(die.has_pips for die in throw.dice)
    if pips and not numbers_wanted and (context.no_pips or pips_are_totals(evening)):
        return replace(throw, plain=True, total=True)
    if reached and shapes:
        return None if any(map(reached.step.fit, throw.dice)) else replace(throw, plain=True)
    if _any_numbered(throw):
        # With hero dice among them they go to the request, which then asks what to do.
        apart = not reached or all(die.shape for die in throw.dice)
        return replace(throw, plain=True) if apart else None
    # A doubtful die may be a misread one of the right kind.
    if reached and all(d.status == "sure" and not reached.step.fit(d) for d in throw.dice):
        return replace(throw, plain=True)
    return None


def _any_numbered(throw: Throw) -> bool:
    return any(die.face == NUMBER for die in throw.dice)


def pips_are_totals(evening: Evening[Table]) -> bool:
    setting = evening.table.settings.pip_dice
    if setting != "auto":
        return setting == "totals"
    throws = (r for r in evening.history(_RECORDS_OF_SYMBOLS) if isinstance(r, ThrowRecord))
    return any(_has_symbols(each.dice) for each in throws if each.source in ("camera", "photo"))


def _has_symbols(dice: Sequence[Die]) -> bool:
    """Two dice at least, and no pips among them, so that one misread die does not decide it."""
    marks = [die.mark for die in dice if die.status == "sure"]
    return len(marks) > 1 and all(mark in SYMBOLS or mark in DRAWN_FACES for mark in marks)


def _aimed_earlier(evening: Evening[Table], reached: Progress | None) -> bool:
    """Whether all that waits is an attack on a target left over from an earlier turn."""
    fight = evening.table.fight
    if not (fight and reached and reached.play.pending.id == fight.ready_id):
        return False
    this_turn = takewhile(lambda each: each[0] >= fight.since, evening.events())
    return not any(isinstance(event, Aim) and event.who == fight.turn for _, event in this_turn)


def _fits(throw: Throw, reached: Progress | None, context: ThrowContext) -> bool:
    """Whether it has as many dice as are wanted, of one side or of both."""
    if not reached:
        return False
    wanted = [reached.play.lacking(step) for step in reached.shared_by or [reached.step]]
    if context.sides:
        return any(_has(throw, dice) for dice in (*wanted, sum(wanted)))
    return _has(throw, reached.play.lacking(reached.step))


def _has(throw: Throw, dice: int) -> bool:
    """A doubtful die may turn out to be none."""
    return sum(die.status == "sure" for die in throw.dice) <= dice <= len(throw.dice)


def _not_needed(
    throw: Throw, evening: Evening[Table], context: ThrowContext, asked_for: bool
) -> int | None:
    """The request whose quick verdict came while its defender was already throwing.

    Their dice are known by their side or, unless as many were `asked_for`, by their number.
    """
    last = _last_throw(evening)
    if not (last and last.id == context.just_after and last.request is not None):
        return None
    result = result_of(last.request, evening.history(_LATEST_RECORDS))
    if not (result and result.skipped and last.id in result.throws):
        return None
    if any(guess.sure for guess in context.sides):
        return last.request if _only_side(context.sides) == 1 else None
    habit = evening.last_id == last.id and _has(throw, result.skipped[0].dice)
    return last.request if habit and not asked_for else None


def _as_duel(throw: Throw, evening: Evening[Table], context: ThrowContext) -> Throw:
    """The engine makes a duel of it only while both sides have dice in it."""
    table = evening.table
    if throw.plain or not any(guess.sure for guess in context.sides):
        return throw
    game = next(each for each in table.games.each if each.name == table.settings.game)
    throw = replace(throw, dice=with_sides(throw.dice, context.sides), duel=bool(game.duel))
    last, side = _last_throw(evening), _only_side(context.sides)
    if last and last.id == context.just_after and last.request is None and not last.joins:
        before = {die.side for die in last.dice if die.counts}
        if side is not None and before == {1 - side}:
            return replace(throw, joins=last.id)
    return throw


def _only_side(guesses: Sequence[SideGuess]) -> int | None:
    sides = {guess.side for guess in guesses if guess.sure}
    return sides.pop() if len(sides) == 1 else None


def _last_throw(evening: Evening[Table], secret: bool = False) -> ThrowRecord | None:
    throws = (each for each in evening.history(_LATEST_RECORDS) if isinstance(each, ThrowRecord))
    return next((each for each in throws if each.secret == secret), None)
