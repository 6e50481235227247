"""Why the tracker decided as it did."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from vision.reading import Die


class DecisionKind(StrEnum):
    THROW = "throw"
    ASK = "ask"
    NO_THROW = "no-throw"


class Code(StrEnum):
    CAME_IN = "came-in"
    SCORED = "scored"
    JOLTED = "jolted"
    UNTOUCHED = "untouched"
    BLIND = "blind"
    TAKEN_AWAY = "taken-away"
    NOTHING_NEW = "nothing-new"
    NEVER_RESTED = "never-rested"
    STILL_COVERED = "still-covered"
    STILL_MOVING = "still-moving"
    FOUND_LATE = "found-late"
    TWO_THROWS = "two-throws"
    COLLECTED = "collected"
    KNOCKED = "knocked"
    UNEXPLAINED = "unexplained"
    COUNTED = "counted"


_WORDS = {
    Code.CAME_IN: "dice came from outside the tray ({arrived} came to rest, {left} had left)",
    Code.SCORED: (
        "the odds of a throw score {score:+.1f}: a trail of {trail:.1f} die widths, "
        "{distance:.1f} widths from the old places, {away:.1f} s out of view, "
        "turned by {turn:.0f}°"
    ),
    Code.JOLTED: "nothing touched the dice, and they moved by only {distance:.1f} of a width",
    Code.UNTOUCHED: "dice lie in new places, but neither an arm nor a flight was seen",
    Code.BLIND: "the light was out, or frames were missing, while the dice moved",
    Code.TAKEN_AWAY: "dice were taken away ({left})",
    Code.NOTHING_NEW: "something moved, and left the dice as they lay",
    Code.NEVER_RESTED: "what looked like a die was gone before it had rested in the clear",
    Code.STILL_COVERED: "an arm may still have been hiding dice",
    Code.STILL_MOVING: "something was still rolling",
    Code.FOUND_LATE: "it may have lain there unseen since the last throw",
    Code.TWO_THROWS: "the dice came so far apart in time that they may be two throws",
    Code.COLLECTED: "the dice were picked up as soon as they stopped",
    Code.KNOCKED: "earlier dice were moved by this throw ({dice})",
    Code.UNEXPLAINED: "there are new things of a die's size that were not read as dice ({things})",
    Code.COUNTED: "the tray was counted on request",
}


@dataclass(frozen=True)
class Reason:
    code: Code
    parts: dict[str, float] = field(default_factory=dict, hash=False)

    @property
    def words(self) -> str:
        return _WORDS[self.code].format(**self.parts)

    def as_json(self) -> dict[str, Any]:
        return {"code": self.code.value} | {k: round(v, 2) for k, v in self.parts.items()}


@dataclass(frozen=True)
class Decision:
    """`time` is when the dice came to rest. `read_at` is when their clearest picture was taken."""

    time: float
    kind: DecisionKind
    why: tuple[Reason, ...]
    dice: tuple[Die, ...] = ()
    leftovers: tuple[Die, ...] = ()
    read_at: float = 0
