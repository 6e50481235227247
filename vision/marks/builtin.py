"""Names a die's mark from a built-in set."""

from collections.abc import Sequence
from dataclasses import dataclass

from models.dice_sets import Mark
from models.inputs import MARKS
from models.pixels import Floats
from vision.reading import Doubt

SURE_MARK = 0.95
# A drawing that looks like pips is rarer in play than in training. One that looks like a skull or
# a shield is not, since many games have dice with symbols.
_DISCOUNT = 0.7


@dataclass(frozen=True)
class Guess:
    """A side of a numbered die is named by `taught_name`, and has the `lean` of that side."""

    mark: str
    confidence: float
    doubt: Doubt | None
    lean: complex | None = None


def name_mark(marks: Sequence[Mark], chances: Floats) -> Guess:
    """The likeliest of `marks`, given a probability for each of `MARKS`."""
    if MARKS[int(chances.argmax())] == "blank":
        # Training has marks that are worn away, so a blank scores a little for every mark: sharpen.
        chances = chances**2 / (chances**2).sum()
    within = {mark.name: float(chances[MARKS.index(mark.name)]) for mark in marks}
    best = max(within, key=within.__getitem__)
    outside = 1 - sum(within.values())
    confidence = within[best] / (1 - outside * _DISCOUNT * best.isdigit())
    if confidence >= SURE_MARK:
        return Guess(best, min(confidence, 1), None)
    return Guess(best, confidence, Doubt.UNKNOWN_MARK if outside > 0.5 else Doubt.UNCLEAR)
