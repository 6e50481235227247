"""An evening: an opening table, the events since, and undo."""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, Generic, TypeVar, cast

from rules.codec import as_json
from rules.limits import RuleError
from rules.table.engine.bindings import binding_to_json, bound_move
from rules.table.engine.events import (
    Ask,
    Attach,
    BaseEvent,
    DieFix,
    QueueEvent,
    Redo,
    RemoveSheet,
    Throw,
    Undo,
)
from rules.table.engine.moves import Move, bind
from rules.table.engine.placing import placed, rewrite_for
from rules.table.engine.records import Record, ThrowRecord
from rules.table.engine.sheets import VERSION, BaseSheet
from rules.table.engine.state import BaseTable
from rules.table.engine.timeline import Rewrite, Timeline

T = TypeVar("T", bound=BaseTable)


@dataclass(frozen=True)
class Sealed(Generic[T]):
    """A finished evening as it stood, oldest record first. Nothing in it is worked out again."""

    table: T
    history: tuple[Record, ...]

    def next_table(self) -> T:
        return self.table.carried_over()


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class _Standing:
    """The events that have not been undone, newest first, each with the way to take it `back`."""

    move: Move
    back: Rewrite
    before: "_Standing | None"


@dataclass(frozen=True, eq=False, repr=False)
class _Undone:
    """What stood before `move` was undone, the way `back` to that, and the undo before."""

    standing: _Standing | None
    move: Move
    back: Rewrite
    before: "_Undone | None"


