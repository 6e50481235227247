"""What the networks say of one spot, and how their answers are pooled."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from models.inputs import softmax
from models.pixels import Floats, Image
from vision.detect import weights
from vision.detect.classifier import Views

_LEAST_CHANCE = 1e-4


def mean_log(chances: Floats) -> Floats:
    """Over the turns, which are the rows."""
    return np.asarray(np.log(chances + _LEAST_CHANCE).mean(0))


def _pooled(tuned: Floats, base: Floats, says: dict[str, float]) -> Floats:
    return softmax(says["tuned"] * mean_log(tuned) + says["base"] * mean_log(base))


@dataclass(frozen=True)
class Predictions:
    """`score` is the finder's. Each classifier's views have a row for each turn it looked at."""

    x: float
    y: float
    size: float
    score: float
    example: Image
    tuned: Views
    base: Views | None = None

    @cached_property
    def marks(self) -> Floats:
        if self.base is None:
            return np.asarray(self.tuned.marks.mean(0))
        return _pooled(self.tuned.marks, self.base.marks, weights.MARKS)

    @cached_property
    def placements(self) -> Floats:
        if self.base is None:
            return np.asarray(self.tuned.placements.mean(0))
        return _pooled(self.tuned.placements, self.base.placements, weights.PLACEMENTS)

    @property
    def views(self) -> list[Views]:
        return [self.tuned, self.base] if self.base else [self.tuned]

    @property
    def lean(self) -> complex:
        return complex(*np.mean([each.leans.mean(0) for each in self.views], 0))
