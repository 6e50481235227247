"""Runs the classifier on dice cut from a picture."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from models.inputs import softmax, turned_crop
from models.pixels import Floats, Image
from models.runtime import shipped

# Small batches keep the runtime's memory low.
_BATCH = 24


@dataclass(frozen=True)
class Views:
    """The classifier's outputs, indexed by example and then by turn.

    `marks` and `placements` are probabilities, over `MARKS` and `Placement`; `embeddings` are unit
    vectors. `leans`, defined in `vision.detect.tilt`, are those of the unturned example.
    """

    marks: Floats
    placements: Floats
    embeddings: Floats
    leans: Floats

    def of(self, example: int) -> list[Floats]:
        return [
            each[example] for each in (self.marks, self.placements, self.embeddings, self.leans)
        ]


def classify(
    examples: Sequence[Image], angles: Sequence[float], network: str = "classifier"
) -> Views:
    """Look at one or more examples (see `cut_example`), each at every angle, in degrees."""
    wanted = [(example, angle) for example in examples for angle in angles]
    batches = [
        shipped(network)(np.array([turned_crop(*each) for each in wanted[i : i + _BATCH]]))
        for i in range(0, len(wanted), _BATCH)
    ]
    marks, placements, embeddings, leans = (
        np.vstack(output).reshape(len(examples), len(angles), -1)
        for output in zip(*batches, strict=True)
    )
    unturned = (leans @ [1, 1j]) * np.exp(1j * np.radians(angles))
    return Views(
        softmax(marks), softmax(placements), embeddings, np.dstack([unturned.real, unturned.imag])
    )
