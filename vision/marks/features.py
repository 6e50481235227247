"""How unlike two dice's marks are, by the classifier and by their ink in equal parts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from models.inputs import EXAMPLE_SIDE, MARKS
from models.pixels import Floats, Image
from vision.detect.classifier import Views, classify
from vision.marks.ink import Ink, ink_of, overlaps
from vision.marks.tints import tints_of

_ANGLES = (10, 65, 130, 195, 250, 305)
_BLANK = MARKS.index("blank")


@dataclass(frozen=True, eq=False)
class Features:
    """An example, with the classifier's unit vector for it and its chance of being blank."""

    example: Image
    direction: Floats
    blank: float

    @classmethod
    def of(cls, example: Image, views: Views) -> "Features":
        """`views` are indexed by turn."""
        total = views.embeddings.sum(0)
        return cls(example, total / np.linalg.norm(total), float(views.marks[:, _BLANK].mean()))

    @classmethod
    def of_each(cls, examples: Sequence[Image], angles: Sequence[float]) -> list["Features"]:
        views = classify(examples, angles)
        return [cls.of(example, views.of(at)) for at, example in enumerate(examples)]

    @cached_property
    def ink(self) -> Ink:
        return ink_of(self.example)

    @cached_property
    def tints(self) -> Floats:
        return tints_of(self.example)

    def tints_apart(self, others: Sequence["Features"]) -> Floats:
        """A row for each of `others`, and a column for each `Cue`."""
        return np.asarray(np.linalg.norm([other.tints - self.tints for other in others], axis=2))

    def distances(self, others: Sequence["Features"]) -> Floats:
        """From 0 for the same picture. One mark twice is near 0.05, and two marks near 0.5."""
        by_classifier = np.array([other.direction for other in others]) @ self.direction
        by_ink = overlaps(ink_of(self.example, movable=True), [other.ink for other in others])
        # All the ink that a blank side has is its marbling, its glints and its own edge.
        both_blank = self.blank * np.array([other.blank for other in others])
        by_ink += (1 - by_ink) * both_blank
        return np.asarray(np.maximum(0, 1 - (by_classifier + by_ink) / 2))


def features_of(example: Image) -> Features:
    """Remembered, so that a set is ready again at once after a correction."""
    return _features_of(example.tobytes())


@lru_cache(maxsize=2048)
def _features_of(pixels: bytes) -> Features:
    example = np.frombuffer(pixels, np.uint8).reshape(EXAMPLE_SIDE, EXAMPLE_SIDE, 3)
    return Features.of_each([example], _ANGLES)[0]
