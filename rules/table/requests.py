"""What the table can be asked to settle."""

from dataclasses import dataclass, fields
from typing import Annotated

from rules.codec import Tagged
from rules.limits import Label, Modifier, Name, Points, Pool, Text, Within


@dataclass(frozen=True)
class Side:
    """Who throws hero dice: the `stat` of the sheet `who`, or simply so many `dice`."""

    who: int | None = None
    name: Label = ""
    stat: Label = ""
    dice: Pool | None = None
    modifier: Modifier = 0
    trained: bool = False
    monster: bool = False
    units: Points | None = None
    trapped: bool = False


@dataclass(frozen=True)
class Challenge(Tagged):
    """`kind` says what is at stake. A sheet trained in it also scores its specials."""

    challenger: Side
    challengee: Side
    kind: Label = ""


@dataclass(frozen=True)
class Contest(Tagged):
    first: Side
    second: Side
    kind: Label = ""


@dataclass(frozen=True)
class Test(Tagged):
    side: Side
    need: Pool
    kind: Label = ""

    __test__ = False  # Not for pytest to collect.


@dataclass(frozen=True)
class Save(Tagged):
    side: Side
    need: Pool
    kind: Label = ""


@dataclass(frozen=True)
class Attack(Tagged):
    attacker: Side
    defender: Side


@dataclass(frozen=True)
class Cast(Tagged):
    caster: Side
    spell: Name
    dice: Annotated[int, Within(1, 20)]
    targets: Annotated[tuple[Side, ...], Within(0, 30)] = ()


@dataclass(frozen=True)
class StonesSide:
    """Who throws stones: the sheet `who`, or the letters of some `dice`.

    `bonus` adds to the rank of the skill. `weapon` and `armour` stand in for the sheet's.
    """

    who: int | None = None
    name: Label = ""
    ability: Name = "X"
    skill: Label = ""
    dice: Text = ""
    bonus: Pool = 0
    weapon: Pool | None = None
    armour: Pool | None = None


@dataclass(frozen=True)
class Check(Tagged):
    side: StonesSide
    difficulty: Points


@dataclass(frozen=True)
class Opposed(Tagged):
    first: StonesSide
    second: StonesSide


@dataclass(frozen=True)
class Strike(Tagged):
    attacker: StonesSide
    defender: StonesSide


@dataclass(frozen=True)
class Initiative(Tagged):
    who: Annotated[tuple[int, ...], Within(1, 30)]


@dataclass(frozen=True)
class Survival(Tagged):
    """The check that a character below zero hit points makes to stay alive."""

    who: int
    need: Points


Request = (
    Challenge
    | Contest
    | Test
    | Save
    | Attack
    | Cast
    | Check
    | Opposed
    | Strike
    | Initiative
    | Survival
)


def sheets_in(request: Request) -> tuple[int, ...]:
    """The ids of the sheets that a request names."""
    if isinstance(request, Initiative):
        named = list(request.who)
    elif isinstance(request, Survival):
        named = [request.who]
    else:
        parts = [getattr(request, each.name) for each in fields(request)]
        parts += request.targets if isinstance(request, Cast) else ()
        sides = [part for part in parts if isinstance(part, Side | StonesSide)]
        named = [side.who for side in sides if side.who is not None]
    return tuple(dict.fromkeys(named))
