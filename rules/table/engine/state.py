"""The table at one moment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Self

from rules.faces import Die
from rules.limits import Label, Name, RuleError, Text
from rules.numbered import NUMBER, number_words, shape_of, total_of
from rules.sentences import Phrase
from rules.table.engine.dice import dice_words, face_names, faces_told, partial_words, read_die
from rules.table.engine.fight import Fight
from rules.table.engine.games import Games
from rules.table.engine.pending import Pending, Terms
from rules.table.engine.records import count_faces
from rules.table.engine.requests import BaseRequest
from rules.table.engine.sheets import VERSION, BaseSettings, BaseSheet

NO_SUCH_SHEET = "That character is not at this table."


@dataclass(frozen=True)
class Flag:
    """Something about `event` for the game master to look at."""

    event: int
    text: str


@dataclass(frozen=True)
class Room:
    """One that has a `note` for the game master. Any other is only a name on its monsters."""

    name: Name
    note: Text
    revealed: bool = False


@dataclass(frozen=True)
class BaseTable:
    """A subclass names its `games`, and holds anything more that they keep, such as a spellbook."""

    games: ClassVar[Games]

    settings: BaseSettings
    sheets: tuple[BaseSheet, ...] = ()
    queue: tuple[Pending, ...] = ()
    flags: tuple[Flag, ...] = ()
    fight: Fight | None = field(default=None, kw_only=True)
    bestiary: tuple[BaseSheet, ...] = field(default=(), kw_only=True)
    rooms: tuple[Room, ...] = field(default=(), kw_only=True)
    wandering: Label = field(default="", kw_only=True)

    def sheet(self, who: int) -> BaseSheet:
        return find_sheet(self.sheets, who)

    def in_play(self, sheet: BaseSheet) -> bool:
        """Whether it is for the game that the table is playing. Any other is set aside."""
        return True

    @property
    def usual_order(self) -> str:
        """The stat that fights go by, or "" for as seated."""
        return ""

    def can_fight(self, who: int | None) -> bool:
        """Whether that sheet is here, in sight and on its feet."""
        sheet = next((each for each in self.sheets if each.id == who), None)
        here = sheet and self.in_play(sheet) and not sheet.hidden
        return bool(sheet and here and not sheet.health(self.settings).fallen)

    def has_fallen(self, who: int | None) -> bool:
        return any(s.id == who and s.health(self.settings).fallen for s in self.sheets)

    def hides(self, request: BaseRequest) -> bool:
        """Whether it names a hidden monster or a secret condition, and so must be secret."""
        return any(map(request.tells_a_secret_of, self.sheets))

    def pending(self, request: int) -> Pending:
        for each in self.queue:
            if each.id == request:
                return each
        raise RuleError("That request is not waiting: it was settled, cancelled or undone.")

    def terms_for(self, request: BaseRequest) -> Terms:
        sheets = tuple(self.sheet(who) for who in request.sheets)
        return self.games.terms(
            self.settings, sheets, version=self.settings.version, **request.own_terms(self)
        )

    def new_pending(self, id: int, request: BaseRequest, secret: bool = False) -> Pending:
        secret = secret or self.hides(request)
        return self.games.pending(id, request, self.terms_for(request), secret)

    @cached_property
    def face_names(self) -> Mapping[str, str]:
        """The table's word for each face."""
        return face_names(self.games.dice, self.settings)

    def read_die(self, die: Die, lenient: bool = False) -> Die:
        return read_die(die, self.games.dice, self.settings, lenient)

    def dice_words(self, dice: Sequence[Die], total: bool = False) -> Phrase:
        if any(die.face == NUMBER and die.counts for die in dice):
            symbols = [die for die in dice if die.counts and not shape_of(die)]
            faces = [self.dice_words(symbols)] if symbols else []
            return Phrase.joined(", ", [*faces, number_words(dice)])
        if total:
            return Phrase(*[f"Move {total_of(dice)}"] * 2)
        counts = count_faces(dice)
        if told := faces_told(dice):
            return partial_words(counts, told, self.face_names)
        return dice_words(counts, self.games.dice, self.settings)

    def by_version(self, version: int) -> Self:
        """As the events of that version see it."""
        if version == self.settings.version:
            return self
        return replace(self, settings=replace(self.settings, version=version))

    def carried_over(self) -> Self:
        """What the next evening opens with. All that waits goes on waiting."""
        queue = tuple(replace(each, overdue=0) for each in self.queue)
        return replace(self.by_version(VERSION), queue=queue)


def find_sheet(sheets: tuple[BaseSheet, ...], who: int) -> BaseSheet:
    for sheet in sheets:
        if sheet.id == who:
            return sheet
    raise RuleError(NO_SUCH_SHEET)
