"""Names a die's mark from a taught set, by likeness to its examples."""

import numpy as np

from models.dice_sets import DiceSet
from models.pixels import Floats
from vision.classifier import classify, softmax
from vision.naming import SURE_MARK, Guess
from vision.reading import Doubt

_EXAMPLE_ANGLES = range(0, 360, 45)
_SHARPNESS = 30
_LEAST_LIKENESS = 0.65


def mean_direction(embeddings: Floats) -> Floats:
    """One unit vector for all the turns of an example, which are on the last axis but one."""
    total = embeddings.sum(-2)
    return np.asarray(total / np.linalg.norm(total, axis=-1, keepdims=True))


class Likeness:
    def __init__(self, dice_set: DiceSet) -> None:
        self._names = [mark.name for mark in dice_set.marks]
        self._examples = [
            mean_direction(classify(mark.examples, _EXAMPLE_ANGLES).embeddings)
            for mark in dice_set.marks
        ]

    def name_mark(self, embeddings: Floats) -> Guess:
        """The most alike mark, given one die's embedding at each turn."""
        direction = mean_direction(embeddings)
        likeness = np.array([(examples @ direction).max() for examples in self._examples])
        best = int(likeness.argmax())
        confidence = float(softmax(np.append(likeness, _LEAST_LIKENESS) * _SHARPNESS)[best])
        doubt = Doubt.UNKNOWN_MARK if likeness[best] < _LEAST_LIKENESS else Doubt.UNCLEAR
        return Guess(self._names[best], confidence, None if confidence >= SURE_MARK else doubt)
