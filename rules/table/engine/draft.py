"""The table while one move is being made."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rules.limits import RuleError
from rules.table.engine.pending import Pending
from rules.table.engine.records import Record
from rules.table.engine.sheets import BaseSheet
from rules.table.engine.state import BaseTable, Flag

MOST_FLAGS = 100

STILL_COUNTS = "It was allowed at the time, so it still counts."


class Draft:
    """`live` is true for a move made now, and false for one replayed after a correction."""

    def __init__(
        self, table: BaseTable, id: int, live: bool, history: Callable[[], Iterator[Record]]
    ) -> None:
        self.table, self.id, self.live, self._history = table, id, live, history
        self.before = table
        self.records: list[Record] = []
        self.read_history = False

    def history(self) -> Iterator[Record]:
        """The records before the move, newest first."""
        self.read_history = True
        yield from self._history()

    def flag(self, text: str, event: int | None = None) -> None:
        flag = Flag(self.id if event is None else event, text)
        if flag not in self.table.flags:
            self.table = replace(self.table, flags=(*self.table.flags, flag)[-MOST_FLAGS:])

    def object_to(self, problem: str) -> None:
        """Refuse an illegal action. One that was legal when it was taken stands, flagged."""
        if self.live:
            raise RuleError(problem)
        self.flag(f"{problem} {STILL_COUNTS}")

    def put_sheet(self, sheet: BaseSheet) -> None:
        sheets = tuple(sheet.tidied() if s.id == sheet.id else s for s in self.table.sheets)
        self.table = replace(self.table, sheets=sheets)

    def put_pending(self, pending: Pending) -> None:
        queue = tuple(pending if each.id == pending.id else each for each in self.table.queue)
        self.table = replace(self.table, queue=queue)

    def enqueue(self, pending: Pending, position: int) -> None:
        queue = self.table.queue
        self.table = replace(self.table, queue=(*queue[:position], pending, *queue[position:]))

    def dequeue(self, request: int) -> None:
        queue = tuple(each for each in self.table.queue if each.id != request)
        self.table = replace(self.table, queue=queue)
