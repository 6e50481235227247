"""What a character carries: potions, spells that are cast once, and whatever is only counted."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from rules.effects import Change, effect_words
from rules.limits import Label, Name, Pool, Text, Within, blaming
from rules.sentences import counted

MOST_THINGS, MOST_OF_A_THING = 60, 999

Count = Annotated[int, Within(0, MOST_OF_A_THING)]


@dataclass(frozen=True)
class Thing:
    """Something that a sheet carries.

    Using it applies its `effect`, or attacks with `attack` dice, or only shows its `text`. With
    `comes_back`, its count returns to `most` at each rest or new quest. With `action`, using it
    takes the turn. `group` is a HeroQuest spell's group, such as Fire.
    """

    name: Name
    count: Count = 1
    text: Text = ""
    effect: Change | None = None
    attack: Pool = 0
    comes_back: Literal["rest", "quest"] | None = None
    most: Count = 0
    action: bool = False
    group: Label = ""

    def __post_init__(self) -> None:
        with blaming("effect", "."):
            (self.effect or Change()).check()

    @property
    def has_targets(self) -> bool:
        return bool(self.attack or (self.effect and self.effect.touches_sheets))

    @property
    def rule(self) -> str:
        """What the table does when it is used."""
        if self.attack:
            return f"an attack of {counted(self.attack, 'die', 'dice')}"
        return effect_words(self.effect) if self.effect else ""

    def restored(self, new_quest: bool) -> "Thing":
        back = self.comes_back == "rest" or (self.comes_back and new_quest)
        return replace(self, count=max(self.count, self.most)) if back else self
