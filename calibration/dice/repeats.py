"""Noticing the same dice twice, which would make a set's test of itself look better than it is."""

from collections.abc import Sequence

import cv2
import numpy as np

from models.inputs import CROP_DIE_WIDTH, EXAMPLE_SIDE, cut
from models.pixels import Image
from vision.marks.features import features_of
from vision.resizing import averaged

_TWIN = 0.04
_SAME_MARK = 0.07
_WORTH_ALIGNING = 12
# In a photo that was saved again, the finder's centre and size differ a little.
_ZOOMS = np.linspace(0.88, 1.12, 9)
_COMPARED_SIDE = 56
_SAME_PICTURE = 0.99


def has_twin(example: Image, others: Sequence[Image], within: float = _TWIN) -> bool:
    """Whether one of `others` has the very same mark, at any turn."""
    features = [features_of(each) for each in others]
    return bool(features and features_of(example).distances(features).min() < within)


def repeats(examples: Sequence[Image], others: Sequence[Image]) -> bool:
    """Whether a picture's dice are among `others` already. A few may lie alike by chance."""
    return 2 * sum(_seen_before(each, others) for each in examples) > len(examples)


def _seen_before(example: Image, others: Sequence[Image]) -> bool:
    """Whether one of `others` shows this very die as it lies: its mark, turn and surroundings."""
    small, middle = _small(example), (EXAMPLE_SIDE - 1) / 2
    near = [each for each in others if cv2.absdiff(small, _small(each)).mean() < _WORTH_ALIGNING]
    zoomed = [
        cut(_smooth(example), middle, middle, CROP_DIE_WIDTH * zoom, side=_COMPARED_SIDE)
        for zoom in (_ZOOMS if near else ())
    ]
    same = [each for each in near if _likeness(_smooth(each), zoomed) > _SAME_PICTURE]
    return has_twin(example, same, _SAME_MARK)


def _likeness(picture: Image, parts: Sequence[Image]) -> float:
    return max(
        float(cv2.matchTemplate(picture, each, cv2.TM_CCOEFF_NORMED).max()) for each in parts
    )


def _small(example: Image) -> Image:
    return averaged(example, 0.25)


def _smooth(example: Image) -> Image:
    return cv2.GaussianBlur(example, (0, 0), 1.2)
