"""Trains the finder."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.inputs import FINDER_DIE_SIZES, FINDER_STRIDE, Placement
from models.pixels import Floats, Image
from models.scenes.paint import pick
from models.training.augment import recoloured, spoiled
from models.training.fitting import Losses, fit, stacked
from models.training.networks import Finder
from models.training.pool import DIE_SIZES, PLACEMENT, SIZE, TILE, Tile

# A tile is resized to one of these; the largest make dice too big, which must then be ignored.
_TILE_SIDES = (80, 104, 104, *(128,) * 4, *(160,) * 4, 200, 200, 240, 440, 600)
_WINDOW = 160
_BATCH_PIXELS = 20 * _WINDOW**2
_REAL_SHARE = 0.1


def _targets(dice: Floats, cells: int) -> Floats:
    """Planes: is a centre, offset x and y, log width, weight of the first, weight of the rest."""
    planes = np.zeros((6, cells, cells), np.float32)
    planes[4] = 1
    smallest, largest = FINDER_DIE_SIZES
    dice = dice[dice[:, SIZE] < largest * 1.35]
    if not len(dice):
        return planes
    middles = (np.arange(cells) + 0.5) * FINDER_STRIDE - 0.5
    dx, dy = dice[:, 0] - middles[None, :, None], dice[:, 1] - middles[:, None, None]
    distances = np.hypot(dx, dy)
    nearest, distance = dice[distances.argmin(2)], distances.min(2)
    size = nearest[..., SIZE]
    inner = np.maximum(size * 0.27, FINDER_STRIDE * 0.71)
    wanted = (
        (nearest[..., PLACEMENT] != Placement.NO_DIE)
        & (size > smallest * 0.85)
        & (size < largest * 1.1)
    )
    near = distance < np.maximum(size * 0.45, inner)
    planes[0] = wanted & (distance < inner)
    planes[1] = (nearest[..., 0] - middles[None, :]) / FINDER_STRIDE
    planes[2] = (nearest[..., 1] - middles[:, None]) / FINDER_STRIDE
    planes[3] = np.log(size / FINDER_STRIDE)
    planes[4] = np.where(planes[0], np.minimum(20 / size, 1.5), ~near)
    planes[5] = (
        near * (nearest[..., PLACEMENT] != Placement.NO_DIE) * np.minimum(20 / size, 1.5) ** 2
    )
    return planes


def sample(rng: Generator, tile: Tile, side: int) -> tuple[Image, Floats]:
    window = min(side, _WINDOW)
    span = round(TILE * window / side)
    left, top = rng.integers(TILE - span + 1, size=2)
    how = cv2.INTER_AREA if side < 160 and rng.random() < 0.7 else cv2.INTER_LINEAR
    part = tile.picture[top : top + span, left : left + span]
    picture = cv2.resize(part, (window, window), interpolation=how)
    dice = tile.dice.copy()
    dice[:, :2] = (dice[:, :2] - (left, top) + 0.5) * (window / span) - 0.5
    dice[:, SIZE] *= window / span
    for axis in (0, 1):
        if rng.random() < 0.5:
            picture = cv2.flip(picture, 1 - axis)
            dice[:, axis] = window - 1 - dice[:, axis]
    if rng.random() < 0.5:
        picture, dice[:, :2] = cv2.transpose(picture), dice[:, 1::-1].copy()
    picture = spoiled(rng, picture, DIE_SIZES[0] * side / TILE)
    return recoloured(rng, picture), _targets(dice, window // FINDER_STRIDE)


def finder_losses(cells: Tensor, targets: Tensor) -> Losses:
    miss = (cells[:, 0].sigmoid() - targets[:, 0]).abs()
    heat = functional.binary_cross_entropy_with_logits(cells[:, 0], targets[:, 0], reduction="none")
    error = (cells[:, 1:] - targets[:, 1:4]).abs()
    place = error[:, :2].sum(1) / targets[:, 3].exp() + error[:, 2]
    positives = max(float((targets[:, 0] * targets[:, 4]).sum()), 250)
    return {
        "heat": (heat * (miss + 0.05) * targets[:, 4]).sum() / positives,
        "place": (place * targets[:, 5]).sum() / positives,
    }


def train_finder(
    finder: Finder, rendered: Sequence[Tile], real: Sequence[Tile], steps: int, checkpoint: Path
) -> None:
    def losses(rng: Generator) -> Losses:
        side = pick(rng, _TILE_SIDES)
        count = min(40, _BATCH_PIXELS // min(side, _WINDOW) ** 2)
        sources = [real if real and rng.random() < _REAL_SHARE else rendered for _ in range(count)]
        pictures, targets = stacked([sample(rng, pick(rng, source), side) for source in sources])
        return finder_losses(finder(pictures), targets)

    fit(finder, losses, steps, seed=1 + bool(real), checkpoint=checkpoint)
