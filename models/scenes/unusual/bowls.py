"""Bowls, cups and small trays. From far off, one looks like a die whose pips are its dice."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from models.pixels import Image
from models.scenes.clutter import Litter
from models.scenes.paint import between, blended, colour, fill, filled, pick, stroke, turned
from models.scenes.surfaces import Shape, any_surface, felt

_ROUND = 40


def bowl(rng: Generator, shape: Shape, die: float, backdrops: Sequence[Image]) -> Image:
    """In the middle of any ground."""
    corners = pick(rng, (4, 4, 6, 8, _ROUND, _ROUND, _ROUND))
    angles = np.arange(corners) * 2 * np.pi / corners + np.pi / 4
    radius = die * rng.uniform(1.7, 3.5) / np.cos(np.pi / corners)
    outline = np.column_stack([np.cos(angles), np.sin(angles) * rng.uniform(0.75, 1)]) * radius
    outline = turned(outline, pick(rng, (0, rng.uniform(0, 7)))) + np.array(shape[1::-1]) / 2
    dark = filled(shape, colour(rng, value=(0, 0.2)))
    ground = dark if rng.random() < 0.3 else any_surface(rng, shape, die, backdrops)
    lining = felt(rng, shape, die) if rng.random() < 0.8 else any_surface(rng, shape, die, ())
    inside, rim = np.zeros((2, *shape[:2]), np.uint8)
    fill(inside, outline)
    floor = blended(ground, lining, inside / np.float32(255))
    if rng.random() < 0.65:
        stroke(rim, outline, die * between(rng, 0.1, 0.7), closed=True)
        wall = pick(rng, (lining, filled(shape, colour(rng))))
        Litter(rng, floor, die, ()).raise_up(rim, wall, die * between(rng, 0.1, 0.6))
    return floor
