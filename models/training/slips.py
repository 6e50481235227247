"""Corrects wrong labels in real photos. Training favours hard samples, and would dwell on them."""

from dataclasses import replace

import numpy as np

from models.inputs import Placement, cut, softmax
from models.runtime import Network
from models.training.pool import MARK, PLACEMENT, Tile

_PIP_MARKS = 6
_BEYOND_DOUBT = 0.95


def mended(classifier: Network, tile: Tile) -> Tile:
    """With the classifier's count of pips wherever it is sure that the label's is wrong."""
    dice = tile.dice.copy()
    for die in dice:
        if die[PLACEMENT] == Placement.FLAT and die[MARK] < _PIP_MARKS:
            crop = cut(tile.picture, *die[:3])
            chances = softmax(classifier(np.array([crop]))[0])[0, :_PIP_MARKS]
            if chances.max() > _BEYOND_DOUBT:
                die[MARK] = chances.argmax()
    return replace(tile, dice=dice)
