"""What the engine needs of any game's sheets and settings."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Any, ClassVar, Self

from rules.codec import Tagged
from rules.conditions import ConditionTerms
from rules.limits import Label, Name, Pool, RuleError, Text, Within

MOST_CONDITIONS = 20
MOST_SHEETS = 200

Ranks = Annotated[Mapping[Name, Pool], Within(0, 50)]
Conditions = Annotated[tuple[Text, ...], Within(0, MOST_CONDITIONS)]


@dataclass(frozen=True)
class BaseSettings:
    """A game's settings are a dataclass in which every field has a default.

    With `quick_verdicts`, no throw is asked for that can change nothing. With `monsters_roll`, the
    computer is to throw for monsters.
    """

    quick_verdicts: bool = field(default=False, kw_only=True)
    monsters_roll: bool = field(default=False, kw_only=True)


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
        return self in (Health.OUT, Health.UNCONSCIOUS, Health.DEAD)


class _HasConditions:
    # Not a field of `BaseSheet`, so that each game puts it where it likes among its own.
    conditions: Conditions


@dataclass(frozen=True)
class BaseSheet(Tagged, _HasConditions, ABC):
    """A character or monster. `game_name` is what a refusal calls its game.

    `condition_terms` belong to those of its `conditions` that have a length or change dice. A
    `hidden` monster waits in its `room`, unknown to the players. It `wields` one of its `weapons`,
    whose number then stands in for the one that the sheet attacks with.
    """

    game_name: ClassVar[str]

    name: Name
    id: int = 0
    monster: bool = False
    condition_terms: Annotated[Mapping[Text, ConditionTerms], Within(0, MOST_CONDITIONS)] = field(
        default_factory=dict, kw_only=True
    )
    hidden: bool = field(default=False, kw_only=True)
    room: Label = field(default="", kw_only=True)
    weapons: Annotated[Mapping[Name, Pool], Within(0, 20)] = field(
        default_factory=dict, kw_only=True
    )
    wields: Label = field(default="", kw_only=True)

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

    def healed(self, points: int, settings: Any) -> Self:
        return self

    def tidied(self) -> Self:
        """With its fields brought into agreement. Raises `RuleError` if they cannot be."""
        return replace(
            self,
            condition_terms={n: t for n, t in self.condition_terms.items() if n in self.conditions},
            hidden=self.hidden and self.monster,
            wields=next((name for name in self.weapons if same_name(name, self.wields)), ""),
        )

    def rank_in(self, stat: str, settings: Any) -> int:
        """For a turn order by that stat."""
        return 0

    def condition_dice(self, *stats: str) -> int:
        """What its conditions add to a throw that goes by any of these names."""
        return sum(
            terms.every_throw
            + sum(by for name, by in terms.dice.items() if any(same_name(name, s) for s in stats))
            for terms in self.condition_terms.values()
        )


def same_name(first: str, second: str) -> bool:
    spelt = [name.casefold().replace("defense", "defence") for name in (first, second)]
    return spelt[0] == spelt[1]
