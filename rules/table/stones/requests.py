"""What stones can be asked to settle."""

from dataclasses import dataclass
from typing import Annotated

from rules.limits import Label, Name, Points, Pool, Text, Within
from rules.table.engine.requests import BaseRequest, BaseSide


@dataclass(frozen=True)
class StonesSide(BaseSide):
    """Who throws stones: the sheet `who`, or the letters of some `dice`.

    `bonus` adds to the rank of the skill. `weapon` and `armour` stand in for the sheet's.
    """

    ability: Name = "X"
    skill: Label = ""
    dice: Text = ""
    bonus: Pool = 0
    weapon: Pool | None = None
    armour: Pool | None = None

    @property
    def uses(self) -> str:
        return self.skill


@dataclass(frozen=True)
class Check(BaseRequest):
    side: StonesSide
    difficulty: Points


@dataclass(frozen=True)
class Opposed(BaseRequest):
    first: StonesSide
    second: StonesSide


@dataclass(frozen=True)
class Strike(BaseRequest):
    attacker: StonesSide
    defender: StonesSide

    needs_able_actor = True


@dataclass(frozen=True)
class Initiative(BaseRequest):
    who: Annotated[tuple[int, ...], Within(1, 30)]

    @property
    def sides(self) -> tuple[BaseSide, ...]:
        return tuple(map(BaseSide, self.who))

    @property
    def actor(self) -> None:
        """Nobody acts yet."""
        return None


@dataclass(frozen=True)
class Survival(BaseRequest):
    """The check that a character below zero hit points makes to stay alive."""

    who: int
    need: Points

    repeatable = False

    @property
    def sides(self) -> tuple[BaseSide, ...]:
        return (BaseSide(self.who),)