class Evening(Generic[T]):
    """Immutable: `apply` returns a new evening, so the old one serves until the event is stored."""

    def __init__(self, opening: T) -> None:
        self._opening = opening
        self._timeline = Timeline.opening(opening)
        # As it was before the latest event, so that undoing even an early throw's fix is quick.
        self._previous: Timeline | None = None
        self._standing: _Standing | None = None
        self._undone: _Undone | None = None
        self._table: BaseTable | None = None
        ids = [each.id for each in opening.sheets]
        ids += [opening.fight.since] if opening.fight else []
        ids += [each.event for each in opening.flags]
        ids += [id for pending in opening.queue for id in pending.event_ids]
        self._last_id = max(ids, default=0)

    @classmethod
    def replay(
        cls,
        opening: T,
        events: Iterable[tuple[int, BaseEvent]],
        ties: Mapping[int, Any] | None = None,
    ) -> "Evening[T]":
        """A stored event that these rules refuse is flagged, and the evening goes on.

        Given the `tie` of each event by its id, it is one pass however many were corrections.
        """
        evening = unfixed = cls(opening)
        for id, event in events:
            try:
                if ties and id in ties and (move := bound_move(id, event, ties[id], opening.games)):
                    evening = evening._then(move, live=False)
                else:
                    # A fix is bound by the settings, which no fix changes, so a run is folded once.
                    seen = unfixed if isinstance(event, DieFix) else evening
                    evening = evening._apply(event, id, seen, stored=True)
            except RuleError as error:
                evening = evening._then(Move(id, event, refusal=str(error)), live=False)
            unfixed = unfixed if isinstance(event, DieFix) else evening
        return evening._folded()

    @property
    def table(self) -> T:
        """As the next event will find it."""
        self._table = self._table or self._timeline.table.by_version(VERSION)
        return cast(T, self._table)

    @property
    def last_id(self) -> int:
        return self._last_id

    @property
    def undoable(self) -> tuple[int, BaseEvent] | None:
        """What `Undo()` would take back."""
        return next(self.events(), None)

    @property
    def redoable(self) -> BaseEvent | None:
        """What `Redo()` would bring back."""
        return self._undone.move.event if self._undone else None

    def tie(self, event: BaseEvent) -> dict[str, Any] | None:
        """As JSON, the binding of `event`, which was just applied. An undo or redo has none."""
        latest = self._standing.move if self._standing else None
        return binding_to_json(latest, event) if latest and latest.id == self._last_id else None

    def removed(self, events: int) -> Iterator[tuple[int, BaseSheet]]:
        """The sheets that the latest `events` removed, each with the one to undo for it."""
        for link in islice(self._timeline.links(), events):
            move = link.move
            if isinstance(move.event, RemoveSheet) and link.before:
                sheets = link.before.table.sheets
                yield from ((move.id, each) for each in sheets if each.id == move.event.who)

    def events(self) -> Iterator[tuple[int, BaseEvent]]:
        """Those that stand, newest first."""
        return ((move.id, move.event) for move in self._moves())

    def events_since(self, earlier: "Evening[T]") -> Iterator[BaseEvent]:
        """Those of either since the two parted, which include all that were undone or redone."""
        one, other = self._standing, earlier._standing
        while one is not other:
            if not one or (other and other.move.id > one.move.id):
                one, other = other, one
            assert one
            yield one.move.event
            one = one.before

    def apply(self, event: BaseEvent, id: int | None = None) -> "Evening[T]":
        """Raises `RuleError` if the event is refused. Ids rise, by default by its `span`."""
        return self._apply(event, id, self, stored=False)._folded()

    def history(self, limit: int | None = None) -> tuple[Record, ...]:
        """Newest first."""
        return tuple(islice(self.records(), limit))

    def latest(self, limit: int | None = None) -> Iterator[Record]:
        """As `history`, but until play goes on, an answer that went into the past comes first."""
        late: tuple[Record, ...] = ()
        for move in islice(self._moves(), limit):
            if isinstance(move.event, Throw | Attach | QueueEvent):
                thrown = move.event.throw if isinstance(move.event, Attach) else move.id
                late = self._timeline.records_of(thrown)[::-1] if move.beside else ()
                break
        rest = (each for each in self.records() if not any(each is one for one in late))
        return islice(chain(late, rest), limit)

    def records(self, by_id: bool = False) -> Iterator[Record]:
        """The history, for as far as it is read. `by_id` keeps throws in the order they landed."""
        return self._timeline.history_by_id() if by_id else self._timeline.history()

    def records_apart_from(self, other: "Evening[T]") -> Iterator[Record]:
        """The history since the past that it shares with another state of the same evening."""
        return self._timeline.history_apart_from(other._timeline)

    def throw(self, id: int) -> ThrowRecord:
        return self._timeline.throw(id)

    @property
    def carried(self) -> frozenset[int]:
        """The throws of a sealed evening that were waiting when this one opened."""
        return self._timeline.carried

    def seal(self) -> Sealed[T]:
        return Sealed(self.table, self.history()[::-1])

    def _moves(self) -> Iterator[Move]:
        standing = self._standing
        while standing:
            yield standing.move
            standing = standing.before

    def _folded(self) -> "Evening[T]":
        """Worked out now, so that threads which share it only read."""
        _ = self.table
        return self

    def _apply(
        self, event: BaseEvent, id: int | None, seen: "Evening[T]", stored: bool
    ) -> "Evening[T]":
        """`seen` is the evening to bind it by."""
        # Going through the stored form checks every limit, and makes now the same as a replay.
        event = replace(self._opening.games.read(BaseEvent, as_json(event)), version=event.version)
        taken = self._last_id + event.span - 1
        id = taken + 1 if id is None else id
        if id <= taken:
            raise RuleError(f"Event ids must rise, and {id} is not above {taken}.")
        if isinstance(event, Undo):
            return self._undo(event.event, id)
        if isinstance(event, Redo):
            if not (undone := self._undone):
                raise RuleError("There is nothing to redo.")
            timeline = self._timeline.rewritten(undone.back)
            return self._with(timeline, undone.standing, id, undone.before)
        move = bind(id, event, seen.table.by_version(event.version), seen.records())
        if isinstance(move.event, Ask) and not stored:
            move.event.request.check(self.table)
        return self._then(placed(move, self._timeline), live=True)

    def _then(self, move: Move, live: bool) -> "Evening[T]":
        timeline = self._timeline.rewritten(rewrite_for(move, self._timeline, live), live)
        standing = _Standing(move, timeline.way_to(self._timeline), self._standing)
        evening = self._with(timeline, standing, max(move.id, self._last_id))
        evening._previous = self._timeline
        return evening

    def _undo(self, target: int | None, id: int) -> "Evening[T]":
        ids = (each for each, _ in self.events() if target is None or each <= target)
        if (found := next(ids, None)) is None and target is None:
            raise RuleError("There is nothing to undo.")
        if target not in (None, found):
            raise RuleError("That is an undo, is already undone, or is not in this evening.")
        evening = self
        taken: list[Move] = []
        while (standing := evening._standing) and not (taken and taken[-1].id == found):
            taken.append(standing.move)
            timeline = evening._previous or evening._timeline.rewritten(standing.back)
            evening = evening._with(timeline, standing.before, id)
        for move in reversed(taken[:-1]):
            evening = evening._then(placed(move, evening._timeline), live=False)
        back = evening._timeline.way_to(self._timeline)
        undone = _Undone(self._standing, taken[-1], back, self._undone)
        return self._with(evening._timeline, evening._standing, id, undone)

    def _with(
        self,
        timeline: Timeline,
        standing: _Standing | None,
        last_id: int,
        undone: _Undone | None = None,
    ) -> "Evening[T]":
        evening = copy(self)
        evening._timeline, evening._standing, evening._previous = timeline, standing, None
        evening._last_id, evening._undone, evening._table = last_id, undone, None
        return evening
