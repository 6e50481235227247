"""A school's small magic, which needs no dice."""

from dataclasses import dataclass

from rules.limits import SheetError
from rules.magic.books import CantripText
from rules.outcome import Outcome
from rules.sentences import quote
from rules.table.engine.requests import BaseRequest, BaseSide
from rules.table.engine.state import find_sheet
from rules.table.hero.sheet import HeroSheet
from rules.table.hero.side import HeroPlay
from rules.table.hero.table import HeroTable


@dataclass(frozen=True)
class Cantrip(BaseRequest):
    """The sheet `who` casts the cantrip of its school that has this `text`."""

    who: int
    text: CantripText

    @property
    def takes_turn(self) -> bool:
        return True

    @property
    def sides(self) -> tuple[BaseSide, ...]:
        return (BaseSide(self.who),)

    def check(self, table: HeroTable) -> None:
        sheet = HeroSheet.required(table.sheet(self.who))
        school = table.school_of(sheet)
        if not (school and self.text in school.cantrips):
            raise SheetError(f"{sheet.name} has no such cantrip. Open Cast again.", sheet.id)


def cantrip(play: HeroPlay, request: Cantrip) -> Outcome:
    play.title = f"{find_sheet(play.terms.sheets, request.who).name} casts a cantrip"
    return Outcome.of("cast", quote("described", request.text), dice_only=True)
