"""Everything that can happen at a table.

A throw, a sheet and a request are each known by the id of the event that made it. Class and
field names are the stored format.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from rules.codec import Tagged, from_json
from rules.faces import Die
from rules.limits import MOST_DICE, MOST_POINTS, Label, Name, Pool, RuleError, Within, check_pool
from rules.outcome import Counter
from rules.table.requests import Request
from rules.table.sheets import Sheet

Source = Literal["camera", "photo", "typed", "software"]
Option = Literal["keep", "rethrow", "turn", "hit", "miss"]


@dataclass(frozen=True)
class Throw(Tagged):
    """Dice landed. Unless `plain`, they answer `request`, or else whatever is next."""

    dice: tuple[Die, ...]
    source: Source = "typed"
    who: int | None = None
    request: int | None = None
    plain: bool = False
    secret: bool = False

    def __post_init__(self) -> None:
        if not 1 <= len(self.dice) <= MOST_DICE:
            raise RuleError(f"A throw has 1 to {MOST_DICE} dice, not {len(self.dice)}.")

    @classmethod
    def of_counts(cls, counts: Mapping[str, int], source: Source = "typed") -> "Throw":
        check_pool(sum(from_json(Mapping[Name, Pool], counts, "counts").values()))
        return cls(tuple(Die(face) for face, n in counts.items() for _ in range(n)), source)

    @classmethod
    def of_marks(cls, marks: Iterable[str], source: Source = "typed") -> "Throw":
        return cls(tuple(Die(mark=mark) for mark in marks), source)


@dataclass(frozen=True)
class Correct(Tagged):
    """A die really shows this. `die` counts from 0 in the order of the throw."""

    throw: int
    die: Pool
    face: Label = ""
    mark: Label = ""


@dataclass(frozen=True)
class Discard(Tagged):
    """It was not a die, or it was cocked and is to be thrown again."""

    throw: int
    die: Pool
    cocked: bool = False


@dataclass(frozen=True)
class AddDie(Tagged):
    throw: int
    face: Label = ""
    mark: Label = ""


@dataclass(frozen=True)
class Confirm(Tagged):
    """One doubtful die, or all of them, was read rightly."""

    throw: int
    die: Pool | None = None


@dataclass(frozen=True)
class Attach(Tagged):
    """Give a throw that has landed to a waiting request, or to none."""

    throw: int
    request: int | None = None


@dataclass(frozen=True)
class Accept(Tagged):
    """Count the dice seen although they are too few or too many."""

    request: int


@dataclass(frozen=True)
class Undo(Tagged):
    event: int | None = None


@dataclass(frozen=True)
class Ask(Tagged):
    """Queue a request: last, or `first`, or at once for a `throw` that has already landed."""

    request: Request
    throw: int | None = None
    secret: bool = False
    first: bool = False


@dataclass(frozen=True)
class Repeat(Tagged):
    request: int


@dataclass(frozen=True)
class Cancel(Tagged):
    request: int


@dataclass(frozen=True)
class Reorder(Tagged):
    request: int
    position: Pool


@dataclass(frozen=True)
class Choose(Tagged):
    """Answer a prompt's question. `dice` count from 0 in the prompt's `showing`."""

    request: int
    option: Option
    dice: Annotated[tuple[Pool, ...], Within(0, MOST_DICE)] = ()
    to: Label = ""


@dataclass(frozen=True)
class SpendXp(Tagged):
    """Throw one more die for a stones check, even one that has had its verdict."""

    request: int
    who: int


@dataclass(frozen=True)
class AddSheet(Tagged):
    sheet: Sheet


@dataclass(frozen=True)
class EditSheet(Tagged):
    who: int
    changes: Mapping[str, Any]


@dataclass(frozen=True)
class CopySheet(Tagged):
    who: int


@dataclass(frozen=True)
class RemoveSheet(Tagged):
    who: int


@dataclass(frozen=True)
class Adjust(Tagged):
    """Healing, a trap or an award. Unlike an edit, it stays right when the past is corrected."""

    who: int
    counter: Counter
    by: Annotated[int, Within(-MOST_POINTS, MOST_POINTS)]


@dataclass(frozen=True)
class Rest(Tagged):
    """Magic dice come back to one wizard, or to all."""

    who: int | None = None


@dataclass(frozen=True)
class BuySkill(Tagged):
    who: int
    skill: Name


@dataclass(frozen=True)
class BuyDie(Tagged):
    who: int
    die: Annotated[str, Within(1, 1)]


@dataclass(frozen=True)
class ChangeSettings(Tagged):
    changes: Mapping[str, Any]


@dataclass(frozen=True)
class SetSpellbook(Tagged):
    text: str


@dataclass(frozen=True)
class Dismiss(Tagged):
    """The game master has seen the flags raised about `event`."""

    event: int


Correction = Correct | Discard | AddDie | Confirm
QueueEvent = Throw | Accept | Ask | Cancel | Reorder | Choose | SpendXp
SheetEvent = AddSheet | EditSheet | CopySheet | RemoveSheet | Adjust | Rest | BuySkill | BuyDie
TableEvent = ChangeSettings | SetSpellbook | Dismiss
Event = Correction | QueueEvent | SheetEvent | TableEvent | Attach | Repeat | Undo
