"""The evidence by name, what it says in words, and how it is weighed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from models import manifest
from vision.reading import Die, Doubt


class Code(StrEnum):
    """`words` say that it is so, and `otherwise` that it is not. It gives its dice `doubt`."""

    words: str
    otherwise: str
    doubt: Doubt

    def __new__(cls, value: str, words: str = "", otherwise: str = "", doubt: str = "") -> "Code":
        code = str.__new__(cls, value)
        code._value_, code.words, code.otherwise = value, words, otherwise
        code.doubt = Doubt(doubt or Doubt.MAYBE_NOT_THROWN)
        return code

    # Whether dice were thrown
    CAME_IN = "came-in", "dice rolled into place, or came from outside the tray"
    ROLLED = "rolled", "dice were seen to roll", "no die was seen to roll"
    FAR = "far", "the dice lie far from their old places", "the dice hardly moved"
    AWAY = "away", "the dice were long out of view", "the dice were only briefly out of view"
    TURNED = "turned", "the dice have turned", "the dice have hardly turned"
    LIFTED = "lifted", "several dice were off the table at once"
    SHAKEN = "shaken", "the hand shook"
    UNDER_PALM = "under-palm", "the dice came from under the palm, not the fingertips"
    TIDY = "tidy", "the dice lie side by side in a row"
    SQUARE = "square", "the dice all lie the same way round"
    UNCHANGED = "unchanged", "a die may have lain there unseen since the last throw"
    NO_SURE_DIE = "no-sure-die", "nothing new is surely a die"
    # Whether they are the whole throw, and nothing else
    STILL_MOVING = "still-moving", "something was still rolling", "", Doubt.MOVING
    ROLLED_OUT = "rolled-out", "a die rolled out of view", "", Doubt.HIDDEN
    UNREAD = "unread", "something of a die's size had not been read", "", Doubt.HIDDEN
    UNCHECKED = "unchecked", "a die had not been seen since it was disturbed", "", Doubt.HIDDEN
    STILL_COVERED = "still-covered", "an arm may still have been hiding dice", "", Doubt.HIDDEN
    COVERED_NEAR = "covered-near", "an arm hid the tray beside the dice", "", Doubt.HIDDEN
    PARKED_NEAR = "parked-near", "something large lies beside the dice", "", Doubt.HIDDEN
    DROPPED = "dropped", "the hand that dropped the dice had not left", "", Doubt.HIDDEN
    HELD_BACK = "held-back", "fewer dice came down than were picked up", "", Doubt.HIDDEN
    KNOCKED = "knocked", "an earlier die was struck by this throw", "", Doubt.KNOCKED
    JOSTLED = "jostled", "an earlier die may only have been pushed", "", Doubt.KNOCKED
    STAYED = "stayed", "an earlier die may have been thrown, and have landed as it lay"
    ALTERED = "altered", "a die may have landed just where an earlier one lay"
    TWO_THROWS = "two-throws", "the dice stopped so far apart in time that they may be two throws"
    FOUND_LATE = "found-late", "these may be the rest of the last throw"
    BLIND = "blind", "the light was out, or frames were missing, while the dice moved"
    CAMERA_MOVED = "camera-moved", "the camera or the tray was moved"
    # Not weighed
    TAKEN_AWAY = "taken-away", "dice were taken away"
    NOTHING_NEW = "nothing-new", "something moved, and left the dice as they lay"
    UNEXPLAINED = "unexplained", "a new thing of a die's size was not read as a die"
    COUNTED = "counted", "the tray was counted on request"


Evidence = Mapping[Code, float]
"""How far each is so, from 0 to 1."""


@dataclass(frozen=True)
class Reason:
    """`parts` has the evidence's `amount`, and the `score` that all the evidence came to."""

    code: Code
    parts: dict[str, float] = field(default_factory=dict, hash=False)

    @property
    def words(self) -> str:
        return (self.parts.get("amount", 1) < 0.5 and self.code.otherwise) or self.code.words

    def as_json(self) -> dict[str, Any]:
        return {"code": self.code.value} | {k: round(v, 2) for k, v in self.parts.items()}


class Weighing(StrEnum):
    """By its name in the manifest, which has a weight for each piece of evidence."""

    THROWN = "thrown"
    """A logistic regression, whose score is the log odds that the dice were thrown."""
    WHOLE = "whole"
    """A noisy-or, whose score is the log chance that they are all the throw and nothing else."""

    def score(self, evidence: Evidence) -> float:
        weights = manifest.fitted(self)
        return weights["base"] + sum(weights[code] * amount for code, amount in evidence.items())

    def weightiest(self, evidence: Evidence, sign: int) -> Reason:
        """The evidence that counted most for (1) or against (-1). Some counts by being absent."""

        def weight(code: Code) -> float:
            absent = code.otherwise and evidence[code] < 0.5
            return sign * manifest.fitted(self)[code] * (evidence[code] - bool(absent))

        code = max(evidence, key=weight)
        return Reason(code, {"amount": float(evidence[code]), "score": float(self.score(evidence))})


class DecisionKind(StrEnum):
    THROW = "throw"
    ASK = "ask"
    NO_THROW = "no-throw"


@dataclass(frozen=True)
class Decision:
    """`time` is when the dice came to rest. `read_at` is when their last picture was taken."""

    time: float
    kind: DecisionKind
    why: tuple[Reason, ...]
    dice: tuple[Die, ...] = ()
    leftovers: tuple[Die, ...] = ()
    read_at: float = 0
