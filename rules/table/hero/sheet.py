"""A character or monster who throws hero dice."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated

from rules.board_games.board_game import Vitals
from rules.combat import Power
from rules.limits import Label, Modifier, Name, Points, Text, Within
from rules.table.engine.sheets import BaseSheet, Health, Ranks, same_name
from rules.table.hero.settings import HeroSettings

POSTURES = ("standing", "knocked down", "knocked out")
KNOCKED_OUT = len(POSTURES) - 1

Few = Annotated[int, Within(0, 20)]


@dataclass(frozen=True)
class Gear:
    """An item, ability or lasting condition, and the dice that it adds to stats or takes away."""

    name: Name
    bonus: Annotated[Mapping[Name, Modifier], Within(0, 20)] = field(default_factory=dict)


@dataclass(frozen=True)
class HeroSheet(BaseSheet):
    """A sheet for hero dice.

    With a `body` of 0, wounds are counted but never put it out. `rethrows` and `turns` are how many
    dice of each cast it may throw again or turn over. `spells` are those that it knows. With none
    listed here or by its `school`, it may cast any.
    """

    game_name = "hero-dice"

    stats: Ranks = field(default_factory=dict)
    gear: Annotated[tuple[Gear, ...], Within(0, 30)] = ()
    training: Annotated[tuple[Name, ...], Within(0, 30)] = ()
    special: Power = "none"
    special_text: Text = ""
    body: Points = 0
    wounds: Points = 0
    hits: Annotated[int, Within(0, KNOCKED_OUT)] = 0
    units: Points = 1
    magic_dice: Few = 0
    magic_spent: Few = 0
    dooms: Points = 0
    rethrows: Few = 0
    turns: Few = 0
    notes: Text = ""
    spells: Annotated[tuple[Name, ...], Within(0, 500)] = field(default=(), kw_only=True)
    school: Label = field(default="", kw_only=True)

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
    def vitals(self) -> Vitals:
        return Vitals(self.body_left if self.body else None, KNOCKED_OUT - self.hits, self.units)

    def health(self, settings: HeroSettings) -> Health:
        vitals = self.vitals
        if vitals.beaten if settings.version == 1 else settings.rules.is_out(vitals):
            return Health.OUT
        if self.hits:
            return Health.KNOCKED_DOWN
        return Health.WOUNDED if self.wounds else Health.UNHURT

    def dice_for(self, stat: str) -> int | None:
        """The stat, or for an attack any weapon, with its gear. None if the sheet says nothing."""
        armed = self.wields in self.weapons and same_name(stat, "attack")
        own = {stat: self.weapons[self.wields]} if armed else self.stats
        sources = (own, *(each.bonus for each in self.gear))
        found = [dice for each in sources for name, dice in each.items() if same_name(name, stat)]
        return sum(found) if found else None

    def rank_in(self, stat: str, settings: object) -> int:
        return self.dice_for(stat) or 0

    def trained_in(self, kind: str) -> bool:
        return any(same_name(kind, each) for each in self.training)

    def lists(self, spell: str) -> bool:
        return any(same_name(spell, each) for each in self.spells)

    def harm_counter(self, settings: HeroSettings) -> str:
        return settings.rules.harm.counter

    def healed(self, points: int, settings: HeroSettings) -> "HeroSheet":
        """Where harm is hits, any healing is one step up. Elsewhere it leaves nobody lying down."""
        if points < 1:
            return self
        hits = max(0, self.hits - 1) if settings.rules.harm.counter == "hits" else 0
        return replace(self, wounds=max(0, self.wounds - points), hits=hits)

    def tidied(self) -> "HeroSheet":
        return replace(
            super().tidied(),
            wounds=min(self.wounds, self.body or self.wounds),
            magic_spent=min(self.magic_spent, self.magic_dice),
        )

    def fresh(self) -> "HeroSheet":
        return replace(self, wounds=0, hits=0, magic_spent=0, dooms=0, conditions=())
