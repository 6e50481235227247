"""How pictures are cut and scaled for the networks, and what their outputs mean.

Training and reading both go through this module, so they cannot drift apart.
"""

from enum import IntEnum

import cv2
import numpy as np

from models.numbered import SHAPES
from models.pixels import Floats, Image

FINDER_STRIDE = 8
FINDER_MULTIPLE = 16
"""The height and width of the finder's input are multiples of this."""
FINDER_DIE_SIZES = (9.0, 38.0)
"""The widths of die, in pixels of its input, that the finder is trained to report."""

CROP_SIDE = 48
CROP_DIE_WIDTH = 32
EXAMPLE_SIDE = 72
NUMERAL_SIDE, NUMERAL_DIE_WIDTH = 56, 42
OUTSIDE = (114, 114, 114)

MARKS = (
    *"123456",
    "skull",
    "shield",
    "black-shield",
    "burst",
    "bang",
    "blank",
    "numerals",
    "other",
)
"""The classifier's `marks` output.

`numerals` is a cube with numerals, or a die of any other shape. `other` is a cube with any drawing
that is none of the rest.
"""

NUMBERS = tuple(dict.fromkeys(SHAPES["d20"] + SHAPES["d100"]))
"""The numeral reader's `numbers` output. Its `shapes` are in the order of `SHAPES`."""


class Placement(IntEnum):
    """How the die in the middle of a crop lies."""

    NO_DIE = 0
    FLAT = 1
    COCKED = 2
    STACKED = 3
    HIDDEN = 4


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))


def cut(
    image: Image, x: float, y: float, size: float, angle: float = 0, side: int = CROP_SIDE
) -> Image:
    """A square about `x`, `y`, turned by `angle` degrees, where `size` becomes a die's width."""
    matrix = cv2.getRotationMatrix2D((float(x), float(y)), angle, CROP_DIE_WIDTH / float(size))
    matrix[:, 2] += (side - 1) / 2 - np.array([x, y])
    return cv2.warpAffine(image, matrix, (side, side), borderValue=OUTSIDE)


def cut_example(image: Image, x: float, y: float, size: float) -> Image:
    """One die from a full-size picture, with enough margin to be turned by any angle."""
    step = min(int(size / CROP_DIE_WIDTH + 0.4), *image.shape[:2])
    if step < 2:
        return cut(image, x, y, size, side=EXAMPLE_SIDE)
    # Averaging whole blocks first is quick, and keeps fine lines that sampling would skip.
    reach = size * EXAMPLE_SIDE / CROP_DIE_WIDTH / 2 + step
    height, width = image.shape[:2]
    left, top = int(np.clip(x - reach, 0, width - step)), int(np.clip(y - reach, 0, height - step))
    columns = max(1, int(min(x + reach, width) - left) // step)
    rows = max(1, int(min(y + reach, height) - top) // step)
    patch = image[top : top + rows * step, left : left + columns * step]
    small = cv2.resize(patch, (columns, rows), interpolation=cv2.INTER_AREA)
    x, y = (x - left + 0.5) / step - 0.5, (y - top + 0.5) / step - 0.5
    return cut(small, x, y, size / step, side=EXAMPLE_SIDE)


def turned_crop(example: Image, angle: float, side: int = CROP_SIDE) -> Image:
    """A network's input for an example, turned by `angle` degrees."""
    middle = (EXAMPLE_SIDE - 1) / 2
    return cut(example, middle, middle, CROP_DIE_WIDTH, angle, side)
