"""A request that waits in the queue. Field names are the stored format."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.faces import Die
from rules.table.engine.events import OptionName
from rules.table.engine.requests import BaseRequest
from rules.table.engine.sheets import BaseSettings, BaseSheet


@dataclass(frozen=True)
class Landed:
    """A throw, or one side's share of it, given to one step of a request."""

    id: int
    step: str
    dice: tuple[Die, ...]
    secret: bool = False
    hides_follow_ups: bool = False


@dataclass(frozen=True)
class Choice:
    id: int
    step: str
    option: OptionName
    dice: tuple[int, ...] = ()
    to: Die | None = None
    ticked: tuple[BaseSheet, ...] = ()


@dataclass(frozen=True)
class Terms:
    """What a request is settled by. They follow the table until its first dice land."""

    settings: BaseSettings
    sheets: tuple[BaseSheet, ...]
    version: int = field(default=1, kw_only=True)


@dataclass(frozen=True)
class Pending:
    """A request in the queue, with the answers that it has had so far.

    `accepted` steps take any number of dice, and those in `expected` another than the script says.
    `round` is that of the fight in which its first dice landed. After a correction it may have been
    `overdue` since an earlier move, before which its answers then go. A game that keeps more on a
    request does so in a subclass.
    """

    id: int
    request: BaseRequest
    terms: Terms
    secret: bool = False
    throws: tuple[Landed, ...] = ()
    accepted: tuple[str, ...] = ()
    choices: tuple[Choice, ...] = ()
    expected: Mapping[str, int] = field(default_factory=dict, kw_only=True)
    round: int = field(default=0, kw_only=True)
    overdue: int = field(default=0, kw_only=True)

    @property
    def fixed(self) -> bool:
        """Whether it has stopped following the table."""
        return bool(self.throws or self.overdue)

    def landed(self, step: str) -> list[Landed]:
        return [each for each in self.throws if each.step == step]

    def dice_at(self, step: str) -> list[Die]:
        return [die for each in self.landed(step) for die in each.dice]

    @property
    def event_ids(self) -> tuple[int, ...]:
        return (abs(self.id), *(t.id for t in self.throws), *(c.id for c in self.choices))
