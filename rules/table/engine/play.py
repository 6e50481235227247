"""Running a request from its start over the answers so far.

Each kind of request has a script that reads as if its dice were already there. When it asks for
dice that are not, `Waiting` stops it, and says what the table needs next.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Generic, Literal, TypeVar, cast

from rules.faces import Die
from rules.odds import Odds
from rules.table.engine.pending import Choice, Landed, Pending
from rules.table.engine.sheets import BaseSettings
from rules.table.engine.state import BaseTable
from rules.table.engine.steps import Step

S = TypeVar("S", bound=BaseSettings)
Hold = Literal["throw", "too-many", "unfit", "choose"]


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
        self.forecast: Callable[[], Iterable[Odds]] = tuple
        self.used: list[Landed] = []
        self.pair: tuple[Step, Step] | None = None
        self.skipped: list[Step] = []
        self.objections: list[Callable[[BaseTable], str]] = []

    def together(self, first: Step, second: Step) -> None:
        """Lets the dice of two steps land in one throw."""
        if not (self.settings.monsters_roll and (first.monster or second.monster)):
            self.pair = first, second

    def throw(self, step: Step) -> tuple[Die, ...]:
        self.used += self.pending.landed(step.key)
        return self._dice(step)

    def skips(self, step: Step, foregone: Callable[[], bool]) -> bool:
        """Whether to go without the step's dice, since the outcome is `foregone`.

        A doubtful die may yet make them matter.
        """
        if not self.settings.quick_verdicts or self.peek(step) is not None:
            return False
        doubted = any(die.in_doubt for each in self.pending.throws for die in each.dice)
        if doubted or not foregone():
            return False
        self.used += self.pending.landed(step.key)
        self.skipped.append(step)
        return True

    def lacking(self, step: Step) -> int:
        """How many more dice the step needs."""
        try:
            self._dice(step)
        except Waiting as waiting:
            return max(0, waiting.step.dice - waiting.seen)
        return 0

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

    def _dice(self, step: Step) -> tuple[Die, ...]:
        if step.key in self.pending.expected:
            step = replace(step, dice=self.pending.expected[step.key])
        seen = [die for die in self.pending.dice_at(step.key) if die.counts]
        dice = tuple(filter(None, map(step.fit, seen)))
        lacking = len(step.shapes_beyond(dice))
        # Too many of one shape, where another is lacking, is not put right by throwing more.
        if len(dice) < len(seen) or (lacking and len(dice) + lacking > len(step.shapes)):
            raise Waiting(step, "unfit", len(seen))
        if len(dice) != step.dice and step.key not in self.pending.accepted:
            raise Waiting(step, "throw" if len(dice) < step.dice else "too-many", len(dice))
        return dice
