"""Finds what the networks mistake for dice, so that the classifier can be taught better."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from models.inputs import MARKS, Placement, cut, softmax
from models.pixels import Floats
from models.runtime import Network
from models.spots import merged, votes
from models.training.pool import SIZE, TILE, Tile

_SIDES = (128, 192, 96, 160, 256)
_LEAST_SCORE = 0.12
_PIPS = [MARKS.index(number) for number in "23456"]


def fooling_finder(
    finder: Network, tiles: Sequence[Tile], most: int, least_score: float = _LEAST_SCORE
) -> Iterator[Floats]:
    """For each tile, rows of x, y and size."""
    for index, tile in enumerate(tiles):
        side = _SIDES[index % len(_SIDES)]
        small = cv2.resize(tile.picture, (side, side), interpolation=cv2.INTER_AREA)
        spots = merged(votes(finder(small[None])[0][0], least_score))[:, :3] * (TILE / side)
        distance = np.linalg.norm(spots[:, None, :2] - tile.dice[None, :, :2], axis=2)
        yield np.asarray(spots[(distance > tile.dice[:, SIZE] * 0.55).all(1)][:most], np.float32)


def _accepted(classifier: Network, tile: Tile, spots: Floats) -> tuple[Floats, Floats]:
    """For each spot, whether the classifier takes it for a die, and whether it shows clear pips.

    Clear pips are more likely a die that a real photo's labels left out than a mistake.
    """
    if not len(spots):
        return np.zeros(0, bool), np.zeros(0, bool)
    marks, placements, *_ = classifier(np.array([cut(tile.picture, *spot) for spot in spots]))
    return softmax(placements)[:, Placement.NO_DIE] < 0.7, softmax(marks)[:, _PIPS].max(1) > 0.95


def fooling_both(finder: Network, classifier: Network, tiles: Sequence[Tile]) -> list[Floats]:
    """Like `fooling_finder`, without those that the classifier already turns down."""
    mistakes = zip(tiles, fooling_finder(finder, tiles, most=5), strict=True)
    judged = ((spots, *_accepted(classifier, tile, spots)) for tile, spots in mistakes)
    return [spots[accepted & ~pips] for spots, accepted, pips in judged]


def with_decoys(finder: Network, classifier: Network, tiles: Sequence[Tile]) -> Iterator[Tile]:
    """The tiles with both kinds of decoy, down to the weakest spots that a reader looks at."""
    for tile, spots in zip(tiles, fooling_finder(finder, tiles, 8, 0.04), strict=True):
        accepted, pips = _accepted(classifier, tile, spots)
        decoys = np.vstack([tile.decoys[:1], spots[~(accepted & pips)]])
        yield replace(tile, decoys=decoys, hard_decoys=spots[accepted & ~pips])
