"""What the engine needs of any game's sheets and settings."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from rules.codec import Tagged
from rules.conditions import ConditionTerms, with_sign
from rules.limits import MOST_GOLD, Label, Name, Pool, RuleError, SheetError, Text, Within
from rules.rolls import MOST_SAVED_ROLLS, SavedRoll
from rules.things import MOST_THINGS, Thing

# Of stored events and snapshots. An event replays by the rules of the version that made it.
VERSION = 2
MOST_CONDITIONS = 20
MOST_SHEETS = 200

Ranks = Annotated[Mapping[Name, Pool], Within(0, 50)]


@dataclass(frozen=True)
class BaseSettings:
    """A game's settings are a dataclass in which every field has a default.

    With `quick_verdicts`, no throw is asked for that can change nothing. With `monsters_roll`, the
    computer is to throw for monsters. `version` is not chosen: it is that of the event at hand.
    """

    quick_verdicts: bool = field(default=True, kw_only=True)
    monsters_roll: bool = field(default=False, kw_only=True)
    version: int = field(default=VERSION, compare=False, repr=False, kw_only=True)


class Health(StrEnum):
    """How a character looks from across the room."""

    UNHURT = "unhurt"
    WOUNDED = "wounded"
    KNOCKED_DOWN = "knocked down"
    OUT = "out of the fight"
    UNCONSCIOUS = "unconscious"
    DEAD = "dead"

    @property
    def fallen(self) -> bool:
        return self.gone or self is Health.UNCONSCIOUS

    @property
    def gone(self) -> bool:
        """Nothing more can harm them."""
        return self in (Health.OUT, Health.DEAD)


class Pooled(NamedTuple):
    """A number of dice, and the conditions that changed it, but for secret ones."""

    dice: int
    causes: str


@dataclass(frozen=True)
class BaseSheet(Tagged, ABC):
    """A character or monster.

    `condition_terms` give the length and effect of any of its `conditions`. A `hidden` monster
    waits in its `room`, unknown to the players. If `hidden` is not given, the room decides.
    `weapons` give each weapon's attack dice or rank, and the one that it `wields` replaces the
    sheet's own.
    """

    # What a refusal calls its game.
    game_name: ClassVar[str]

    name: Name
    id: int = 0
    monster: bool = False
    conditions: Annotated[tuple[Text, ...], Within(0, MOST_CONDITIONS)] = field(
        default=(), kw_only=True
    )
    condition_terms: Annotated[Mapping[Text, ConditionTerms], Within(0, MOST_CONDITIONS)] = field(
        default_factory=dict, kw_only=True
    )
    hidden: bool | None = field(default=None, kw_only=True)
    room: Label = field(default="", kw_only=True)
    weapons: Annotated[Mapping[Name, Pool], Within(0, 20)] = field(
        default_factory=dict, kw_only=True
    )
    wields: Label = field(default="", kw_only=True)
    things: Annotated[tuple[Thing, ...], Within(0, MOST_THINGS)] = field(default=(), kw_only=True)
    gold: Annotated[int, Within(0, MOST_GOLD)] = field(default=0, kw_only=True)
    rolls: Annotated[tuple[SavedRoll, ...], Within(0, MOST_SAVED_ROLLS)] = field(
        default=(), kw_only=True
    )

    def __post_init__(self) -> None:
        if self.hidden is None and not (self.monster and self.room):
            object.__setattr__(self, "hidden", False)

    @classmethod
    def required(cls, sheet: "BaseSheet") -> Self:
        if not isinstance(sheet, cls):
            raise RuleError(
                f"This needs a {cls.game_name} sheet, and {sheet.name}'s is for the other game."
            )
        return sheet

    @abstractmethod
    def health(self, settings: Any) -> Health: ...

    @abstractmethod
    def fresh(self) -> Self:
        """As it was before any harm, for a copy."""

    def harm_counter(self, settings: Any) -> str:
        """The counter that harm moves."""
        return "damage"

    def healed(self, points: int, settings: Any) -> Self:
        return self

    def tidied(self) -> Self:
        """With its fields brought into agreement. Raises `RuleError` if they cannot be."""
        return replace(
            self,
            condition_terms={n: t for n, t in self.condition_terms.items() if n in self.conditions},
            things=tuple(each for each in map(_with_most, self.things) if each.count or each.most),
            hidden=self.monster and self.hidden is not False,
            wields=next((name for name in self.weapons if same_name(name, self.wields)), ""),
        )

    def rank_in(self, stat: str, settings: Any) -> int:
        """For a turn order by that stat."""
        return 0

    def thing(self, name: str) -> Thing:
        for each in self.things:
            if same_name(each.name, name):
                return each
        raise SheetError(f"{self.name} has no {name}.", self.id)

    @property
    def helpless(self) -> bool:
        return any(terms.helpless for terms in self.condition_terms.values())

    def with_conditions(self, dice: int, *stats: str) -> Pooled:
        """What its conditions make of `dice`, for a throw that goes by any of these names."""
        total, least, causes = dice, 0, []
        for name, terms in self.condition_terms.items():
            named = (
                by for stat, by in terms.dice.items() if any(same_name(stat, s) for s in stats)
            )
            if by := terms.every_throw + sum(named):
                total, least = total + by, max(least, terms.least_dice)
                causes += [] if terms.secret else [f"{name} {with_sign(by)}"]
        if self.helpless and any(same_name("defence", each) for each in stats):
            return Pooled(0, "helpless")
        return Pooled(max(total, min(least, dice)), ", ".join(causes))


def _with_most(thing: Thing) -> Thing:
    return replace(thing, most=(thing.most or thing.count) if thing.comes_back else 0)


def same_name(first: str, second: str) -> bool:
    spelt = [name.casefold().replace("defense", "defence") for name in (first, second)]
    return spelt[0] == spelt[1]
