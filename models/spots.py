"""Turns the finder's grid of cells into places where a die may be."""

import cv2
import numpy as np

from models.inputs import FINDER_DIE_SIZES, FINDER_MULTIPLE, FINDER_STRIDE, OUTSIDE
from models.pixels import Floats, Image

_MOST_VOTES = 4000
_SAME_DIE = 0.3
_TOO_CLOSE = 0.6


def votes(cells: Floats, least_score: float, scale: float = 1) -> Floats:
    """A row of x, y, size and score for each cell that sees a die.

    They are in pixels of the picture that was resized by `scale` to make the finder's input.
    """
    rows, columns = np.nonzero(cells[0] > np.log(least_score / (1 - least_score)))
    logit, dx, dy, log_size = cells[:, rows, columns]
    size = np.exp(log_size) * FINDER_STRIDE
    step = FINDER_STRIDE / scale
    x, y = (columns + 0.5 + dx) * step - 0.5, (rows + 0.5 + dy) * step - 0.5
    found = np.column_stack([x, y, size / scale, 1 / (1 + np.exp(-logit))])
    return np.compress((size >= FINDER_DIE_SIZES[0]) & (size <= FINDER_DIE_SIZES[1]), found, 0)


def padded(picture: Image) -> Image:
    """To a size that the finder takes."""
    below, right = (-side % FINDER_MULTIPLE for side in picture.shape[:2])
    return cv2.copyMakeBorder(picture, 0, below, 0, right, cv2.BORDER_CONSTANT, value=OUTSIDE)


def merged(found: Floats, other_size: float = 0.55) -> Floats:
    """One row a die, best first: agreeing votes are averaged and weaker rivals dropped.

    A rival stays if the logarithm of its size differs by more than `other_size`.
    """
    left = found[np.argsort(-found[:, 3], kind="stable")][:_MOST_VOTES]
    spots = []
    while len(left):
        x, y, size, score = left[0]
        distance = np.hypot(left[:, 0] - x, left[:, 1] - y)
        alike = np.abs(np.log(left[:, 2] / size))
        agreeing = left[(distance < size * _SAME_DIE) & (alike < 0.3)]
        weights = agreeing[:, 3] ** 3
        spots.append([*(weights @ agreeing[:, :3] / weights.sum()), score])
        # A spot of quite another size may be the true die round a pip; the classifier decides.
        left = left[(distance >= np.minimum(size, left[:, 2]) * _TOO_CLOSE) | (alike > other_size)]
    return np.array(spots).reshape(-1, 4)
