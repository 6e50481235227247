"""Names a die's mark from a built-in set."""

from collections.abc import Sequence
from dataclasses import dataclass

from models.dice_sets import BUILT_IN_MARKS, Mark
from models.inputs import MARKS
from models.pixels import Floats
from vision.reading import Doubt

SURE_MARK = 0.95
# How much the chance of a mark outside the set counts. A drawing that looks like pips is rarer in
# play than in training. One like a skull or a shield is not, since many games have symbol dice,
# and it is likelier still where nobody has said which game's dice are in play.
_AGAINST_PIPS, _AGAINST_ANY_GAME = 0.3, 2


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
    any_game = len(within) == len(BUILT_IN_MARKS)
    weight = _AGAINST_PIPS if best.isdigit() else _AGAINST_ANY_GAME if any_game else 1
    confidence = within[best] / (1 - outside + outside * weight)
    if confidence >= SURE_MARK:
        return Guess(best, min(confidence, 1), None)
    return Guess(best, confidence, Doubt.UNKNOWN_MARK if outside > 0.5 else Doubt.UNCLEAR)
