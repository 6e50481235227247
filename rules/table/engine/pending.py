"""A request that waits in the queue. Field names are the stored format."""

from dataclasses import dataclass

from rules.faces import Die
from rules.table.engine.events import OptionName
from rules.table.engine.requests import BaseRequest
from rules.table.engine.sheets import BaseSettings, BaseSheet


@dataclass(frozen=True)
class Landed:
    """A throw given to one step of a request."""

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


@dataclass(frozen=True)
class Terms:
    """What a request is settled by. They follow the table until its first dice land."""

    settings: BaseSettings
    sheets: tuple[BaseSheet, ...]


@dataclass(frozen=True)
class Pending:
    """A request in the queue, with the answers that it has had so far.

    A game that keeps more on a request does so in a subclass.
    """

    id: int
    request: BaseRequest
    terms: Terms
    secret: bool = False
    throws: tuple[Landed, ...] = ()
    accepted: tuple[str, ...] = ()
    choices: tuple[Choice, ...] = ()

    @property
    def event_ids(self) -> tuple[int, ...]:
        return (abs(self.id), *(t.id for t in self.throws), *(c.id for c in self.choices))
