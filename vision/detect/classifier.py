"""Runs the classifier on dice cut from a picture."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from models.inputs import CROP_SIDE, softmax, turned_crop
from models.pixels import Floats, Image
from models.runtime import CLASSIFIER, shipped

# Small batches keep the runtime's memory low.
_BATCH = 24
_LEAST_CHANCE = 1e-4


@dataclass(frozen=True)
class Views:
    """The classifier's outputs, indexed by example and then by turn.

    `marks` and `placements` are probabilities, over `MARKS` and `Placement`; `embeddings` are unit
    vectors. `leans`, defined in `vision.detect.tilt`, are those of the unturned example. The die is
    `offsets` from its middle, as x + iy in die widths, and `growths` times as wide as it was cut.
    """

    marks: Floats
    placements: Floats
    embeddings: Floats
    leans: Floats
    offsets: Floats
    growths: Floats

    def of(self, example: int) -> "Views":
        """Indexed by turn alone."""
        return Views(*(each[example] for each in vars(self).values()))

    def after(self, earlier: "Views") -> "Views":
        """One example's turns, added to those that it had before."""
        pairs = zip(vars(earlier).values(), vars(self).values(), strict=True)
        return Views(*map(np.concatenate, pairs))


def pooled(chances: Floats) -> Floats:
    """The geometric mean of probabilities over the turns, which are the rows."""
    means = np.exp(np.log(chances + _LEAST_CHANCE).sum(0) / len(chances))
    return np.asarray(means / means.sum())


def run_on_turns(
    network: str, examples: Sequence[Image], angles: Sequence[float], side: int
) -> list[Floats]:
    """A network's outputs for one or more examples, each at every angle, in degrees."""
    wanted = [(example, angle) for example in examples for angle in angles]
    batches = [
        shipped(network)(np.array([turned_crop(*each, side) for each in wanted[i : i + _BATCH]]))
        for i in range(0, len(wanted), _BATCH)
    ]
    outputs = (np.concatenate(output) for output in zip(*batches, strict=True))
    return [each.reshape(len(examples), len(angles), *each.shape[1:]) for each in outputs]


def classify(examples: Sequence[Image], angles: Sequence[float]) -> Views:
    """The examples are from `cut_example`."""
    marks, placements, embeddings, leans, boxes = run_on_turns(
        CLASSIFIER, examples, angles, CROP_SIDE
    )
    back = np.exp(1j * np.radians(angles))
    leans, offsets = ((each[..., 0] + 1j * each[..., 1]) * back for each in (leans, boxes))
    return Views(
        softmax(marks), softmax(placements), embeddings, leans, offsets, np.exp(boxes[..., 2])
    )
