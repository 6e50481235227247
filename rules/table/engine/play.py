"""Running a request from its start over the answers so far.

Each kind of request has a script that reads as if its dice were already there. When it asks for
dice that are not, `Waiting` stops it, and says what the table needs next.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from rules.faces import PIP_FACES, SYMBOLS, Die
from rules.odds import Odds
from rules.stones import ABILITIES
from rules.table.engine.events import Option
from rules.table.engine.state import Choice, Landed, Pending

Marks = Literal["faces", "pips", "stones"]
Hold = Literal["throw", "too-many", "unfit", "choose"]


@dataclass(frozen=True)
class Step:
    """Who throws how many dice and why or, if it has `options`, who decides what."""

    key: str
    who: int | None
    name: str
    dice: int
    why: str
    marks: Marks = "faces"
    letters: str = ""
    options: tuple[Option, ...] = ()
    showing: tuple[Die, ...] = ()


class Waiting(Exception):
    def __init__(self, step: Step, hold: Hold, seen: int = 0) -> None:
        self.step, self.hold, self.seen = step, hold, seen


class Play:
    """One run of a script, which sets `title` and `forecast` before it asks for any dice."""

    def __init__(self, pending: Pending) -> None:
        self.pending = pending
        self.terms = pending.terms
        self.settings = pending.terms.settings
        self.title = ""
        self.forecast: Callable[[], tuple[Odds, ...]] = tuple
        self.used: list[Landed] = []
        self.magic_drawn = 0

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
        dice = tuple(die for each in self._landed(step) for die in each.dice if die.counts)
        if not all(_fits(die, step.marks) for die in dice):
            raise Waiting(step, "unfit", len(dice))
        if len(dice) != step.dice and step.key not in self.pending.accepted:
            raise Waiting(step, "throw" if len(dice) < step.dice else "too-many", len(dice))
        if step.marks == "pips":
            return tuple(replace(die, face=PIP_FACES[die.mark]) for die in dice)
        return dice


def _fits(die: Die, marks: Marks) -> bool:
    if marks == "pips":
        return die.mark in PIP_FACES
    return die.face in (ABILITIES if marks == "stones" else SYMBOLS)
