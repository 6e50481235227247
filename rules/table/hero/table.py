"""What magic keeps on the table, and in the terms of a cast."""

from dataclasses import dataclass, field, replace
from typing import Self

from rules.magic.spellbook import Spellbook
from rules.magic.spells import Spell
from rules.table.engine.pending import Terms
from rules.table.engine.state import BaseTable


@dataclass(frozen=True)
class HeroTable(BaseTable):
    spellbook: Spellbook = field(default_factory=Spellbook)

    def carried_over(self) -> Self:
        """The table's own spells go over this release's built-in ones."""
        return replace(super().carried_over(), spellbook=Spellbook(self.spellbook.own))


@dataclass(frozen=True)
class HeroTerms(Terms):
    spell: Spell | None = None
    mishap: str = ""
    dooms: tuple[str, ...] = ()
