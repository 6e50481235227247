"""An evening: an opening table, the events since, and undo."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar, cast

from rules.codec import as_json
from rules.limits import RuleError
from rules.table.engine.events import Ask, BaseEvent, Redo, RemoveSheet, Undo
from rules.table.engine.moves import Move, tie
from rules.table.engine.records import NO_SUCH_THROW, Record, ThrowRecord
from rules.table.engine.sheets import BaseSheet
from rules.table.engine.state import BaseTable
from rules.table.engine.timeline import Timeline

T = TypeVar("T", bound=BaseTable)


@dataclass(frozen=True)
class Sealed(Generic[T]):
    """A finished evening as it stood, oldest record first. Nothing in it is worked out again."""

    table: T
    history: tuple[Record, ...]

    def next_table(self) -> T:
        return self.table.carried_over()


@dataclass(frozen=True, eq=False, repr=False)
class _Standing:
    """The events that have not been undone, newest first, each with the timeline that it left."""

    timeline: Timeline
    move: Move | None = None
    before: "_Standing | None" = None

    def then(self, move: Move, live: bool) -> "_Standing":
        return _Standing(self.timeline.after(move, live), move, self)

    def without(self, id: int | None) -> tuple["_Standing", Move]:
        standing = self
        since: list[Move] = []
        while standing.before and standing.move:
            move, standing = standing.move, standing.before
            if id in (None, move.id):
                for later in reversed(since):
                    standing = standing.then(later, live=False)
                return standing, move
            since.append(move)
        if id is None:
            raise RuleError("There is nothing to undo.")
        raise RuleError("That is an undo, is already undone, or is not in this evening.")


@dataclass(frozen=True, eq=False, repr=False)
class _Undone:
    """How things stood before `move` was undone, and the undo before that."""

    standing: _Standing
    move: Move
    before: "_Undone | None"


class Evening(Generic[T]):
    """Immutable: `apply` returns a new evening, so the old one serves until the event is stored."""

    def __init__(self, opening: T) -> None:
        self._standing = _Standing(Timeline(opening))
        self._undone: _Undone | None = None
        ids = [each.id for each in opening.sheets]
        ids += [opening.fight.since] if opening.fight else []
        ids += [id for pending in opening.queue for id in pending.event_ids]
        self._last_id = max(ids, default=0)

    @classmethod
    def replay(cls, opening: T, events: Iterable[tuple[int, BaseEvent]]) -> "Evening[T]":
        """A stored event that these rules refuse is flagged, and the evening goes on."""
        evening = cls(opening)
        for id, event in events:
            try:
                evening = evening._apply(event, id, stored=True)
            except RuleError as error:
                lapsed = evening._standing.then(Move(id, event, refusal=str(error)), live=False)
                evening = evening._with(lapsed, max(id, evening.last_id))
        return evening

    @property
    def table(self) -> T:
        return cast(T, self._standing.timeline.table)

    @property
    def last_id(self) -> int:
        return self._last_id

    @property
    def undoable(self) -> tuple[int, BaseEvent] | None:
        """What `Undo()` would take back."""
        move = self._standing.move
        return (move.id, move.event) if move else None

    @property
    def redoable(self) -> BaseEvent | None:
        """What `Redo()` would bring back."""
        return self._undone.move.event if self._undone else None

    def removed(self, events: int) -> Iterator[tuple[int, BaseSheet]]:
        """The sheets that the latest `events` removed, each with the one to undo for it."""
        standing = self._standing
        while events and standing.before and standing.move:
            move, standing, events = standing.move, standing.before, events - 1
            if isinstance(move.event, RemoveSheet):
                sheets = standing.timeline.table.sheets
                yield from ((move.id, each) for each in sheets if each.id == move.event.who)

    def events(self) -> Iterator[tuple[int, BaseEvent]]:
        """Those that stand, newest first."""
        standing = self._standing
        while standing.before and standing.move:
            yield standing.move.id, standing.move.event
            standing = standing.before

    def apply(self, event: BaseEvent, id: int | None = None) -> "Evening[T]":
        """Raises `RuleError` if the event is refused. Ids rise, by default by its `span`."""
        return self._apply(event, id, stored=False)

    def _apply(self, event: BaseEvent, id: int | None, stored: bool) -> "Evening[T]":
        # Going through the stored form checks every limit, and makes now the same as a replay.
        event = self.table.games.read(BaseEvent, as_json(event))
        taken = self._last_id + event.span - 1
        id = taken + 1 if id is None else id
        if id <= taken:
            raise RuleError(f"Event ids must rise, and {id} is not above {taken}.")
        if isinstance(event, Undo):
            standing, move = self._standing.without(event.event)
            return self._with(standing, id, _Undone(self._standing, move, self._undone))
        if isinstance(event, Redo):
            if not self._undone:
                raise RuleError("There is nothing to redo.")
            return self._with(self._undone.standing, id, self._undone.before)
        move = tie(id, event, self.table, self._standing.timeline.history())
        if isinstance(move.event, Ask) and not stored:
            move.event.request.check(self.table)
        return self._with(self._standing.then(move, live=True), id)

    def history(self, limit: int | None = None) -> tuple[Record, ...]:
        """Newest first."""
        return tuple(islice(self._standing.timeline.history(), limit))

    def throw(self, id: int) -> ThrowRecord:
        for record in self._standing.timeline.history():
            if isinstance(record, ThrowRecord) and record.id == id:
                return record
        raise RuleError(NO_SUCH_THROW)

    def seal(self) -> Sealed[T]:
        return Sealed(self.table, self.history()[::-1])

    def _with(
        self, standing: _Standing, last_id: int, undone: _Undone | None = None
    ) -> "Evening[T]":
        evening = copy(self)
        evening._standing, evening._last_id, evening._undone = standing, last_id, undone
        return evening
