"""The fold: the moves as corrected, each with the table that it left.

A timeline is a linked list, newest first. Adding a move costs the same however long the evening
is, and changing the past replays only what came after.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from rules.codec import patched, tag_of
from rules.limits import RuleError
from rules.table.engine import events, turns
from rules.table.engine.draft import Draft
from rules.table.engine.fixes import corrected
from rules.table.engine.landing import land
from rules.table.engine.moves import Move
from rules.table.engine.queue import follow_table, move_queue
from rules.table.engine.records import NO_SUCH_THROW, Record, Result
from rules.table.engine.roster import move_sheets
from rules.table.engine.state import BaseTable


@dataclass(frozen=True, eq=False, repr=False)
class Timeline:
    table: BaseTable
    move: Move | None = None
    records: tuple[Record, ...] = ()
    before: "Timeline | None" = None

    def history(self) -> Iterator[Record]:
        moment: Timeline | None = self
        while moment:
            yield from reversed(moment.records)
            moment = moment.before

    def after(self, move: Move, live: bool) -> "Timeline":
        """The timeline with `move` made, which for some moves means rewriting the past."""
        event = move.event
        if move.refusal:
            return self._then(move, live)
        if isinstance(event, events.DieFix):
            return self._correct(event, live)
        if isinstance(event, events.Attach | events.Ask) and event.throw is not None:
            return self._attach(move, event, event.throw, live)
        if isinstance(event, events.Accept):
            return self._accept(move, event, live)
        if isinstance(event, events.Amendment):
            return self._amend(move, event, live)
        return self._then(move, live)

    def _correct(self, event: events.DieFix, live: bool) -> "Timeline":
        try:
            past, thrown, throw, since = self._back_to_throw(event.throw)
            throw = replace(throw, dice=corrected(throw.dice, event))
        except RuleError:
            if live:
                raise
            return self
        return past._replay([replace(thrown, event=throw), *since])

    def _accept(self, move: Move, event: events.Accept, live: bool) -> "Timeline":
        """Accepted dice count from when they landed, and so before any later rest or healing."""
        waiting = [each for each in self.table.queue if each.id == event.request]
        ids = [
            t.id for each in waiting for t in each.throws if move.step and t.step == move.step.key
        ]
        if found := ids and self._back_to(lambda at: at.move is not None and at.move.id == ids[-1]):
            past, (thrown, *since) = found
            # It takes the place of an earlier one, whose step a die thrown again has reopened.
            since = [m for m in since if (m.event, _key(m)) != (event, _key(move))]
            return past._replay([thrown, replace(move, turn=None), *since])
        return self._then(move, live)

    def _amend(self, move: Move, event: events.Amendment, live: bool) -> "Timeline":
        """What is added on seeing the verdict goes in just before it, so that verdict never was."""

        def settles(at: Timeline) -> bool:
            return any(isinstance(r, Result) and r.request_id == event.request for r in at.records)

        waiting = any(each.id == event.request for each in self.table.queue)
        past, since = (None if waiting else self._back_to(settles)) or (self, [])
        return past._then(replace(move, turn=None), live)._replay(since)

    def _attach(
        self, move: Move, event: events.Attach | events.Ask, throw_id: int, live: bool
    ) -> "Timeline":
        asks = isinstance(event, events.Ask)
        try:
            past, thrown, throw, since = self._back_to_throw(throw_id)
        except RuleError:
            if live:
                raise
            return self._then(move, live) if asks else self
        now = past._replay(since)
        if isinstance(event, events.Ask):
            now = now._then(move, live)
        elif live and not move.opens and event.request and event.request == throw.request:
            raise RuleError("That throw already counts for that request.")
        request = move.id if isinstance(event, events.Ask) else event.request
        throw = replace(throw, request=request, duel=False)
        thrown = replace(thrown, event=throw, step=move.step, pair=move.pair, opens=move.opens)
        return now._then(thrown, live)

    def _back_to(
        self, wanted: Callable[["Timeline"], bool]
    ) -> tuple["Timeline", list[Move]] | None:
        """The timeline before the latest `wanted` moment, and the moves from that one on."""
        moment, moves = self, []
        while moment.before and moment.move:
            moves.append(moment.move)
            if wanted(moment):
                return moment.before, moves[::-1]
            moment = moment.before
        return None

    def _back_to_throw(self, id: int) -> tuple["Timeline", Move, events.Throw, list[Move]]:
        found = self._back_to(lambda moment: moment.move is not None and moment.move.id == id)
        if found:
            past, (thrown, *since) = found
            if isinstance(thrown.event, events.Throw) and not thrown.refusal:
                return past, thrown, thrown.event, since
        raise RuleError(NO_SUCH_THROW)

    def _replay(self, moves: Sequence[Move]) -> "Timeline":
        timeline = self
        for move in moves:
            timeline = timeline._then(move, live=False)
        return timeline

    def _then(self, move: Move, live: bool) -> "Timeline":
        draft = Draft(self.table, move.id, live, self.history)
        try:
            _make(draft, move)
        except RuleError as error:
            if live:
                raise
            draft = Draft(self.table, move.id, live, self.history)
            kind: type = type(move.event)
            draft.flag(f"An earlier “{tag_of(kind).replace('-', ' ')}” no longer applies. {error}")
        return Timeline(draft.table, move, tuple(draft.records), self)


def _key(move: Move) -> str | None:
    return move.step.key if move.step else None


def _make(draft: Draft, move: Move) -> None:
    if move.refusal:
        raise RuleError(move.refusal)
    turns.catch_up(draft, move.turn)
    event, table = move.event, draft.table
    if isinstance(event, events.Throw):
        land(draft, move, event)
    elif isinstance(event, events.QueueEvent):
        move_queue(draft, move, event)
    elif isinstance(event, events.RosterEvent):
        move_sheets(draft, event)
    elif isinstance(event, events.FightEvent):
        turns.move_fight(draft, event, move.turn)
    elif isinstance(event, events.ChangeSettings):
        draft.table = replace(table, settings=patched(table.settings, event.changes))
    elif isinstance(event, events.Dismiss):
        draft.table = replace(table, flags=tuple(f for f in table.flags if f not in move.dismissed))
    elif make := table.games.moves.get(type(event)):
        make(draft, event)
    for game in table.games.each:
        game.review(draft)
    follow_table(draft)
    # Either can change what the other follows: a turn ends a condition, and a verdict a turn.
    while turns.follow_sheets(draft):
        follow_table(draft)
