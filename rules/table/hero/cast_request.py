"""The request to cast a spell."""

from dataclasses import dataclass
from typing import Annotated, Any

from rules.limits import Name, Within
from rules.table.engine.requests import BaseRequest, BaseSide
from rules.table.hero.requests import Side
from rules.table.hero.table import HeroTable


@dataclass(frozen=True)
class Cast(BaseRequest):
    caster: Side
    spell: Name
    dice: Annotated[int, Within(1, 20)]
    targets: Annotated[tuple[Side, ...], Within(0, 30)] = ()

    needs_able_actor = True

    @property
    def sides(self) -> tuple[BaseSide, ...]:
        return (self.caster, *self.targets)

    def own_terms(self, table: HeroTable) -> dict[str, Any]:
        book = table.spellbook
        return {"spell": book.spell(self.spell), "mishap": book.mishap, "dooms": book.dooms}
