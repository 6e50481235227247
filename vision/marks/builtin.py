"""Names a die's mark from a built-in set."""

from dataclasses import dataclass

from models.dice_sets import DiceSet
from models.inputs import MARKS
from models.pixels import Floats
from vision.reading import Doubt

SURE_MARK = 0.95


@dataclass(frozen=True)
class Guess:
    mark: str
    confidence: float
    doubt: Doubt | None


def name_mark(dice_set: DiceSet, chances: Floats) -> Guess:
    """The likeliest mark of the set, given a probability for each of `MARKS`."""
    if MARKS[int(chances.argmax())] == "blank":
        # Training has marks that are worn away, so a blank scores a little for every mark: sharpen.
        chances = chances**2 / (chances**2).sum()
    within = {mark.name: float(chances[MARKS.index(mark.name)]) for mark in dice_set.marks}
    best = max(within, key=within.__getitem__)
    outside = 1 - sum(within.values())
    # Marks outside the chosen set are far rarer in play than in training, so they are discounted.
    confidence = within[best] / (1 - outside * 0.7)
    if confidence >= SURE_MARK:
        return Guess(best, min(confidence, 1), None)
    return Guess(best, confidence, Doubt.UNKNOWN_MARK if outside > 0.5 else Doubt.UNCLEAR)
