"""A character or monster who throws stones."""

from dataclasses import dataclass, field, replace

from rules import stones
from rules.limits import Label, Points, Pool, Text
from rules.sentences import signed
from rules.table.engine.sheets import BaseSheet, Health, Ranks, same_name
from rules.table.stones.settings import StonesSettings


@dataclass(frozen=True)
class StonesSheet(BaseSheet):
    """A sheet for stones. `hit_points`, if given, replaces the number that its dice give.

    In a fight it attacks and defends with the ability and skill that it last used.
    """

    game_name = "stones"

    dice: Text = "JJJJ"
    skills: Ranks = field(default_factory=dict)
    weapon: Pool = 0
    armour: Pool = 0
    shield: bool = False
    hit_points: Points | None = None
    damage: Points = 0
    xp: Points = 0
    dead: bool = False
    notes: Text = ""
    attack_ability: stones.Ability | None = field(default=None, kw_only=True)
    attack_skill: Label = field(default="", kw_only=True)
    defence_ability: stones.Ability | None = field(default=None, kw_only=True)
    defence_skill: Label = field(default="", kw_only=True)

    @property
    def weapon_rank(self) -> int:
        return self.weapons.get(self.wields, self.weapon)

    @property
    def die_cost(self) -> int:
        return stones.die_cost(self.dice)

    @property
    def can_train(self) -> bool:
        return self.xp >= min(stones.SKILL_COST, self.die_cost)

    def rank(self, ability: str) -> int:
        return stones.rank(self.dice, ability)

    def rank_in(self, stat: str, settings: StonesSettings) -> int:
        ability = settings.ability(stat)
        return self.rank(ability) if ability else self.skills.get(self.skill_named(stat), 0)

    def skill_named(self, skill: str) -> str:
        """The sheet's own spelling of `skill`, if it has one."""
        return next((name for name in self.skills if same_name(name, skill)), skill)

    def full_hit_points(self, settings: StonesSettings) -> int:
        if self.hit_points is None:
            return stones.full_hit_points(self.dice, settings.strength)
        return self.hit_points

    def hit_points_left(self, settings: StonesSettings) -> int:
        return self.full_hit_points(settings) - self.damage

    def status(self, settings: StonesSettings) -> str:
        left = self.hit_points_left(settings)
        points = f"{signed(left)} of {self.full_hit_points(settings)} hit points"
        return "dead" if self.dead else points if left > 0 else f"unconscious, {points}"

    def health(self, settings: StonesSettings) -> Health:
        if self.dead:
            return Health.DEAD
        if self.hit_points_left(settings) <= 0:
            return Health.UNCONSCIOUS
        return Health.WOUNDED if self.damage else Health.UNHURT

    def healed(self, points: int, settings: StonesSettings) -> "StonesSheet":
        """The dead stay dead."""
        return self if self.dead else replace(self, damage=max(0, self.damage - max(0, points)))

    def tidied(self) -> "StonesSheet":
        return replace(super().tidied(), dice=stones.read_letters(self.dice))

    def fresh(self) -> "StonesSheet":
        return replace(self, damage=0, dead=False, conditions=())
