"""The two games put together. Both stay playable at every table."""

from dataclasses import dataclass, field
from typing import Literal, cast

from rules.limits import Label
from rules.table.engine.events import EngineEvent
from rules.table.engine.games import Games
from rules.table.engine.sheets import BaseSheet
from rules.table.hero import HERO
from rules.table.hero.cantrips import Cantrip
from rules.table.hero.cast_request import Cast
from rules.table.hero.events import PassRound, Rest
from rules.table.hero.quests import NewQuest, TakeSpells
from rules.table.hero.requests import Attack, Challenge, Contest, Duel, Save, Test, Trap
from rules.table.hero.rolls import Roll, UseTotal
from rules.table.hero.rulings import Ruling
from rules.table.hero.settings import HeroSettings
from rules.table.hero.sheet import HeroSheet
from rules.table.hero.spell_events import SpellEvent
from rules.table.hero.table import HeroTable, HeroTerms
from rules.table.hero.using import Apply, Escape, Use
from rules.table.sides import Sides
from rules.table.stones import STONES
from rules.table.stones.experience import BuyDie, BuySkill, SpendXp, StonesPending
from rules.table.stones.requests import Check, Initiative, Opposed, Strike, Survival
from rules.table.stones.settings import StonesSettings
from rules.table.stones.sheet import StonesSheet

Sheet = HeroSheet | StonesSheet
Request = (
    Challenge
    | Contest
    | Test
    | Save
    | Trap
    | Attack
    | Duel
    | Cast
    | Cantrip
    | Use
    | Apply
    | Escape
    | Roll
    | Check
    | Opposed
    | Strike
    | Initiative
    | Survival
)
Event = (
    EngineEvent
    | Rest
    | PassRound
    | NewQuest
    | TakeSpells
    | SpellEvent
    | Ruling
    | UseTotal
    | SpendXp
    | BuySkill
    | BuyDie
)


@dataclass(frozen=True)
class Settings(StonesSettings, HeroSettings):
    """The rules that a table has chosen. `game` says which game to offer first.

    `dice_set` names the dice in its tray, or is "" for those that come with its game. `set_up` says
    that a game has been picked for it.
    """

    game: Literal["hero", "stones"] = "hero"
    sides: Sides | None = None
    dice_set: Label = ""
    set_up: bool = False


GAMES = Games((HERO, STONES), Settings, HeroTerms, StonesPending)


@dataclass(frozen=True)
class Table(HeroTable):
    games = GAMES

    settings: Settings = field(default_factory=Settings)
    sheets: tuple[Sheet, ...] = ()

    def in_play(self, sheet: BaseSheet) -> bool:
        return self.games.of(sheet).name == self.settings.game

    @property
    def usual_order(self) -> str:
        return self.settings.agility if self.settings.game == "stones" else ""

    def sheet(self, who: int) -> Sheet:
        return cast(Sheet, super().sheet(who))
