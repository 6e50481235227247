"""Finds the places in a picture where a die may be, by running the finder at each scale."""

import math
from collections.abc import Iterator
from functools import reduce
from itertools import islice

import cv2
import numpy as np

from models.inputs import FINDER_DIE_SIZES, FINDER_MULTIPLE, FINDER_STRIDE
from models.pixels import Floats, Image
from models.runtime import FINDER, shipped
from models.spots import merged, padded, votes
from vision.resizing import resized
from vision.tray import Tray

# At the first scale, a die a hundredth as long as the picture is still one that the finder sees.
_LONGEST_SIDE, _MOST_PIXELS = 960, 830**2
# With this size at the first of two scales, it sees dice from 0.6 to 4 times as wide.
_USUAL_DIE, _SCALES_ROUND_A_SIZE = 16, 2
_MOST_ZOOM, _MOST_PIXELS_ROUND_A_SIZE = 2, 1400**2
# A level with few cells has few false spots, so it can afford a lower score.
_LEAST_SCORES, _PIXELS_AT_THE_HIGHER = (0.02, 0.2), 700_000
_FEW_PIXELS = 125_000
# The classifier chooses between sizes better than the finder does.
_OTHER_SIZE = 0.3
# In die widths. The finder judges a die by about so much of its surroundings.
_CONTEXT = 2.5
_DIM, _MOST_GAIN = 110, 4
# onnxruntime keeps the memory that its largest input needed, so a large level is run in strips.
_STRIP_PIXELS = 400_000
_STRIP_MARGIN = 4 * FINDER_MULTIPLE


def _cells(level: Image) -> Floats:
    height, width = level.shape[:2]
    count = math.ceil(height * width / _STRIP_PIXELS)
    step = math.ceil(height / count / FINDER_MULTIPLE) * FINDER_MULTIPLE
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


def _levels(image: Image, scale: float) -> Iterator[tuple[Image, float]]:
    """Ever smaller copies, each with its scale. Small ones are cheap, so there are more."""
    level, first = _brightened(resized(image, scale)), scale
    yield level, scale
    while min(level.shape[:2]) > FINDER_DIE_SIZES[1]:
        if level.shape[0] * level.shape[1] < _FEW_PIXELS and scale < first:
            between = resized(level, 0.5**0.5)
            yield between, scale * between.shape[1] / level.shape[1]
        level, scale = resized(level, 0.5), scale / 2
        yield level, scale


def _votes(level: Image, scale: float) -> Floats:
    lower, higher = _LEAST_SCORES
    share = math.sqrt(level.shape[0] * level.shape[1] / _PIXELS_AT_THE_HIGHER)
    return votes(_cells(padded(level)), max(lower, higher * min(share, 1)), scale)


def find(image: Image, die_size: float | None = None) -> Floats:
    """Rows of x, y, size and score, best first, for dice of any size or of about `die_size`."""
    height, width = image.shape[:2]
    if die_size:
        most = math.sqrt(_MOST_PIXELS_ROUND_A_SIZE / (height * width))
        scale = min(_USUAL_DIE / die_size, most, _MOST_ZOOM)
    else:
        scale = min(
            _LONGEST_SIDE / max(height, width), math.sqrt(_MOST_PIXELS / (height * width)), 1
        )
    levels = islice(_levels(image, scale), _SCALES_ROUND_A_SIZE if die_size else None)
    found = np.vstack([_votes(*level) for level in levels])
    outside = np.maximum(-found[:, :2], found[:, :2] - (width, height)).max(1)
    return merged(found[outside < found[:, 2] / 4], _OTHER_SIZE)


def find_in_tray(image: Image, tray: Tray) -> Floats:
    """`tray` is in pixels of the picture, and only the part round its outline is searched."""
    if not tray.outline:
        return find(image, tray.die_size)
    outline, margin = np.array(tray.outline, np.float32), _CONTEXT * tray.die_size
    left, top = (outline.min(0) - margin).clip(0, [tray.width - 1, tray.height - 1]).astype(int)
    right, bottom = (outline.max(0) + margin).clip(min=1).astype(int)
    spots = find(image[top:bottom, left:right], tray.die_size)
    spots[:, :2] += left, top
    return spots[[cv2.pointPolygonTest(outline, (x, y), False) >= 0 for x, y, _, _ in spots]]
