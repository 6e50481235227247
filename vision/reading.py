"""The one result type: the dice seen in a picture."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from models.dice_sets import HERO_FACES
from models.numbered import NUMBER


class Doubt(StrEnum):
    """Why a die is not sure."""

    UNCLEAR = "unclear"
    UNKNOWN_MARK = "unknown-mark"
    MAYBE_NOT_A_DIE = "maybe-not-a-die"
    COCKED = "cocked"
    STACKED = "stacked"
    HIDDEN = "hidden"
    MOVING = "moving"
    KNOCKED = "knocked"
    MAYBE_NOT_THROWN = "maybe-not-thrown"

    @property
    def words(self) -> str:
        return _DOUBT_WORDS[self]


_DOUBT_WORDS = {
    Doubt.UNCLEAR: "its mark is hard to read",
    Doubt.UNKNOWN_MARK: "its mark is not in this dice set",
    Doubt.MAYBE_NOT_A_DIE: "it may not be a die",
    Doubt.COCKED: "it looks cocked",
    Doubt.STACKED: "it seems to lie on another die",
    Doubt.HIDDEN: "it is partly hidden",
    Doubt.MOVING: "it had barely stopped",
    Doubt.KNOCKED: "it may be an earlier die that was knocked",
    Doubt.MAYBE_NOT_THROWN: "it may have been moved, not thrown",
}


@dataclass(frozen=True)
class Die:
    """`x`, `y` is the centre of the top side and `size` its width, in pixels.

    `colour` is its body's, as "#rrggbb". `lean` is where the top faces, as `vision.detect.tilt`
    has it, and `ink` is from `vision.colours.ink_shade`.

    A die with numerals has a `shape`, one of `models.numbered.SHAPES`, and its `mark` is its
    number. Unless it is a d6, its place and size are those of the whole die.
    """

    x: float
    y: float
    size: float
    mark: str
    face: str
    confidence: float
    doubt: Doubt | None = None
    colour: str | None = None
    shape: str | None = field(default=None, kw_only=True)
    lean: complex | None = field(default=None, compare=False, repr=False, kw_only=True)
    ink: int = field(default=0, compare=False, repr=False, kw_only=True)

    @property
    def sure(self) -> bool:
        return self.doubt is None

    @property
    def shows(self) -> tuple[str | None, str]:
        return self.shape, self.mark

    def as_json(self) -> dict[str, Any]:
        return {
            "x": round(self.x),
            "y": round(self.y),
            "size": round(self.size),
            "mark": self.mark,
            **({"shape": self.shape} if self.shape else {}),
            "face": self.face,
            "confidence": round(self.confidence, 3),
            "sure": self.sure,
            **({"doubt": self.doubt.value} if self.doubt else {}),
            **({"colour": self.colour} if self.colour else {}),
        }


@dataclass(frozen=True)
class Reading:
    dice: tuple[Die, ...] = ()

    @property
    def counts(self) -> dict[str, int]:
        """Dice per face. Skull, shield and special are always present."""
        faces = Counter(die.face for die in self.dice if die.face != NUMBER)
        return dict.fromkeys(HERO_FACES, 0) | faces

    @property
    def sure(self) -> bool:
        return all(die.sure for die in self.dice)

    def scaled(self, factor: float) -> "Reading":
        """The same dice in a picture `factor` times as wide."""
        return Reading(
            tuple(
                replace(die, x=die.x * factor, y=die.y * factor, size=die.size * factor)
                for die in self.dice
            )
        )

    def as_json(self) -> dict[str, Any]:
        return {"dice": [die.as_json() for die in self.dice], "counts": self.counts}
