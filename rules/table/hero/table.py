"""What magic keeps on the table, and in the terms of a cast."""

from dataclasses import dataclass, field, replace
from typing import Self

from rules.effects import Change
from rules.magic.spellbook import Spellbook, built_in_text
from rules.magic.spells import Spell
from rules.table.engine.pending import Terms
from rules.table.engine.state import BaseTable


@dataclass(frozen=True)
class HeroTable(BaseTable):
    spellbook: Spellbook = field(default_factory=Spellbook)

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
