"""The history of an evening: its throws and its results."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rules.codec import Tagged
from rules.faces import SYMBOLS, Die
from rules.numbered import NUMBER
from rules.outcome import Outcome
from rules.table.engine.events import Source
from rules.table.engine.requests import BaseRequest
from rules.table.engine.steps import Step

NO_SUCH_THROW = "That throw is not in this evening: it was undone, or its evening is sealed."


@dataclass(frozen=True)
class ThrowRecord(Tagged):
    """A throw with its corrections made. `request` is None for a plain one.

    Where `why` tells something of the sheet `who`, `public_why` says it without. `kind` names
    the kind of dice that its request asked for, and `sides` the two who shared it. `joins` and
    `total` are as in the event. In a fight it has the `round`, and the names in `order`.
    """

    id: int
    dice: tuple[Die, ...]
    source: Source
    words: str
    who: int | None = None
    name: str = ""
    request: int | None = None
    why: str = ""
    secret: bool = False
    public_why: str = field(default="", compare=False, repr=False, kw_only=True)
    kind: str = field(default="", compare=False, repr=False, kw_only=True)
    sides: tuple[str, ...] = field(default=(), kw_only=True)
    joins: int | None = field(default=None, kw_only=True)
    total: bool = field(default=False, kw_only=True)
    round: int = field(default=0, kw_only=True)
    order: tuple[str, ...] = field(default=(), kw_only=True)

    @property
    def counts(self) -> dict[str, int]:
        """Dice per face, always with skull, shield and special. A number asked for has no face."""
        number = self.total and self.request is not None
        return dict.fromkeys(SYMBOLS, 0) | count_faces(() if number else self.dice)

    @property
    def sure(self) -> bool:
        return not any(die.in_doubt for die in self.dice)


@dataclass(frozen=True)
class Result(Tagged):
    """A settled request. `id` is the event that settled it. It did without `skipped` steps."""

    id: int
    request_id: int
    request: BaseRequest
    title: str
    outcome: Outcome
    throws: tuple[int, ...] = ()
    secret: bool = False
    public_title: str = field(default="", compare=False, repr=False, kw_only=True)
    skipped: tuple[Step, ...] = field(default=(), compare=False, repr=False, kw_only=True)


Record = ThrowRecord | Result


def count_faces(dice: Iterable[Die]) -> Counter[str]:
    return Counter(die.face for die in dice if die.counts and die.face != NUMBER)


def result_of(request: int, history: Iterable[Record]) -> Result | None:
    return next((r for r in history if isinstance(r, Result) and r.request_id == request), None)


def result_with(throw: int, history: Iterable[Record]) -> Result | None:
    """The result that `throw` counts for. `history` is newest first, so that comes before it."""
    for record in history:
        if isinstance(record, Result) and throw in record.throws:
            return record
        if isinstance(record, ThrowRecord) and record.id == throw:
            break
    return None


def joined_to(joins: int | None, history: Iterable[Record]) -> list[ThrowRecord]:
    """The plain throws that a throw goes on from, oldest first. `history` is newest first."""
    found: list[ThrowRecord] = []
    for record in history if joins else ():
        if isinstance(record, ThrowRecord) and record.id == joins:
            if record.request is not None:
                break
            found.insert(0, record)
            if not (joins := record.joins):
                break
    return found


def dice_owed(parts: Sequence[ThrowRecord]) -> int:
    """How many dice of a plain throw, and of those that join it, are still to be thrown again."""
    out = sum(die.status in ("cocked", "replaced") for part in parts for die in part.dice)
    return max(0, out - sum(die.status != "not-a-die" for part in parts[1:] for die in part.dice))
