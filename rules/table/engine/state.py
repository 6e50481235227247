"""The table at one moment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

from rules.faces import Die
from rules.limits import RuleError
from rules.sentences import Phrase
from rules.table.engine.dice import (
    dice_words,
    face_names,
    faces_told,
    partial_words,
    read_die,
    total_of,
)
from rules.table.engine.games import Games
from rules.table.engine.pending import Pending, Terms
from rules.table.engine.records import count_faces
from rules.table.engine.requests import BaseRequest
from rules.table.engine.sheets import BaseSettings, BaseSheet


@dataclass(frozen=True)
class Flag:
    """Something about `event` for the game master to look at."""

    event: int
    text: str


@dataclass(frozen=True)
class BaseTable:
    """A subclass names its `games`, and holds anything more that they keep, such as a spellbook."""

    games: ClassVar[Games]

    settings: BaseSettings
    sheets: tuple[BaseSheet, ...] = ()
    queue: tuple[Pending, ...] = ()
    flags: tuple[Flag, ...] = ()

    def sheet(self, who: int) -> BaseSheet:
        return find_sheet(self.sheets, who)

    def pending(self, request: int) -> Pending:
        for each in self.queue:
            if each.id == request:
                return each
        raise RuleError(f"Request {request} is not waiting: it was settled, cancelled or undone.")

    def terms_for(self, request: BaseRequest) -> Terms:
        sheets = tuple(self.sheet(who) for who in request.sheets)
        return self.games.terms(self.settings, sheets, **request.own_terms(self))

    def new_pending(self, id: int, request: BaseRequest, secret: bool = False) -> Pending:
        return self.games.pending(id, request, self.terms_for(request), secret)

    @cached_property
    def face_names(self) -> Mapping[str, str]:
        """The table's word for each face."""
        return face_names(self.games.dice, self.settings)

    def read_die(self, die: Die, lenient: bool = False) -> Die:
        return read_die(die, self.games.dice, self.settings, lenient)

    def dice_words(self, dice: Sequence[Die], total: bool = False) -> Phrase:
        if total:
            return Phrase(*[f"Move {total_of(dice)}"] * 2)
        counts = count_faces(dice)
        if told := faces_told(dice):
            return partial_words(counts, told, self.face_names)
        return dice_words(counts, self.games.dice, self.settings)

    def carried_over(self) -> Self:
        """What the next evening opens with."""
        return replace(self, queue=(), flags=())


def find_sheet(sheets: tuple[BaseSheet, ...], who: int) -> BaseSheet:
    for sheet in sheets:
        if sheet.id == who:
            return sheet
    raise RuleError(f"There is no sheet {who} at this table.")
