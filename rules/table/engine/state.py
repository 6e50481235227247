"""The table at one moment."""

from dataclasses import dataclass, field
from typing import TypeVar

from rules.faces import Die
from rules.limits import RuleError
from rules.magic.spellbook import Spellbook
from rules.magic.spells import Spell
from rules.table.engine.events import Option
from rules.table.requests import Cast, Request, sheets_in
from rules.table.settings import Settings
from rules.table.sheets import HeroSheet, Sheet, StonesSheet

S = TypeVar("S", HeroSheet, StonesSheet)


@dataclass(frozen=True)
class Landed:
    """A throw given to one step of a request."""

    id: int
    step: str
    dice: tuple[Die, ...]
    secret: bool = False


@dataclass(frozen=True)
class Choice:
    id: int
    step: str
    option: Option
    dice: tuple[int, ...] = ()
    to: Die | None = None


@dataclass(frozen=True)
class XpSpent:
    id: int
    who: int


@dataclass(frozen=True)
class Terms:
    """What a request is settled by. They follow the table until its first dice land."""

    settings: Settings
    sheets: tuple[Sheet, ...]
    spell: Spell | None = None
    mishap: str = ""
    dooms: tuple[str, ...] = ()


@dataclass(frozen=True)
class Pending:
    """A request in the queue, with the answers that it has had so far."""

    id: int
    request: Request
    terms: Terms
    secret: bool = False
    throws: tuple[Landed, ...] = ()
    accepted: tuple[str, ...] = ()
    choices: tuple[Choice, ...] = ()
    xp: tuple[XpSpent, ...] = ()


@dataclass(frozen=True)
class Flag:
    """Something about `event` for the game master to look at."""

    event: int
    text: str


@dataclass(frozen=True)
class Table:
    settings: Settings = field(default_factory=Settings)
    sheets: tuple[Sheet, ...] = ()
    queue: tuple[Pending, ...] = ()
    flags: tuple[Flag, ...] = ()
    spellbook: Spellbook = field(default_factory=Spellbook)

    def sheet(self, who: int) -> Sheet:
        return find_sheet(self.sheets, who)

    def pending(self, request: int) -> Pending:
        for each in self.queue:
            if each.id == request:
                return each
        raise RuleError(f"Request {request} is not waiting: it was settled, cancelled or undone.")

    def terms_for(self, request: Request) -> Terms:
        sheets = tuple(self.sheet(who) for who in sheets_in(request))
        if not isinstance(request, Cast):
            return Terms(self.settings, sheets)
        book = self.spellbook
        return Terms(self.settings, sheets, book.spell(request.spell), book.mishap, book.dooms)


def find_sheet(sheets: tuple[Sheet, ...], who: int) -> Sheet:
    for sheet in sheets:
        if sheet.id == who:
            return sheet
    raise RuleError(f"There is no sheet {who} at this table.")


def of_game(kind: type[S], sheet: Sheet) -> S:
    if not isinstance(sheet, kind):
        game = "hero-dice" if kind is HeroSheet else "stones"
        raise RuleError(f"This needs a {game} sheet, and {sheet.name}'s is for the other game.")
    return sheet
