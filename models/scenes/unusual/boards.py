"""Cloths and game boards, whose squares are as large as a die."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from models.pixels import Floats, Image
from models.scenes.paint import between, blended, colour, filled, noise, pick, shaded
from models.scenes.surfaces import Shape, bent_axes, felt
from models.scenes.unusual.grounds import busy_surface

_CELLS = 32


def _shade(rng: Generator) -> Floats:
    pale, dark = colour(rng, saturation=(0, 0.3), value=(0.7, 1)), colour(rng, value=(0.03, 0.3))
    return pick(rng, (pale, dark, colour(rng), colour(rng, (0.04, 0.14), (0.2, 0.7), (0.4, 0.9))))


def _of_cells(cells: Image, columns: Floats, rows: Floats) -> Image:
    return cv2.remap(cells, columns, rows, cv2.INTER_NEAREST, borderMode=cv2.BORDER_WRAP)


def _worn(rng: Generator, floor: Image, die: float) -> Image:
    nap = between(rng, 0.01, 0.12) * noise(rng, floor.shape, between(rng, 1.2, 8))
    return shaded(floor, 1 + nap + between(rng, 0.01, 0.12) * noise(rng, floor.shape, die * 1.5))


def tiles(rng: Generator, shape: Shape, die: float) -> Image:
    """Checks, a dungeon's flagstones, bricks, a mat of wooden beads, or hexes."""
    pitch = die * between(rng, 0.45, 2)
    u, v = bent_axes(rng, shape, between(rng, 0.05, 1.5))
    u, v = u / pitch, v / (pitch * pick(rng, (1, 1, between(rng, 0.5, 1.2))))
    staggered = rng.random() < 0.3
    u += np.floor(v) * (0.5 * staggered)
    across, down = np.abs(u % 1 - 0.5), np.abs(v % 1 - 0.5)
    reach = np.maximum(across, down)
    if staggered and rng.random() < 0.5:
        reach = np.maximum(across, down * 0.9 + across * 0.5)
    elif rng.random() < 0.3:
        reach = (across**6 + down**6) ** (1 / 6)
    shades = np.array([_shade(rng) for _ in range(pick(rng, (1, 2, 2, 4)))])
    checked = np.indices((_CELLS,) * 2).sum(0) % len(shades)
    cells = shades[pick(rng, (checked, checked, rng.integers(len(shades), size=checked.shape)))]
    cells = cells * rng.normal(1, between(rng, 0.01, 0.2), (_CELLS, _CELLS, 1))
    floor = _of_cells(np.clip(cells, 0, 255).astype(np.uint8), np.floor(u), np.floor(v))
    if len(shades) == 1 or rng.random() < 0.4:
        inside = (0.5 - between(rng, 0.015, 0.16) - reach) * pitch
        bevel = np.clip(1 - inside / between(rng, 1, 6), 0, 1) * np.sign(u % 1 - v % 1)
        floor = shaded(floor, 1 + bevel * pick(rng, (0, rng.uniform(0.1, 0.5))))
        floor = blended(floor, filled(shape, _shade(rng)), 0.5 - inside)
    return _worn(rng, cv2.GaussianBlur(floor, (3, 3), 0.6), die)


def tartan(rng: Generator, shape: Shape, die: float) -> Image:
    """Bands and lines woven across each other, as in a tablecloth or a tea towel."""
    pitch, floor = die * between(rng, 0.9, 4), felt(rng, shape, die)
    if rng.random() < 0.6:
        floor = filled(shape, colour(rng, saturation=(0, 0.3), value=(0.65, 1)))
    axes = bent_axes(rng, shape, between(rng, 0.1, 2.5))
    for _ in range(pick(rng, (1, 1, 2, 3))):
        dye, start = filled(shape, _shade(rng)), rng.random()
        half, depth = pick(rng, (0.25, between(rng, 0.015, 0.25))), rng.uniform(0.35, 0.85)
        for axis in axes:
            within = (half - np.abs((axis / pitch + start) % 1 - 0.5)) * pitch + 0.5
            floor = blended(floor, dye, np.clip(within, 0, 1) * depth)
    return _worn(rng, floor, die)


def tabletop(rng: Generator, shape: Shape, die: float, backdrops: Sequence[Image]) -> Image:
    """Any ground at all."""
    if rng.random() < 0.17:
        return pick(rng, (tiles, tiles, tartan))(rng, shape, die)
    return busy_surface(rng, shape, die, backdrops)
