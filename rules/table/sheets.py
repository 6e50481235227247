"""Characters and monsters of either game."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated

from rules import stones
from rules.codec import Tagged
from rules.combat import POSTURES, Power
from rules.limits import Modifier, Name, Points, Pool, Text, Within
from rules.outcome import counted, signed
from rules.table.settings import Settings

MOST_CONDITIONS = 20

Ranks = Annotated[Mapping[Name, Pool], Within(0, 50)]
Conditions = Annotated[tuple[Text, ...], Within(0, MOST_CONDITIONS)]
Few = Annotated[int, Within(0, 20)]


def same_name(first: str, second: str) -> bool:
    spelt = [name.casefold().replace("defense", "defence") for name in (first, second)]
    return spelt[0] == spelt[1]


@dataclass(frozen=True)
class Gear:
    """An item, ability or lasting condition, and the dice that it adds to stats or takes away."""

    name: Name
    bonus: Annotated[Mapping[Name, Modifier], Within(0, 20)] = field(default_factory=dict)


@dataclass(frozen=True)
class HeroSheet(Tagged):
    """A `body` of 0 counts wounds without end. `rethrows` and `turns` are dice per cast."""

    name: Name
    id: int = 0
    monster: bool = False
    stats: Ranks = field(default_factory=dict)
    gear: Annotated[tuple[Gear, ...], Within(0, 30)] = ()
    training: Annotated[tuple[Name, ...], Within(0, 30)] = ()
    special: Power = "none"
    special_text: Text = ""
    body: Points = 0
    wounds: Points = 0
    hits: Annotated[int, Within(0, len(POSTURES) - 1)] = 0
    units: Points = 1
    magic_dice: Few = 0
    magic_spent: Few = 0
    dooms: Points = 0
    rethrows: Few = 0
    turns: Few = 0
    conditions: Conditions = ()
    notes: Text = ""

    @property
    def body_left(self) -> int:
        return max(0, self.body - self.wounds)

    @property
    def posture(self) -> str:
        return POSTURES[self.hits]

    @property
    def magic_left(self) -> int:
        return self.magic_dice - self.magic_spent

    @property
    def out(self) -> bool:
        return self.posture == POSTURES[-1] or 0 < self.body <= self.wounds

    @property
    def status(self) -> str:
        if self.hits:
            return self.posture
        if not self.body:
            return counted(self.wounds, "wound") if self.wounds else "unhurt"
        return f"{self.body_left} of {self.body} body" if self.body_left else "out of the fight"

    def dice_for(self, stat: str) -> int | None:
        """The stat with its gear, or None if the sheet says nothing of it."""
        sources = (self.stats, *(each.bonus for each in self.gear))
        found = [dice for each in sources for name, dice in each.items() if same_name(name, stat)]
        return sum(found) if found else None

    def trained_in(self, kind: str) -> bool:
        return any(same_name(kind, each) for each in self.training)

    def tidied(self) -> "HeroSheet":
        return replace(
            self,
            wounds=min(self.wounds, self.body or self.wounds),
            magic_spent=min(self.magic_spent, self.magic_dice),
        )

    def fresh(self) -> "HeroSheet":
        return replace(self, wounds=0, hits=0, magic_spent=0, dooms=0, conditions=())


@dataclass(frozen=True)
class StonesSheet(Tagged):
    """`hit_points` replaces the number that the dice give."""

    name: Name
    id: int = 0
    monster: bool = False
    dice: Text = "JJJJ"
    skills: Ranks = field(default_factory=dict)
    weapon: Pool = 0
    armour: Pool = 0
    shield: bool = False
    hit_points: Points | None = None
    damage: Points = 0
    xp: Points = 0
    dead: bool = False
    conditions: Conditions = ()
    notes: Text = ""

    @property
    def die_cost(self) -> int:
        return stones.die_cost(self.dice)

    def rank(self, ability: str) -> int:
        return stones.rank(self.dice, ability)

    def skill_named(self, skill: str) -> str:
        """The sheet's own spelling of `skill`, if it has one."""
        return next((name for name in self.skills if same_name(name, skill)), skill)

    def full_hit_points(self, settings: Settings) -> int:
        if self.hit_points is None:
            return stones.full_hit_points(self.dice, settings.strength)
        return self.hit_points

    def hit_points_left(self, settings: Settings) -> int:
        return self.full_hit_points(settings) - self.damage

    def status(self, settings: Settings) -> str:
        left = self.hit_points_left(settings)
        points = f"{signed(left)} of {self.full_hit_points(settings)} hit points"
        return "dead" if self.dead else points if left > 0 else f"unconscious, {points}"

    def tidied(self) -> "StonesSheet":
        return replace(self, dice=stones.read_letters(self.dice))

    def fresh(self) -> "StonesSheet":
        return replace(self, damage=0, dead=False, conditions=())


Sheet = HeroSheet | StonesSheet
