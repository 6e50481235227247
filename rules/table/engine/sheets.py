"""What the engine needs of any game's sheets and settings."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any, ClassVar, Self

from rules.codec import Tagged
from rules.limits import Name, Pool, RuleError, Text, Within

MOST_CONDITIONS = 20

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
    """A character or monster. `game_name` is what a refusal calls its game."""

    game_name: ClassVar[str]

    name: Name
    id: int = 0
    monster: bool = False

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

    def tidied(self) -> Self:
        """With its fields brought into agreement. Raises `RuleError` if they cannot be."""
        return self


def same_name(first: str, second: str) -> bool:
    spelt = [name.casefold().replace("defense", "defence") for name in (first, second)]
    return spelt[0] == spelt[1]
