"""Giving a throw's dice to the steps that they answer."""

from collections.abc import Sequence
from dataclasses import replace

from rules.faces import Die
from rules.limits import MOST_DICE, RuleError
from rules.numbered import number_words
from rules.table.engine.draft import Draft
from rules.table.engine.events import Throw
from rules.table.engine.fallen import refuse_the_fallen
from rules.table.engine.moves import Move, steps_for_dice
from rules.table.engine.pending import Landed
from rules.table.engine.prompting import progress
from rules.table.engine.queue import advance
from rules.table.engine.records import ThrowRecord, joined_to, result_of
from rules.table.engine.state import BaseTable
from rules.table.engine.steps import Step

Pair = tuple[Step, Step]


def land(draft: Draft, move: Move, event: Throw) -> None:
    record = _plain_record(draft, event)
    parts = [*joined_to(event.joins, draft.history()), record]
    request = event.request
    if request is None and event.duel:
        request = _open_duel(draft, [die for part in parts for die in part.dice], event.secret)
    if request is None:
        draft.records.append(record)
        return
    try:
        if move.opens:
            refuse_the_fallen(draft.table, move.opens)
            draft.enqueue(draft.table.new_pending(request, move.opens), 0)
        pending = draft.table.pending(request)
        step, pair = (move.step, move.pair) if move.step else steps_for_dice(draft.table, request)
    except RuleError as error:
        _land_too_late(draft, move, record, request, error)
        return
    secret = record.secret or pending.secret
    draft.records.append(replace(_answering(record, step, pair), request=request, secret=secret))
    hides = event.hides_follow_ups or move.version > 1
    landed = [
        Landed(part.id, each.key, dice, secret, secret and hides)
        for part in parts
        for each, dice in _shares(part.dice, step, pair)
    ]
    round = pending.round or record.round
    advance(draft, replace(pending, throws=(*pending.throws, *landed), round=round))


def _plain_record(draft: Draft, event: Throw) -> ThrowRecord:
    table, total = draft.table, event.total and event.request is None
    return ThrowRecord(
        draft.id,
        event.dice,
        event.source,
        table.dice_words(event.dice, total).text,
        event.who,
        next((sheet.name for sheet in table.sheets if sheet.id == event.who), ""),
        secret=event.secret,
        joins=event.joins,
        total=total,
        round=table.fight.round if table.fight else 0,
        order=_turn_order(table),
    )


def _turn_order(table: BaseTable) -> tuple[str, ...]:
    order = table.fight.order if table.fight else ()
    return tuple(table.sheet(who).name for who in order if table.can_fight(who))


def _open_duel(draft: Draft, dice: Sequence[Die], secret: bool) -> int | None:
    """The pools are counted afresh at each replay, so a fix never leaves too few or too many."""
    thrown = [die for die in dice if die.status != "not-a-die"]
    second = sum(die.side == 1 for die in thrown)
    if not 0 < second < len(thrown) <= MOST_DICE:
        return None
    for game in draft.table.games.each:
        if game.duel and all(map(game.dice.kinds[0].fit, thrown)):
            _drop_unanswered_duels(draft)
            request = game.duel(len(thrown) - second, second)
            draft.enqueue(draft.table.new_pending(draft.id, request, secret), 0)
            return draft.id
    return None


def _drop_unanswered_duels(draft: Draft) -> None:
    """Play has gone on without them. A later fix, replayed from the throw, still settles one."""
    for pending in draft.table.queue:
        opened_by_its_throw = any(each.id == pending.id for each in pending.throws)
        duel = opened_by_its_throw and not pending.request.sheets
        if duel and progress(draft.table, pending).state == "doubtful":
            draft.dequeue(pending.id)


def _land_too_late(
    draft: Draft, move: Move, record: ThrowRecord, request: int, error: RuleError
) -> None:
    """Dice that a quick verdict did without stay with it, in case a correction needs them."""
    result = result_of(request, draft.history())
    if result and move.step and move.step.key in (each.key for each in result.skipped):
        spare = replace(_answering(record, move.step, None), why="not needed", public_why="")
        draft.records.append(replace(spare, request=request, secret=spare.secret or result.secret))
        return
    if draft.live:
        raise error
    draft.records.append(record)
    draft.flag(f"The throw of {record.words} no longer counts. {error}")


def _shares(
    dice: tuple[Die, ...], step: Step, pair: Pair | None
) -> list[tuple[Step, tuple[Die, ...]]]:
    """A die that names no side is for the step that was waiting."""
    if pair is None:
        return [(step, tuple(replace(die, side=None, side_sure=True) for die in dice))]
    keys = [step.key if die.side is None else pair[die.side].key for die in dice]
    return [
        (each, tuple(die for die, key in zip(dice, keys, strict=True) if key == each.key))
        for each in pair
        if each.key in keys
    ]


def _answering(record: ThrowRecord, step: Step, pair: Pair | None) -> ThrowRecord:
    (first, dice), *others = _shares(record.dice, step, pair)
    record = replace(record, kind=first.kind.name)
    if first.total and all(map(first.fit, record.dice)):
        marks = " ".join(die.mark for die in record.dice if die.counts)
        words = number_words(record.dice).text if first.shapes else marks
        record = replace(record, total=True, words=words)
    if pair and any(die.side is not None for die in record.dice):
        waiting = [each.key for each in pair].index(step.key)
        dice = tuple(replace(d, side=waiting) if d.side is None else d for d in record.dice)
        record = replace(record, sides=(pair[0].name, pair[1].name))
    if others:
        return replace(record, dice=dice, who=None, name=" and ".join(record.sides))
    return replace(
        record,
        dice=dice,
        who=first.who,
        name=first.name,
        why=first.why,
        public_why=first.public_why,
    )
