"""A place that may hold a die, with what the networks say of it."""

import math
from dataclasses import dataclass

import numpy as np

from models.inputs import MARKS, Placement
from models.pixels import Floats, Image
from vision.detect.classifier import Views
from vision.detect.tilt import Tilt

NUMERALS = MARKS.index("numerals")
CREDIBLE = 3.0
"""Above these `odds`, a spot is a die that others are compared with."""

_CLEAR_ODDS, _CLEAR_MARK = 5.0, 0.9
# The numeral reader tells a numeral from another drawing better than the classifier does.
_SOME_NUMERALS = 0.2


@dataclass(frozen=True)
class Candidate:
    """A place that may hold a die, before any dice set is applied.

    `score` is the finder's and `views` the classifier's, whose mean gives the probabilities of
    `marks` and `placements`. `place` and `lean` are as `vision.detect.tilt` takes them. `odds` are
    the networks' own log odds that it is a die, and `probability` is the calibrated one. It is
    `askew` if it leans unlike the clear dice.
    """

    x: float
    y: float
    size: float
    score: float
    example: Image
    views: Views
    marks: Floats
    placements: Floats
    odds: float
    place: complex
    lean: complex
    askew: bool = False
    probability: float = 0

    @property
    def has_numerals(self) -> bool:
        """If so it may be no cube, and only the numeral reader can tell how it leans."""
        return bool(self.marks[NUMERALS] > max(_SOME_NUMERALS, self.marks[:NUMERALS].sum()))

    @property
    def is_clear(self) -> bool:
        return self.odds > _CLEAR_ODDS and bool(self.marks.max() > _CLEAR_MARK)

    @property
    def rank(self) -> float:
        """Decides between crops of one die. A good one shows a clear mark, and the right size."""
        miscut = abs(math.log(self.views.growths[-1]))
        return self.odds - finder_odds(self.score) / 2 + 3 * math.log(self.marks.max()) - 6 * miscut

    @property
    def cube_lean(self) -> complex | None:
        return None if self.has_numerals else self.lean

    def distance(self, other: "Candidate") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)


def finder_odds(score: float) -> float:
    return math.log(score / (1.001 - score))


def classifier_odds(views: Views) -> float:
    nones = views.placements[:, Placement.NO_DIE].tolist()
    return sum(math.log((1.001 - none) / (none + 0.001)) for none in nones) / len(nones)


def tilt_of(dice: list[Candidate]) -> Tilt | None:
    cubes = [(each.place, each.lean) for each in dice if not each.has_numerals]
    return Tilt.fitted(*np.array(cubes).T) if cubes else None
