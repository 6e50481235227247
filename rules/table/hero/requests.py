"""What hero dice can be asked to settle."""

from dataclasses import dataclass
from typing import Annotated, Any

from rules.limits import Label, Modifier, Name, Points, Pool, Within
from rules.table.engine.requests import BaseRequest, BaseSide
from rules.table.hero.table import HeroTable


@dataclass(frozen=True)
class Side(BaseSide):
    """Who throws hero dice: the `stat` of the sheet `who`, or simply so many `dice`."""

    stat: Label = ""
    dice: Pool | None = None
    modifier: Modifier = 0
    trained: bool = False
    monster: bool = False
    units: Points | None = None
    trapped: bool = False

    @property
    def uses(self) -> str:
        return self.stat


@dataclass(frozen=True)
class Challenge(BaseRequest):
    """`kind` says what is at stake. A sheet trained in it also scores its specials."""

    challenger: Side
    challengee: Side
    kind: Label = ""


@dataclass(frozen=True)
class Contest(BaseRequest):
    first: Side
    second: Side
    kind: Label = ""


@dataclass(frozen=True)
class Test(BaseRequest):
    side: Side
    need: Pool
    kind: Label = ""

    __test__ = False  # Not for pytest to collect.


@dataclass(frozen=True)
class Save(BaseRequest):
    side: Side
    need: Pool
    kind: Label = ""


@dataclass(frozen=True)
class Attack(BaseRequest):
    attacker: Side
    defender: Side

    needs_able_actor = True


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
