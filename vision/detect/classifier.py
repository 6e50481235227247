"""Runs the classifier on dice cut from a picture."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from models.inputs import softmax, turned_crop
from models.pixels import Floats, Image
from models.runtime import BASE, shipped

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

    def of(self, example: int) -> "Views":
        """Indexed by turn alone."""
        return Views(*(each[example] for each in vars(self).values()))

    def after(self, earlier: "Views | None") -> "Views":
        """One example's turns, added to those that it had before."""
        if earlier is None:
            return self
        return Views(*map(np.vstack, zip(vars(earlier).values(), vars(self).values(), strict=True)))


def classify(examples: Sequence[Image], angles: Sequence[float], network: str = BASE) -> Views:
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
