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
    """Using one does its `effect`, or makes an `attack` of so many dice, or only tells its `text`.

    One that `comes_back` does so until there are `most`. Using an `action` takes the turn. `group`
    names the set that it is dealt with.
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
