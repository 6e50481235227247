"""All that sets one board game apart from another."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from rules.effects import Change
from rules.faces import Scoring
from rules.things import Thing


class Face(NamedTuple):
    """The box's `word` for a face, and the name of the page's `icon` for it."""

    word: str
    icon: str


class Harm(NamedTuple):
    """What unblocked skulls do: they move the sheet's `counter`, by at `most` so much."""

    counter: Literal["wounds", "hits"] = "wounds"
    noun: str = "wound"
    wording: str = "{name} takes {harm}"
    most: int | None = None


class Figure(NamedTuple):
    name: str
    body: int
    stats: Mapping[str, int]
    weapon: str = ""
    spell_groups: tuple[str, ...] = ()


class Ware(NamedTuple):
    """A weapon with its `attack` dice, armour that adds to `defence`, or a `thing`."""

    name: str
    gold: int
    attack: int = 0
    defence: int = 0
    thing: Thing | None = None


class Vitals(NamedTuple):
    """How much a figure has left. `body` is None where its wounds are only counted."""

    body: int | None
    hits: int
    units: int

    @property
    def beaten(self) -> bool:
        return 0 in (self.body, self.hits)


@dataclass(frozen=True, eq=False)
class BoardGame:
    name: str
    title: str
    # A few words for its button, and for the list of combat rules.
    about: str
    rule: str
    # The ready set that reads the dice in its box.
    dice_set: str
    # The faces on three sides, two sides and one, and any marks that it counts in its own way.
    faces: tuple[Face, Face, Face]
    marks: Mapping[str, str] = field(default_factory=dict)

    attack: Scoring = Scoring(skull=1)  # noqa: RUF009
    defence: Scoring = Scoring(shield=1)  # noqa: RUF009
    monster_defence: Scoring | None = None
    # Specials are reported, and a sheet may give them a power.
    powers: bool = False
    harm: Harm = Harm()  # noqa: RUF009
    # In place of an attack, both sides throw and lose units. The fields above then serve spells.
    battles: bool = False
    is_out: Callable[[Vitals], bool] = lambda left: left.beaten

    # What it calls an attack, a sheet, and a sheet's body if it has any use for that.
    attack_word: str = "Attack"
    sheet_word: str = "character"
    body_word: str = ""
    # The counter that every sheet's card shows, and the stats that a figure fights with.
    gauge: Literal["wounds", "hits", "units"] = "wounds"
    fighting_stats: tuple[str, ...] = ("attack", "defence")

    # What its button sets besides the combat rules, and what comes in the box.
    settings: Mapping[str, Any] = field(default_factory=dict)
    heroes: tuple[Figure, ...] = ()
    monsters: tuple[Figure, ...] = ()
    spell_groups: Mapping[str, tuple[Thing, ...]] = field(default_factory=dict)
    wares: tuple[Ware, ...] = ()
    # Traps that need no throw, and those that are so many dice, each by its name.
    hazards: Mapping[str, Change] = field(default_factory=dict)
    trap_dice: Mapping[str, int] = field(default_factory=dict)
    # Its heroes explore in turns and gather gold.
    quests: bool = False
