"""What magic keeps on the table, and in the terms of a cast."""

from dataclasses import dataclass, field, replace
from typing import Self

from rules.effects import Change
from rules.magic.books import School
from rules.magic.spellbook import Spellbook, built_in_text
from rules.magic.spells import Spell
from rules.table.engine.pending import Terms
from rules.table.engine.state import BaseTable
from rules.table.hero.sheet import HeroSheet


@dataclass(frozen=True)
class HeroTable(BaseTable):
    spellbook: Spellbook = field(default_factory=Spellbook)

    def school_of(self, sheet: HeroSheet) -> School | None:
        return self.spellbook.school(sheet.school) if sheet.school else None

    def knows(self, sheet: HeroSheet, spell: Spell) -> bool:
        """A variant is known with its spell."""
        school = self.school_of(sheet)
        known = {each.casefold() for each in (*sheet.spells, *(school.spells if school else ()))}
        names = (spell.name, self.spellbook.family(spell))
        return not known or any(name.casefold() in known for name in names)

    def is_open_school(self, name: str) -> bool:
        """Whether the players know of it."""
        school = self.spellbook.school(name)
        heroes = (s for s in self.sheets if isinstance(s, HeroSheet) and not s.monster)
        return bool(school and (not school.secret or school in map(self.school_of, heroes)))

    def carried_over(self) -> Self:
        """The table's own spells go over this release's built-in ones."""
        book = replace(self.spellbook, base=built_in_text())
        return replace(super().carried_over(), spellbook=book)


@dataclass(frozen=True)
class HeroTerms(Terms):
    """`doom_effects` are the `dooms` in full, if any is more than words."""

    spell: Spell | None = None
    mishap: str = ""
    dooms: tuple[str, ...] = ()
    mishaps: tuple[Change, ...] = ()
    doom_effects: tuple[Change, ...] = ()
    asks_who_is_near: bool = False
