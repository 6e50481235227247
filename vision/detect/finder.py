"""Finds the places in a picture where a die may be."""

import math

import cv2
import numpy as np

from models.inputs import FINDER_STRIDE
from models.pixels import Floats, Image
from models.runtime import shipped
from models.spots import merged, votes
from vision.resizing import resized

# Fewer things are mistaken for dice at one size than at all, so a feebler spot is worth a look.
_LEAST_SCORE, _LEAST_SCORE_AT_SIZE = 0.2, 0.03
_BEST_DIE_SIZE = 17
_SEARCH_SIDE = 680
_FINEST_SIDE = 2 * _SEARCH_SIDE
_SMALLEST_SIDE = 32
_DIM, _MOST_GAIN = 110, 4
# The runtime never gives back what its largest input needed, so a large level goes in strips.
_STRIP_PIXELS = 250_000
_STRIP_MARGIN = 6 * FINDER_STRIDE


def _cells(level: Image) -> Floats:
    height, width = level.shape[:2]
    count = math.ceil(height * width / _STRIP_PIXELS)
    step = math.ceil(height / count / FINDER_STRIDE) * FINDER_STRIDE
    strips = []
    for top in range(0, height, step):
        above = min(top, _STRIP_MARGIN)
        cells = shipped("finder")(level[None, top - above : top + step + _STRIP_MARGIN])[0][0]
        strips.append(cells[:, above // FINDER_STRIDE : (above + step) // FINDER_STRIDE])
    return np.hstack(strips)


def _brightened(level: Image) -> Image:
    brightest = float(np.percentile(level[::8, ::8].max(2), 99.5))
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


def find_any_size(image: Image, finer: bool = False) -> Floats:
    """Like `find_at_size`, from dice that fill the picture down to a fiftieth of it.

    `finer` halves the smallest size, at four times the cost.
    """
    limit = _FINEST_SIDE if finer else _SEARCH_SIDE
    level = resized(image, min(limit / _side(image), 2 if finer else 1))
    found = [_votes_in(level, level.shape[1] / image.shape[1])]
    while min(level.shape[:2]) >= 2 * _SMALLEST_SIDE:
        level = resized(level, 0.5)
        found.append(_votes_in(level, _side(level) / _side(image)))
    return merged(np.vstack(found))


def too_small_to_trust(image: Image, die_size: float) -> bool:
    """Whether `find_any_size` needs `finer` to be sure of finding every die of this size."""
    return die_size * min(_SEARCH_SIDE / _side(image), 1) < 15
