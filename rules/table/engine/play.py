"""Running a request from its start over the answers so far.

Each kind of request has a script that reads as if its dice were already there. When it asks for
dice that are not, `Waiting` stops it, and says what the table needs next.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar, cast

from rules.faces import Die
from rules.odds import Odds
from rules.table.engine.dice import DiceKind
from rules.table.engine.pending import Choice, Landed, Pending
from rules.table.engine.sheets import BaseSettings
from rules.table.engine.state import BaseTable

S = TypeVar("S", bound=BaseSettings)
Hold = Literal["throw", "too-many", "unfit", "choose"]


@dataclass(frozen=True)
class Step:
    """Who throws how many dice and why or, if it has `options`, who decides what.

    Where `why` tells something of the sheet `who`, `public_why` says it without.
    """

    key: str
    who: int | None
    name: str
    dice: int
    why: str
    kind: DiceKind
    letters: str = ""
    options: tuple[str, ...] = ()
    showing: tuple[Die, ...] = ()
    public_why: str = ""


class Waiting(Exception):
    def __init__(self, step: Step, hold: Hold, seen: int = 0) -> None:
        self.step, self.hold, self.seen = step, hold, seen


class Play(Generic[S]):
    """One run of a script, which sets `title` and `forecast` before it asks for any dice.

    Where `title` tells something of the actor's sheet, `public_title` says it without. Each of its
    `objections` says why the table cannot afford the request, or gives "". They refuse a new
    request, and flag one that is settled all the same.
    """

    def __init__(self, pending: Pending) -> None:
        self.pending = pending
        self.terms = pending.terms
        self.settings = cast(S, pending.terms.settings)
        self.title = self.public_title = ""
        self.forecast: Callable[[], tuple[Odds, ...]] = tuple
        self.used: list[Landed] = []
        self.objections: list[Callable[[BaseTable], str]] = []

    def throw(self, step: Step) -> tuple[Die, ...]:
        self.used += self._landed(step)
        return self._dice(step)

    def peek(self, step: Step) -> tuple[Die, ...] | None:
        """The step's dice, if they are all there."""
        try:
            return self._dice(step)
        except Waiting:
            return None

    def choose(self, step: Step) -> Choice:
        for choice in self.pending.choices:
            if choice.step == step.key:
                return choice
        raise Waiting(step, "choose")

    def _landed(self, step: Step) -> list[Landed]:
        return [each for each in self.pending.throws if each.step == step.key]

    def _dice(self, step: Step) -> tuple[Die, ...]:
        seen = [die for each in self._landed(step) for die in each.dice if die.counts]
        dice = tuple(filter(None, map(step.kind.fit, seen)))
        if len(dice) < len(seen):
            raise Waiting(step, "unfit", len(seen))
        if len(dice) != step.dice and step.key not in self.pending.accepted:
            raise Waiting(step, "throw" if len(dice) < step.dice else "too-many", len(dice))
        return dice
