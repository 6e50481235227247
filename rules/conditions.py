"""How long a condition lasts, and what it does to its sufferer's dice."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from rules.limits import Modifier, Name, Points, Within
from rules.sentences import counted


@dataclass(frozen=True)
class ConditionTerms:
    """It lasts `rounds` more of the sufferer's turns, or `until_rest`, or else until it is removed.

    `dice` change the named stats, and `every_throw` all of them. It is `counting` once a turn of
    the sufferer's has begun under it, so the turn in which it came is not one of its rounds. Only
    the game master knows of a `secret` one.
    """

    rounds: Points = 0
    until_rest: bool = False
    dice: Annotated[Mapping[Name, Modifier], Within(0, 20)] = field(default_factory=dict)
    every_throw: Modifier = 0
    counting: bool = False
    secret: bool = False

    @property
    def length(self) -> str:
        if self.rounds:
            return counted(self.rounds, "round")
        return "until a rest" if self.until_rest else ""

    @property
    def changes(self) -> str:
        """Such as "+2 defence, −1 die"."""
        changes = [(by, stat) for stat, by in self.dice.items() if by]
        if self.every_throw:
            changes.append((self.every_throw, "die" if abs(self.every_throw) == 1 else "dice"))
        return ", ".join(f"{by:+}".replace("-", "−") + f" {what}" for by, what in changes)
