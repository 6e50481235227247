"""What the table is waiting for: who throws next, how many dice, why, and at what odds."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, Literal

from rules.codec import as_json
from rules.faces import Die
from rules.limits import RuleError
from rules.numbered import shape_words
from rules.odds import Odds
from rules.outcome import Outcome
from rules.sentences import counted
from rules.table.engine.conditions import taking_the_turn
from rules.table.engine.dice import DiceKind
from rules.table.engine.pending import Pending
from rules.table.engine.play import Hold, Play, Waiting
from rules.table.engine.requests import BaseRequest
from rules.table.engine.state import BaseTable
from rules.table.engine.steps import Step

_NO_DICE = DiceKind("faces", "", lambda _: None, lambda *_: (), {})
_NO_STEP = Step("", None, "", 0, "", _NO_DICE)


@dataclass(frozen=True)
class Progress:
    """How far a request has got. While a die is doubtful, its `outcome` is only a guess."""

    play: Play[Any]
    state: Literal[Hold, "doubtful", "ready"]
    step: Step = _NO_STEP
    seen: int = 0
    outcome: Outcome | None = None

    @property
    def doubtful(self) -> tuple[int, ...]:
        return _doubtful(self.play)

    @property
    def shared_by(self) -> tuple[Step, Step] | None:
        """The two steps that the next throw may answer at once."""
        pair = self.play.pair
        if self.state != "throw" or not pair or not all(map(self.play.lacking, pair)):
            return None
        return pair if self.step.key in (each.key for each in pair) else None

    @property
    def shapes(self) -> tuple[str, ...]:
        """Of the dice that are still to be thrown, if the step names them."""
        step = self.step
        if self.state != "throw" or not step.shapes:
            return ()
        landed = (die for die in self.play.pending.dice_at(step.key) if die.counts)
        return (step.shapes_beyond(landed) + step.shapes * step.dice)[: step.dice - self.seen]

    @property
    def token(self) -> str:
        """It changes with each answer, so an answer that names it cannot be taken twice."""
        return f"{self.step.key}/{self.seen}"

    def no_dice_wanted(self) -> RuleError:
        """Anyone may be refused, so it tells nothing of a sheet."""
        title = self.play.public_title or self.play.title
        return RuleError(f"No dice are wanted now for “{title}”.")


def progress(table: BaseTable, pending: Pending) -> Progress:
    play: Play[Any] = Play(pending)
    try:
        outcome = table.games.scripts[type(pending.request)](play, pending.request)
    except Waiting as stop:
        return Progress(play, stop.hold, stop.step, stop.seen)
    return Progress(play, "doubtful" if _doubtful(play) else "ready", outcome=outcome)


@dataclass(frozen=True)
class Prompt:
    """A request as the players see it. `dice` are needed for this step and `seen` have landed.

    When the question is whether to throw dice again, `dice` is the most that may be picked.
    `step` is for an answer to name. `faces` are those that matter, if not all do. `shapes` are
    those of the numbered dice that are still to be thrown.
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
    options: tuple[str, ...]
    showing: tuple[Die, ...]
    marks: str
    letters: str
    step: str = field(default="", kw_only=True)
    faces: tuple[str, ...] = field(default=(), kw_only=True)
    shapes: tuple[str, ...] = field(default=(), kw_only=True)
    _forecast: Callable[[], Iterable[Odds]] = field(compare=False, repr=False)
    _needed: str = field(default="", compare=False, repr=False)

    @cached_property
    def odds(self) -> tuple[Odds, ...]:
        """Given the steps that are complete."""
        return tuple(self._forecast())

    def first_odds(self, most: int) -> tuple[Odds, ...]:
        """Without working out the rest."""
        return tuple(islice(self._forecast(), most))

    @property
    def wanted(self) -> str:
        """The dice still to be thrown, such as "3 dice" or "a d20"."""
        if self.shapes:
            return shape_words(self.shapes)
        return counted(self.dice - self.seen, "die", "dice")

    @property
    def words(self) -> str:
        more = self.wanted if self.shapes else f"{self.dice - self.seen} more"
        saw = f"Saw {self.seen} of {self.dice} for {self.name}"
        too_many = f"discard {self.seen - self.dice}, accept, or take it back."
        if self.state == "throw" and not self.seen:
            return f"{self.name} throws {self.wanted} {self.why}."
        return {
            "throw": f"{saw}: throw {more}, or accept.",
            "too-many": f"{saw}: {self.why if self.options else too_many}",
            "unfit": f"{self.name}'s dice must {self._needed}: fix them, or take it back.",
            "choose": f"{self.name}: {self.why}",
            "doubtful": "The verdict waits on a doubtful die: confirm or correct it.",
            "ready": "No dice are needed.",
        }[self.state]


