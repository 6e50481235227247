"""What the table is waiting for: who throws next, how many dice, why, and at what odds."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from rules.codec import as_json, from_json
from rules.faces import Die
from rules.odds import Odds
from rules.outcome import Outcome, counted
from rules.table.engine.events import Option
from rules.table.engine.play import Hold, Marks, Play, Step, Waiting
from rules.table.engine.state import Pending, Table
from rules.table.requests import Request
from rules.table.scripts import run_script

_NO_STEP = Step("", None, "", 0, "")
_NEEDED = {
    "faces": "a skull, shield or special",
    "pips": "a number from 1 to 6",
    "stones": "one of the three abilities",
}


@dataclass(frozen=True)
class Progress:
    """How far a request has got. While a die is doubtful, its `outcome` is only a guess."""

    play: Play
    state: Literal[Hold, "doubtful", "ready"]
    step: Step = _NO_STEP
    seen: int = 0
    outcome: Outcome | None = None

    @property
    def doubtful(self) -> tuple[int, ...]:
        return _doubtful(self.play)


def progress(pending: Pending) -> Progress:
    play = Play(pending)
    try:
        outcome = run_script(play)
    except Waiting as waiting:
        return Progress(play, waiting.hold, waiting.step, waiting.seen)
    return Progress(play, "doubtful" if _doubtful(play) else "ready", outcome=outcome)


@dataclass(frozen=True)
class Prompt:
    """A request as the players see it. `dice` are needed for this step and `seen` have landed.

    When the question is whether to throw dice again, `dice` is the most that may be picked.
    """

    request: int
    title: str
    state: Literal[Hold, "doubtful", "ready"]
    who: int | None
    name: str
    dice: int
    seen: int
    why: str
    secret: bool
    throws: tuple[int, ...]
    doubtful: tuple[int, ...]
    options: tuple[Option, ...]
    showing: tuple[Die, ...]
    marks: Marks
    letters: str
    _forecast: Callable[[], tuple[Odds, ...]] = field(compare=False, repr=False)

    @cached_property
    def odds(self) -> tuple[Odds, ...]:
        """Given the steps that are complete."""
        return self._forecast()

    @property
    def words(self) -> str:
        needed = _NEEDED[self.marks]
        saw = f"Saw {self.seen} of {self.dice} for {self.name}"
        if self.state == "throw" and not self.seen:
            return f"{self.name} throws {counted(self.dice, 'die', 'dice')} {self.why}."
        return {
            "throw": f"{saw}: throw {self.dice - self.seen} more, or accept.",
            "too-many": f"{saw}: discard {self.seen - self.dice}, accept, or take it back.",
            "unfit": f"{self.name}'s dice must each show {needed}: fix them, or take it back.",
            "choose": f"{self.name}: {self.why}",
            "doubtful": "The verdict waits on a doubtful die: confirm or correct it.",
            "ready": "No dice are needed.",
        }[self.state]


def prompts(table: Table) -> tuple[Prompt, ...]:
    """One for each request in the queue, secret ones included."""
    return tuple(prompt_for(pending) for pending in table.queue)


def next_pending(table: Table, secret: bool = False) -> Pending | None:
    for pending in table.queue:
        if pending.secret == secret and progress(pending).state != "doubtful":
            return pending
    return None


def next_prompt(table: Table, secret: bool = False) -> Prompt | None:
    """What the next throw is for. A request that only waits to be confirmed lets others by."""
    pending = next_pending(table, secret)
    return prompt_for(pending) if pending else None


def preview(table: Table, request: Request) -> Prompt:
    """The first prompt that `request` would give, with its odds."""
    request = from_json(Request, as_json(request), "request")
    return prompt_for(Pending(0, request, table.terms_for(request)))


def prompt_for(pending: Pending) -> Prompt:
    reached = progress(pending)
    step = reached.step
    return Prompt(
        request=pending.id,
        title=reached.play.title,
        state=reached.state,
        who=step.who,
        name=step.name,
        dice=step.dice,
        seen=reached.seen,
        why=step.why,
        secret=pending.secret,
        throws=tuple(each.id for each in pending.throws),
        doubtful=reached.doubtful,
        options=step.options,
        showing=step.showing,
        marks=step.marks,
        letters=step.letters,
        _forecast=reached.play.forecast,
    )


def _doubtful(play: Play) -> tuple[int, ...]:
    return tuple(t.id for t in play.used if any(die.status == "doubtful" for die in t.dice))
