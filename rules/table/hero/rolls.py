"""Rolls of numbered dice, and a total as damage or healing. They serve the sheets of any game."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count, takewhile

from rules.effects import Change
from rules.faces import Die
from rules.limits import Label, RuleError
from rules.notation import Shapes, numbers_thrown
from rules.numbered import numbers_in, total_of
from rules.outcome import Outcome
from rules.rolls import Need, Notation, judge_roll, need_words, read_notation
from rules.sentences import say, signed
from rules.table.engine.draft import Draft
from rules.table.engine.events import Ask, BaseEvent
from rules.table.engine.queue import ask
from rules.table.engine.records import (
    NO_SUCH_THROW,
    Record,
    Result,
    ThrowRecord,
    dice_owed,
    joined_to,
    result_with,
)
from rules.table.engine.requests import BaseRequest, BaseSide
from rules.table.engine.state import find_sheet
from rules.table.hero.effects import Someone, numbers_step
from rules.table.hero.side import HeroPlay
from rules.table.hero.using import Apply


@dataclass(frozen=True)
class Roll(BaseRequest):
    """A roll of numbered dice.

    Its total must be at least `need`, or with `at_most` no more than that. With `software`, the
    computer throws it as soon as it is asked.
    """

    notation: Notation
    side: BaseSide = field(default_factory=BaseSide)
    need: Need | None = None
    at_most: bool = False
    name: Label = ""
    software: bool = False

    def __post_init__(self) -> None:
        read_notation(self.notation)

    def parties(self, terms: object) -> tuple[()]:
        """The fallen roll too, such as to stay alive."""
        return ()


@dataclass(frozen=True)
class UseTotal(BaseEvent):
    """Harms or heals `who` by a throw's total. If the throw is fixed, the amount changes too."""

    throw: int
    who: int
    heal: bool = False


def roll(play: HeroPlay, request: Roll) -> Outcome:
    dice, who = read_notation(request.notation), request.side.who
    sheet = None if who is None else find_sheet(play.terms.sheets, who)
    name, need = request.side.name or (sheet.name if sheet else "Player"), request.need
    needs = f", {need_words(need, request.at_most)}" if need is not None else ""
    play.title = f"{request.name and request.name + ': '}{name} rolls {dice}{needs}"
    play.public_title, keys = f"{name} rolls", (f"roll:{n}" for n in count())
    simple = str(dice) == f"d{dice.lots[0].sides}"
    why = f"for {request.name or ('a roll' if simple else dice)}{needs}"
    play.forecast = lambda: (replace(dice.odds(need, request.at_most), spread_tells=(who,)),)

    def throw(shapes: Shapes) -> tuple[Die, ...]:
        if play.used:
            # The odds of the whole roll no longer hold.
            play.forecast = tuple
        step = numbers_step(next(keys), Someone(name, sheet), shapes, why)
        return play.throw(replace(step, public_why="for a roll"))

    numbers = numbers_thrown(dice.lots, throw)
    total = dice.total(numbers)
    result = "rolled" if need is None else judge_roll(total, need, request.at_most)[0]
    ending = {"rolled": "", "success": ", and succeeds", "failure": ", and fails"}[result]
    words = say(result, "{name} rolls {total}" + ending, name=name, total=signed(total))
    return Outcome.of(
        result, words, working=() if simple else [dice.working(numbers)], amount=total
    )


def total_thrown(throw: int, history: Callable[[], Iterator[Record]]) -> tuple[int, bool]:
    """The total of its roll, or else of its own numbers, and whether that is secret."""
    record = next((r for r in history() if isinstance(r, ThrowRecord) and r.id == throw), None)
    if record is None:
        raise RuleError(NO_SUCH_THROW)
    result = result_with(throw, history())
    if result and isinstance(result.request, Roll):
        return result.outcome.amount, result.secret
    parts = [*joined_to(record.joins, history()), record]
    dice = [die for part in parts for die in part.dice]
    if not numbers_in(dice):
        raise RuleError("That throw has no numbers to add up.")
    unsettled = dice_owed(parts) if record.request is None else not result
    if unsettled or not all(part.sure for part in parts):
        raise RuleError("That throw has no total yet: a die is in doubt, or still to be thrown.")
    return total_of(dice), record.secret


def use_total(draft: Draft, event: UseTotal) -> None:
    (total, secret), sheet = total_thrown(event.throw, draft.history), draft.table.sheet(event.who)
    points = str(max(0, total))
    effect = Change(heal=points) if event.heal else Change(harm=points)
    name = f"{points} {'healing' if event.heal else 'damage'}"
    applied = Apply((event.who,), effect, name, total_of=event.throw)
    since = takewhile(lambda r: isinstance(r, Result) or r.id != event.throw, draft.history())
    if any(isinstance(each, Result) and each.request == applied for each in since):
        raise RuleError(f"{sheet.name} has had that {name} already.")
    ask(draft, Ask(applied, secret=secret, first=True))
