"""The fold: the moves as corrected, each with the table that it left.

A timeline is a linked list, newest first. Adding a move costs the same however long the evening
is, and changing the past replays only what came after.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from rules.codec import patched
from rules.limits import RuleError
from rules.table import events
from rules.table.dice import corrected
from rules.table.draft import Draft
from rules.table.moves import Move
from rules.table.queue import follow_table, move_queue
from rules.table.records import Record, Result
from rules.table.roster import move_sheets
from rules.table.state import Table


@dataclass(frozen=True, eq=False, repr=False)
class Timeline:
    table: Table
    move: Move | None = None
    records: tuple[Record, ...] = ()
    before: "Timeline | None" = None

    def history(self) -> Iterator[Record]:
        moment: Timeline | None = self
        while moment:
            yield from reversed(moment.records)
            moment = moment.before

    def after(self, move: Move, live: bool) -> "Timeline":
        """The timeline with `move` made, which for a correction means rewriting the past."""
        event = move.event
        if move.refusal:
            return self._then(move, live)
        if isinstance(event, events.Correction):
            try:
                past, thrown, throw, since = self._back_to_throw(event.throw)
                throw = replace(throw, dice=corrected(throw.dice, event))
            except RuleError:
                if live:
                    raise
                return self
            return past._replay([replace(thrown, event=throw), *since])
        if isinstance(event, events.Attach | events.Ask) and event.throw is not None:
            return self._attach(move, event, event.throw, live)
        if isinstance(event, events.SpendXp) and all(
            p.id != event.request for p in self.table.queue
        ):
            # XP spent on seeing the verdict goes in just before it, so the verdict never was.
            request = event.request
            found = self._back_to(
                lambda moment: any(
                    isinstance(each, Result) and each.request_id == request
                    for each in moment.records
                )
            )
            if found:
                return found[0]._then(move, live)._replay(found[1])
        return self._then(move, live)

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
        elif live and event.request is not None and event.request == throw.request:
            raise RuleError("That throw already counts for that request.")
        throw = replace(throw, request=move.id if isinstance(event, events.Ask) else event.request)
        return now._then(replace(thrown, event=throw, step=move.step), live)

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
        raise RuleError(f"There is no throw {id} in this evening.")

    def _replay(self, moves: Sequence[Move]) -> "Timeline":
        timeline = self
        for move in moves:
            timeline = timeline._then(move, live=False)
        return timeline

    def _then(self, move: Move, live: bool) -> "Timeline":
        draft = Draft(self.table, move.id, live)
        try:
            _make(draft, move)
        except RuleError as error:
            if live:
                raise
            draft = Draft(self.table, move.id, live)
            draft.flag(f"Event {move.id} no longer applies. {error}")
        return Timeline(draft.table, move, tuple(draft.records), self)


def _make(draft: Draft, move: Move) -> None:
    event, table = move.event, draft.table
    if move.refusal:
        raise RuleError(move.refusal)
    if isinstance(event, events.QueueEvent):
        move_queue(draft, move, event)
    elif isinstance(event, events.SheetEvent):
        move_sheets(draft, event)
    elif isinstance(event, events.ChangeSettings):
        draft.table = replace(table, settings=patched(table.settings, event.changes))
    elif isinstance(event, events.SetSpellbook):
        draft.table = replace(table, spellbook=replace(table.spellbook, own=event.text))
    elif isinstance(event, events.Dismiss):
        draft.table = replace(table, flags=tuple(f for f in table.flags if f not in move.dismissed))
    follow_table(draft)
