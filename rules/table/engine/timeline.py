"""The fold: the moves as corrected, each with the table that it left.

A timeline is a linked list, newest first, so adding a move costs the same however long the evening
is. A table is worked out when it is first asked for, so many changes to the past cost one replay.
"""

import heapq
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from rules.codec import patched, tag_of
from rules.limits import RuleError
from rules.table.engine import events, turns
from rules.table.engine.draft import Draft
from rules.table.engine.landing import land
from rules.table.engine.moves import Move
from rules.table.engine.queue import (
    fix_carried,
    follow_table,
    move_queue,
    put_overdue_first,
    with_overdue,
)
from rules.table.engine.records import NO_SUCH_THROW, Record, ThrowRecord
from rules.table.engine.roster import move_sheets
from rules.table.engine.state import BaseTable


class Rewrite(NamedTuple):
    """Drop the latest `dropped` moves, then make `moves`, of which some may be `new`."""

    dropped: int
    moves: tuple[Move, ...]
    new: tuple[Move, ...] = ()


class _Made(NamedTuple):
    """What came of a move. Unless it `read_history`, the table before it alone decided that."""

    table: BaseTable
    records: tuple[Record, ...] = ()
    read_history: bool = False


class Timeline:
    """`_former` is where the same move stood before the past was changed.

    `carried` are the throws of a sealed evening that were waiting when this one opened.
    """

    __slots__ = (
        "_former",
        "_found",
        "_highest_id",
        "_length",
        "_made",
        "before",
        "carried",
        "move",
    )

    def __init__(self, move: Move, before: "Timeline | None", former: "Timeline | None") -> None:
        self.move, self.before = move, before
        self._former: Timeline | None = former if not former or former._made else former._former
        self._length: int = before._length + 1 if before else 0
        self._highest_id: int = max(move.id, before._highest_id) if before else 0
        self.carried: frozenset[int] = before.carried if before else frozenset()
        self._made: _Made | None = None
        self._found: dict[int, ThrowRecord] | None = None

    @classmethod
    def opening(cls, table: BaseTable) -> "Timeline":
        timeline = cls(Move(0, events.BaseEvent()), None, None)
        timeline._made = _Made(table)
        timeline.carried = frozenset(each.id for pending in table.queue for each in pending.throws)
        return timeline

    @property
    def table(self) -> BaseTable:
        return self._fold().table

    @property
    def records(self) -> tuple[Record, ...]:
        return self._fold().records

    def links(self) -> Iterator["Timeline"]:
        """The timeline after each move, newest first."""
        link = self
        while link.before:
            yield link
            link = link.before

    def history(self) -> Iterator[Record]:
        for link in self.links():
            yield from reversed(link.records)

    def history_apart_from(self, other: "Timeline") -> Iterator[Record]:
        """As `history`, but only back to where the two timelines are one."""
        for link in islice(self.links(), self.way_to(other).dropped):
            yield from reversed(link.records)

    def records_of(self, id: int) -> tuple[Record, ...]:
        return next((each.records for each in self.links() if each.move.id == id), ())

    def history_by_id(self) -> Iterator[Record]:
        """As `history`, but a throw that was moved to a later request is back where it landed."""
        waiting: list[tuple[int, ThrowRecord]] = []
        for link in self.links():
            while waiting and -waiting[0][0] > link._highest_id:
                yield heapq.heappop(waiting)[1]
            for record in reversed(link.records):
                if isinstance(record, ThrowRecord):
                    heapq.heappush(waiting, (-record.id, record))
                else:
                    yield record
        yield from (record for _, record in sorted(waiting))

    def throw(self, id: int) -> ThrowRecord:
        """What is found is remembered, since an old doubt is looked up after every later move."""
        for link in self.links():
            found = link._found and link._found.get(id)
            if not found and link.move.id == id:
                found = next((r for r in link.records if isinstance(r, ThrowRecord)), None)
            if found:
                if link.move.id != id or link._length < self._length - 1:
                    self._found = (self._found or {}) | {id: found}
                return found
        raise RuleError(NO_SUCH_THROW)

    def rewritten(self, rewrite: Rewrite, live: bool = False) -> "Timeline":
        """If `live`, a new move that the rules refuse raises `RuleError`. Any other is flagged."""
        timeline, former = self, {}
        for _ in range(rewrite.dropped):
            assert timeline.before
            former[timeline.move.id], timeline = timeline, timeline.before
        for move in rewrite.moves:
            was = former.get(move.id)
            timeline = Timeline(move, timeline, was if was and was.move is move else None)
            if live and any(move is each for each in rewrite.new):
                timeline._made = timeline._make(live=True)
        return timeline

    def way_to(self, other: "Timeline") -> Rewrite:
        """Holds no table, so it is small however much of the past differs."""
        mine: Timeline | None = self
        theirs: Timeline | None = other
        dropped, moves = 0, []
        while mine and theirs and mine is not theirs:
            if mine._length > theirs._length:
                dropped, mine = dropped + 1, mine.before
            else:
                moves.append(theirs.move)
                theirs = theirs.before
        return Rewrite(dropped, tuple(reversed(moves)))

    def _fold(self) -> _Made:
        if self._made is None:
            unmade, link = [], self
            while link._made is None and link.before:
                unmade.append(link)
                link = link.before
            for link in reversed(unmade):
                link._made = link._as_before() or link._make(live=False)
                link._former = None
        assert self._made
        return self._made

    def _as_before(self) -> _Made | None:
        """Once a change to the past has stopped mattering, later moves need not be made again."""
        former = self._former
        if not (former and former._made and former.before and self.before):
            return None
        then, now = former.before.table, self.before.table
        return (
            former._made if not former._made.read_history and (now is then or now == then) else None
        )

    def _make(self, live: bool) -> _Made:
        assert self.before
        table = with_overdue(self.before.table.by_version(self.move.version), self.move)
        draft = first = Draft(table, self.move.id, live, self.before.history)
        try:
            _make(draft, self.move)
        except RuleError as error:
            if live:
                raise
            draft = Draft(table, self.move.id, live, self.before.history)
            kind: type = type(self.move.event)
            draft.flag(f"An earlier “{tag_of(kind).replace('-', ' ')}” no longer applies. {error}")
        return _Made(draft.table, tuple(draft.records), first.read_history)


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
        changed = replace(table, settings=patched(table.settings, event.changes))
        draft.table = changed.by_version(move.version)
    elif isinstance(event, events.Confirm | events.Attach):
        fix_carried(draft, event)
    elif isinstance(event, events.Dismiss):
        draft.table = replace(table, flags=tuple(f for f in table.flags if f not in move.dismissed))
    elif make := table.games.moves.get(type(event)):
        make(draft, event)
    for game in table.games.each:
        game.review(draft)
    put_overdue_first(draft, move)
    follow_table(draft)
    # Either can change what the other follows: a turn ends a condition, and a verdict a turn.
    while turns.follow_sheets(draft):
        follow_table(draft)
