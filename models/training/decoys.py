"""Finds what the finder mistakes for dice, so that the classifier can be taught better."""

from collections.abc import Sequence

import cv2
import numpy as np

from models.pixels import Floats
from models.runtime import Network
from models.spots import merged, votes
from models.training.pool import TILE, Tile

_SIDES = ((192, 64), (128,), (160, 80), (96,), (128, 48))
_LEAST_SCORE, _MOST = 0.06, 8


def fooling(finder: Network, tiles: Sequence[Tile]) -> list[Floats]:
    """For each tile, rows of x, y and size."""
    found = []
    for index, tile in enumerate(tiles):
        levels = []
        for side in _SIDES[index % len(_SIDES)]:
            small = cv2.resize(tile.picture, (side, side), interpolation=cv2.INTER_AREA)
            levels.append(votes(finder(small[None])[0][0], _LEAST_SCORE, side / TILE))
        spots = merged(np.vstack(levels))[:, :3]
        apart = np.abs((spots[:, :2] @ [1, 1j])[:, None] - tile.dice["place"])
        unlike = np.abs(np.log(spots[:, 2:] / tile.dice["size"])) > 0.8
        wrong = ((apart > tile.dice["size"] * 0.55) | unlike).all(1)
        found.append(spots[wrong][:_MOST].astype(np.float32))
    return found
