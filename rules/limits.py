"""The rules' errors, and the bounds on what the rules take in."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated

MOST_DICE = 100
MOST_POINTS = 9999
MOST_GOLD = 999_999


class RuleError(ValueError):
    """Something the rules refuse. The message is a sentence for the people at the table."""


class SheetError(RuleError):
    """A refusal that tells what is on `sheet`, and so is only for those who may see that."""

    def __init__(self, message: str, sheet: int | None) -> None:
        super().__init__(message)
        self.sheet = sheet


@dataclass(frozen=True)
class Within:
    """Bounds on a number, or on the length of a text or list. `rules.codec` enforces them."""

    low: int
    high: int


@dataclass(frozen=True, eq=False)
class OneOf:
    """The words that a text may be, where they are the names in a list."""

    words: Collection[str]


Name = Annotated[str, Within(1, 60)]
Label = Annotated[str, Within(0, 60)]
Text = Annotated[str, Within(0, 1000)]
Pool = Annotated[int, Within(0, MOST_DICE)]
Modifier = Annotated[int, Within(-MOST_DICE, MOST_DICE)]
Points = Annotated[int, Within(0, MOST_POINTS)]


@contextmanager
def blaming(place: str, joint: str = ": ") -> Iterator[None]:
    """Names where a refusal comes from."""
    try:
        yield
    except RuleError as error:
        raise RuleError(f"{place}{joint}{error}") from None


def check_pool(dice: int) -> int:
    if not 0 <= dice <= MOST_DICE:
        raise RuleError(f"A pool holds 0 to {MOST_DICE} dice, not {dice}.")
    return dice
