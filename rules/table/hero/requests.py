"""What hero dice can be asked to settle."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from rules.effects import Change
from rules.limits import MOST_DICE, Label, Modifier, Points, Pool, RuleError, Within, blaming
from rules.table.engine.requests import BaseRequest, BaseSide


@dataclass(frozen=True)
class Side(BaseSide):
    """Someone who throws hero dice: the `stat` of the sheet `who`, or a number of `dice`.

    `modifier` adds dice. `trained` and `monster` make it count as such, whatever its sheet says.
    `units` and `trapped` are for Cthulhu Wars.
    """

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
    """The challenger's skulls against the other side's shields.

    A sheet that is trained in its `kind` also scores its specials.
    """

    challenger: Side
    challengee: Side
    kind: Label = ""


@dataclass(frozen=True)
class Contest(BaseRequest):
    """The side with more skulls wins."""

    first: Side
    second: Side
    kind: Label = ""


@dataclass(frozen=True)
class Peril(BaseRequest):
    """Something called `name` that `side` faces, and in the same way the sheets in `also`."""

    side: Side
    name: Label = field(default="", kw_only=True)
    also: Annotated[tuple[int, ...], Within(0, 30)] = field(default=(), kw_only=True)
    effect: Change | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        with blaming("effect", "."):
            (self.effect or Change()).check()

    @property
    def sides(self) -> tuple[Side, ...]:
        others = (who for who in dict.fromkeys(self.also) if who != self.side.who)
        return (self.side, *(replace(self.side, who=who, name="") for who in others))

    @property
    def acting(self) -> tuple[int | None, ...]:
        return self.sheets

    def parties(self, terms: object) -> list[list[int | None]]:
        return [[side.who for side in self.sides]]


@dataclass(frozen=True)
class Threshold(Peril):
    """Whoever scores less than `need` takes `wounds`, and gains `condition` for any `rounds`.

    An `effect` stands in for that condition, and for the wounds if it has harm of its own.
    """

    need: Pool
    kind: Label = ""
    wounds: Pool = field(default=0, kw_only=True)
    condition: Label = field(default="", kw_only=True)
    rounds: Pool = field(default=0, kw_only=True)

    @property
    def stake(self) -> Change:
        rounds = str(self.rounds) if self.rounds and self.condition else ""
        own = self.effect or Change(condition=self.condition, rounds=rounds)
        return replace(own, harm=own.harm or (str(self.wounds) if self.wounds else ""))


@dataclass(frozen=True)
class Test(Threshold):
    """A throw that must show at least `need` skulls."""

    __test__ = False  # Not for pytest to collect.


@dataclass(frozen=True)
class Save(Threshold):
    """A throw that must show at least `need` shields."""


@dataclass(frozen=True)
class Trap(Peril):
    """Each victim throws `dice`, takes a wound for each skull, and suffers any `effect`."""

    dice: Pool = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (self.dice or (self.effect and self.effect.touches_sheets)):
            raise RuleError(f"A trap needs 1 to {MOST_DICE} dice, or an effect.")


@dataclass(frozen=True)
class Attack(BaseRequest):
    """An attack, by the table's combat rules."""

    attacker: Side
    defender: Side

    attacks = True

    @property
    def target(self) -> int | None:
        return self.defender.who


@dataclass(frozen=True)
class Duel(Attack):
    """An attack that nobody set up, so nothing is known of its sides but their dice."""

    repeatable = False

    @classmethod
    def of(cls, attack: int, defence: int) -> "Duel":
        return cls(Side(dice=attack), Side(dice=defence, monster=True))
