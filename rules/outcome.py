"""A verdict that explains itself."""

from dataclasses import dataclass
from typing import Literal

Counter = Literal["wounds", "hits", "magic_spent", "dooms", "units", "damage", "xp"]


@dataclass(frozen=True)
class Effect:
    """A change to the sheet `who`: a counter moves `by` so much, or a `condition` is gained."""

    who: int
    what: Literal[Counter, "condition", "death"]
    by: int = 0
    condition: str = ""


@dataclass(frozen=True)
class Outcome:
    """`result` is the name that the odds use, and `amount` the margin or damage."""

    result: str
    verdict: str
    working: tuple[str, ...] = ()
    amount: int = 0
    notes: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def signed(number: int) -> str:
    return str(number).replace("-", "−")
