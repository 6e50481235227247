"""How long a condition lasts, and what it does to its sufferer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from rules.limits import Label, Modifier, Name, Points, Pool, Within
from rules.sentences import counted

Until = Literal["attack", "wound"]
UNTIL = {"attack": "until the next attack", "wound": "until wounded"}


@dataclass(frozen=True)
class ConditionTerms:
    """How long a condition lasts, and what it does.

    It lasts `rounds` more of the sufferer's turns, or `until_rest`, or else until it is removed.
    `until` ends it sooner, at the next attack or wound. `escape` names a stat: the sufferer throws
    that many pip dice on each turn, and a 6 ends it.

    `dice` adds dice to the named stats, and `every_throw` to all of them, but a throw keeps at
    least `least_dice`. With `skips_turns` the sufferer has no turns, and with `helpless` no defence
    either. The table sets `counting` when the sufferer's next turn begins, so that the turn in
    which it came is not one of its rounds. Only the game master sees a `secret` one.
    """

    rounds: Points = 0
    until_rest: bool = False
    dice: Annotated[Mapping[Name, Modifier], Within(0, 20)] = field(default_factory=dict)
    every_throw: Modifier = 0
    counting: bool = False
    secret: bool = False
    until: Until | None = None
    escape: Label = ""
    least_dice: Pool = 0
    skips_turns: bool = False
    helpless: bool = False

    @property
    def takes_the_turn(self) -> bool:
        return self.helpless or (self.skips_turns and (self.counting or not self.rounds))

    @property
    def length(self) -> str:
        ends = [counted(self.rounds, "round")] if self.rounds else []
        ends += ["until a rest"] if self.until_rest and not self.rounds else []
        ends += [UNTIL[self.until]] if self.until else []
        return " or ".join([*ends, *(["until a 6 is thrown"] if self.escape else [])])

    @property
    def changes(self) -> str:
        """Such as "+2 defence, −1 die"."""
        changes = [(by, stat) for stat, by in self.dice.items() if by]
        if self.every_throw:
            changes.append((self.every_throw, "die" if abs(self.every_throw) == 1 else "dice"))
        words = [f"{with_sign(by)} {what}" for by, what in changes]
        words += [f"at least {counted(self.least_dice, 'die', 'dice')}"] if self.least_dice else []
        words += ["helpless"] if self.helpless else ["no turns"] if self.skips_turns else []
        return ", ".join(words)


def with_sign(number: int) -> str:
    return f"{number:+}".replace("-", "−")
