"""What stones can be asked to settle."""

from dataclasses import dataclass, field
from typing import Annotated

from rules.limits import Label, Modifier, Name, Points, Pool, Text, Within
from rules.table.engine.requests import BaseRequest, BaseSide

MOST_IN_INITIATIVE = 30


@dataclass(frozen=True)
class StonesSide(BaseSide):
    """Who throws stones: the sheet `who`, or the letters of some `dice`.

    `bonus` adds to the rank of the skill. `weapon` and `armour` stand in for the sheet's,
    and `modifier` adds to whichever of them the side uses.
    """

    ability: Name = "X"
    skill: Label = ""
    dice: Text = ""
    bonus: Pool = 0
    weapon: Pool | None = None
    armour: Pool | None = None
    modifier: Modifier = field(default=0, kw_only=True)

    @property
    def uses(self) -> str:
        return self.skill


@dataclass(frozen=True)
class Check(BaseRequest):
    """A stones check against a difficulty."""

    side: StonesSide
    difficulty: Points


@dataclass(frozen=True)
class Opposed(BaseRequest):
    """A stones check of one side against another."""

    first: StonesSide
    second: StonesSide


@dataclass(frozen=True)
class Strike(BaseRequest):
    """A stones attack."""

    attacker: StonesSide
    defender: StonesSide

    attacks = True

    @property
    def target(self) -> int | None:
        return self.defender.who


@dataclass(frozen=True)
class Initiative(BaseRequest):
    """Puts the sheets `who` in order. With `starts_fight`, that becomes the order of turns."""

    who: Annotated[tuple[int, ...], Within(1, MOST_IN_INITIATIVE)]
    starts_fight: bool = field(default=False, kw_only=True)

    @property
    def sides(self) -> tuple[BaseSide, ...]:
        return tuple(map(BaseSide, self.who))

    @property
    def actor(self) -> None:
        """Nobody acts yet."""
        return None

    def parties(self, terms: object) -> list[tuple[int, ...]]:
        return [self.who]


@dataclass(frozen=True)
class Survival(BaseRequest):
    """The check that a character below zero hit points makes to stay alive."""

    who: int
    need: Points

    repeatable = False

    @property
    def sides(self) -> tuple[BaseSide, ...]:
        return (BaseSide(self.who),)

    def parties(self, terms: object) -> tuple[()]:
        return ()
