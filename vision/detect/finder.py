"""Finds the places in a picture where a die may be."""

import math
from functools import cached_property, reduce

import cv2
import numpy as np

from models.inputs import CROP_DIE_WIDTH, FINDER_STRIDE
from models.pixels import Floats, Image
from models.runtime import FINDER, shipped
from models.spots import merged, votes
from vision.resizing import resized

# A search at one size finds fewer false spots, so it can afford a lower score.
_LEAST_SCORE, _LEAST_SCORE_AT_SIZE = 0.2, 0.03
_BEST_DIE_SIZE = 17
_SEARCH_SIDE = 680
_FINEST_SIDE = 2 * _SEARCH_SIDE
_SMALLEST_SIDE = 32
_DIM, _MOST_GAIN = 110, 4
# onnxruntime keeps the memory that its largest input needed, so a large level is run in strips.
_STRIP_PIXELS = 250_000
_STRIP_MARGIN = 6 * FINDER_STRIDE


def _cells(level: Image) -> Floats:
    height, width = level.shape[:2]
    count = math.ceil(height * width / _STRIP_PIXELS)
    step = math.ceil(height / count / FINDER_STRIDE) * FINDER_STRIDE
    strips = []
    for top in range(0, height, step):
        above = min(top, _STRIP_MARGIN)
        cells = shipped(FINDER)(level[None, top - above : top + step + _STRIP_MARGIN])[0][0]
        strips.append(cells[:, above // FINDER_STRIDE : (above + step) // FINDER_STRIDE])
    return np.hstack(strips)


def _brightened(level: Image) -> Image:
    brightest = float(np.percentile(reduce(np.maximum, level[::8, ::8].transpose(2, 0, 1)), 99.5))
    if brightest >= _DIM:
        return level
    return cv2.convertScaleAbs(level, alpha=min(_DIM / max(brightest, 1), _MOST_GAIN))


def _votes_in(level: Image, scale: float, least_score: float = _LEAST_SCORE) -> Floats:
    if min(level.shape[:2]) < FINDER_STRIDE:
        return np.zeros((0, 4))
    found = votes(_cells(_brightened(level)), least_score)
    found[:, :2] = (found[:, :2] + 0.5) / scale - 0.5
    found[:, 2] /= scale
    return found


def _side(image: Image) -> float:
    return math.sqrt(image.shape[0] * image.shape[1])


def find_at_size(image: Image, die_size: float) -> Floats:
    """Rows of x, y, size and score, for dice within about a factor of two of `die_size`."""
    scale = min(_BEST_DIE_SIZE / die_size, _FINEST_SIDE / _side(image), 2)
    return merged(_votes_in(resized(image, scale), scale, _LEAST_SCORE_AT_SIZE))


class Pyramid:
    """A picture's spots of any size, as `find_at_size` gives them. Each depth is searched once."""

    def __init__(self, image: Image) -> None:
        self._image = image
        self._first = level = resized(image, min(_SEARCH_SIDE / _side(image), 1))
        self._coarse = [np.zeros((0, 4))]
        while min(level.shape[:2]) >= 2 * _SMALLEST_SIDE:
            level = resized(level, 0.5)
            self._coarse.append(_votes_in(level, _side(level) / _side(image)))

    def large(self) -> Floats:
        """From dice that fill the picture down to a twenty-fifth of it."""
        return merged(np.vstack(self._coarse))

    def usual(self) -> Floats:
        """Down to a fiftieth, at four times the cost."""
        return merged(np.vstack([self._fine, *self._coarse]))

    def tiny(self) -> Floats:
        """Down to a hundredth, at four times that, unless such dice would be too small to read."""
        if _side(self._image) * 15 <= _SEARCH_SIDE * CROP_DIE_WIDTH:
            return np.zeros((0, 4))
        finest = resized(self._image, _FINEST_SIDE / _side(self._image))
        return merged(np.vstack([self._votes(finest), self._fine, *self._coarse]))

    @cached_property
    def _fine(self) -> Floats:
        return self._votes(self._first)

    def _votes(self, level: Image) -> Floats:
        return _votes_in(level, level.shape[1] / self._image.shape[1])
