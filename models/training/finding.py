"""Trains the finder."""

import cmath
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product

import cv2
import numpy as np
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from models.inputs import FINDER_DIE_SIZES, FINDER_STRIDE, OUTSIDE, Placement
from models.pixels import Floats, Image
from models.scenes.paint import filled, pick
from models.training.augment import covered, past_line, recoloured, spoiled
from models.training.fitting import Losses, Run, fit, stacked
from models.training.networks import Finder
from models.training.pool import DIE_SIZES, TILE, Tile

# A tile is resized to one of these; the largest make dice too big, which must then be ignored.
_TILE_SIDES = (80, 80, 96, 96, *(112,) * 2, *(128,) * 3, *(160,) * 3, 200, 200, 240, 440, 700)
_FAR_SIDES, _SPECK = (32, 32, 48, 56), 6.8
_WINDOW, _MIXED_WINDOW = 160, 128
_BATCH_PIXELS = 20 * _WINDOW**2
_REAL_SHARE, _COVERED_SHARE = 0.14, 0.12


def _targets(places: Floats, sizes: Floats, counted: Floats, cells: int) -> Floats:
    """Planes: is a centre, offset x and y, log width, weight of the first, weight of the rest.

    Near a die that is not `counted`, any answer will do.
    """
    planes = np.zeros((6, cells, cells), np.float32)
    planes[4] = 1
    smallest, largest = FINDER_DIE_SIZES
    if not (kept := sizes < largest * 1.35).any():
        return planes
    middles = (np.arange(cells) + 0.5) * FINDER_STRIDE - 0.5
    grid = middles[None] + 1j * middles[:, None]
    nearest = np.abs(places[kept] - grid[..., None]).argmin(2)
    place, size, counted = (each[kept][nearest] for each in (places, sizes, counted))
    offset = place - grid
    inner = np.maximum(size * 0.27, FINDER_STRIDE * 0.71)
    near = np.abs(offset) < np.maximum(size * 0.45, inner)
    wanted = counted & (size > smallest * 0.9) & (size < largest * 1.1)
    planes[0] = wanted & (np.abs(offset) < inner)
    planes[1], planes[2] = offset.real / FINDER_STRIDE, offset.imag / FINDER_STRIDE
    planes[3] = np.log(size / FINDER_STRIDE)
    planes[4] = np.where(planes[0], np.minimum(20 / size, 1.5), ~near)
    planes[5] = near * counted * np.minimum(20 / size, 1.5) ** 2
    return planes


def sample(rng: Generator, tile: Tile, side: int, widest: int = _WINDOW) -> tuple[Image, Floats]:
    """A window on the tile, once that is resized to `side`, and its targets."""
    window = min(side, widest)
    span = round(TILE * window / side)
    left, top = rng.integers(TILE - span + 1, size=2)
    how = cv2.INTER_AREA if side < 160 and rng.random() < 0.4 else cv2.INTER_LINEAR
    part = tile.picture[top : top + span, left : left + span]
    picture = cv2.resize(part, (window, window), interpolation=how)
    # Places are from the window's middle, until it has been flipped.
    places = (tile.dice["place"] - complex(left, top) - (span - 1) / 2 * (1 + 1j)) * window / span
    sizes, counted = tile.dice["size"] * window / span, tile.dice["placement"] != Placement.NO_DIE
    if rng.random() < 0.5:
        picture, places = cv2.flip(picture, 0), places.conjugate()
    for _ in range(rng.integers(4)):
        picture, places = cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE), places * 1j
    if len(places) and rng.random() < _COVERED_SHARE:
        outwards = cmath.rect(1, pick(rng, (rng.uniform(0, 7), rng.integers(4) * np.pi / 2)))
        at = pick(rng, np.argsort(-(places / outwards).real)[:3].tolist())
        through = complex(places[at] + outwards * sizes[at] * rng.uniform(-0.1, 0.2))
        picture = covered(rng, picture, past_line(window, through, outwards))
        depth = ((places - through) / outwards).real / sizes
        places, sizes, counted = (a[depth < 0.5] for a in (places, sizes, counted & (depth < 0.15)))
    picture = recoloured(rng, spoiled(rng, picture, DIE_SIZES[0] * side / TILE))
    places = places + (window - 1) / 2 * (1 + 1j)
    return picture, _targets(places, sizes, counted, window // FINDER_STRIDE)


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


Batch = list[tuple[Image, Floats]]


def _any_pool(rng: Generator, rendered: Sequence[Tile], real: Sequence[Tile]) -> Sequence[Tile]:
    return real if real and rng.random() < _REAL_SHARE else rendered


def at_one_scale(rendered: Sequence[Tile], real: Sequence[Tile], rng: Generator) -> Batch:
    """It wastes no pixel, but batch norm's statistics give the dice's size away."""
    side = pick(rng, _TILE_SIDES)
    count = min(40, _BATCH_PIXELS // min(side, _WINDOW) ** 2)
    sources = [_any_pool(rng, rendered, real) for _ in range(count)]
    return [sample(rng, pick(rng, source), side) for source in sources]


def at_every_scale(rendered: Sequence[Tile], real: Sequence[Tile], rng: Generator) -> Batch:
    """A finder must end on these, or it judges sizes badly once it sees one picture at a time."""
    batch = []
    for side in _TILE_SIDES * 2:
        tile = pick(rng, _any_pool(rng, rendered, real))
        picture, planes = sample(rng, tile, side, _MIXED_WINDOW)
        short = _MIXED_WINDOW - len(picture)
        picture = cv2.copyMakeBorder(
            picture, 0, short, 0, short, cv2.BORDER_CONSTANT, value=OUTSIDE
        )
        batch.append((picture, np.pad(planes, [(0, 0), *[(0, short // FINDER_STRIDE)] * 2])))
    return batch


def _from_afar(tiles: Sequence[Tile], rng: Generator) -> tuple[Image, Floats]:
    """Whole tiles with gaps between, so small that they and their bowls are the size of dice."""
    side = pick(rng, _FAR_SIDES)
    picture = filled((_MIXED_WINDOW,) * 2, np.array(OUTSIDE))
    none = np.zeros(0)
    planes = _targets(none, none, none, _MIXED_WINDOW // FINDER_STRIDE)
    starts = range(0, _MIXED_WINDOW - side + 1, side + FINDER_STRIDE)
    for top, left in product(starts, starts):
        tile = pick(rng, tiles)
        tile = replace(tile, dice=tile.dice[tile.dice["size"] * side / TILE > _SPECK])
        row, column, cells = (each // FINDER_STRIDE for each in (top, left, side))
        part, targets = sample(rng, tile, side)
        picture[top : top + side, left : left + side] = part
        planes[:, row : row + cells, column : column + cells] = targets
    return picture, planes


def near_and_far(rendered: Sequence[Tile], real: Sequence[Tile], rng: Generator) -> Batch:
    far = [_from_afar(_any_pool(rng, rendered, real), rng) for _ in range(2)]
    return at_every_scale(rendered, real, rng) + far


def train_finder(finder: Finder, draw: Callable[[Generator], Batch], run: Run) -> None:
    def losses(rng: Generator) -> Losses:
        pictures, targets = stacked(draw(rng))
        return finder_losses(finder(pictures), targets)

    fit(nn.ModuleDict({"network": finder}), losses, run)