def prompts(table: BaseTable) -> tuple[Prompt, ...]:
    """One for each request that waits, secret ones included."""
    return tuple(prompt_for(progress(table, pending)) for pending in waiting(table))


def waiting(table: BaseTable) -> tuple[Pending, ...]:
    """The queue, and then any attack that the turn has ready."""
    ready = ready_attack(table)
    return (*table.queue, ready) if ready else table.queue


def answerable(table: BaseTable, request: int) -> Pending:
    ready = ready_attack(table) if table.fight and request == table.fight.ready_id else None
    return ready or table.pending(request)


def attack_of(table: BaseTable, who: int, target: int) -> BaseRequest:
    """The attack that `who` makes when nothing more is said."""
    sheet = table.sheet(who)
    if who == target:
        raise RuleError(f"{sheet.name} cannot attack {sheet.name}. Pick another target.")
    if not (make := table.games.of(sheet).attack):
        raise RuleError("This game has no attacks.")
    return make(table.settings, sheet, sheet.required(table.sheet(target)))


def ready_attack(table: BaseTable) -> Pending | None:
    """What dice are for when nothing else wants them. It joins the queue only as they land."""
    fight = table.fight
    target = fight.target_of(fight.turn) if fight else None
    if not (fight and target and table.can_fight(fight.turn) and table.can_fight(target)):
        return None
    if taking_the_turn(table.sheet(fight.turn)):
        return None
    acting = (each.request.actor for each in table.queue if each.request.takes_turn)
    if fight.turn in acting or next_queued(table):
        return None
    try:
        pending = table.new_pending(fight.ready_id, attack_of(table, fight.turn, target))
        return pending if progress(table, pending).state == "throw" else None
    except RuleError:
        return None


def next_pending(table: BaseTable, secret: bool = False) -> Pending | None:
    return next_queued(table, secret) or (None if secret else ready_attack(table))


def next_queued(table: BaseTable, secret: bool = False) -> Pending | None:
    for pending in table.queue:
        if pending.secret == secret and progress(table, pending).state != "doubtful":
            return pending
    return None


def next_prompt(table: BaseTable, secret: bool = False) -> Prompt | None:
    """What the next throw is for. A request that only waits to be confirmed lets others by."""
    pending = next_pending(table, secret)
    return prompt_for(progress(table, pending)) if pending else None


def preview(table: BaseTable, request: BaseRequest) -> Prompt:
    """The first prompt that `request` would give, with its odds."""
    request = table.games.read(BaseRequest, as_json(request), "request")
    return prompt_for(progress(table, table.new_pending(0, request)))


def prompt_for(reached: Progress) -> Prompt:
    pending, step = reached.play.pending, reached.step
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
        throws=tuple(dict.fromkeys(each.id for each in pending.throws)),
        doubtful=reached.doubtful,
        options=step.options,
        showing=step.showing,
        marks=step.kind.name,
        letters=step.letters,
        step=reached.token,
        faces=step.faces,
        shapes=reached.shapes,
        _forecast=reached.play.forecast,
        _needed=step.needed,
    )


def _doubtful(play: Play[Any]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(t.id for t in play.used if any(die.in_doubt for die in t.dice)))
