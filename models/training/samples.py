"""Cuts the classifier's labelled crops from tiles."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from models.inputs import CROP_DIE_WIDTH, MARKS, Placement, cut
from models.pixels import Floats, Image
from models.scenes.paint import between, pick, turned
from models.training.augment import camouflaged, recoloured, spoiled
from models.training.pool import DIE_SIZES, PLACEMENT, SIZE, TILE, Tile

UNSCORED = -100
_OTHER = len(MARKS) - 1


class Crop(NamedTuple):
    """`identity` says which of all the drawings it shows. An unknown `lean` is not a number."""

    crop: Image
    mark: int = UNSCORED
    placement: int = Placement.NO_DIE
    identity: int = UNSCORED
    lean: Floats = np.full(2, np.nan)


def _varied(rng: Generator, crop: Image, may_blend_in: bool) -> Image:
    if may_blend_in and rng.random() < 0.04:
        crop = camouflaged(rng, crop)
    return recoloured(rng, spoiled(rng, crop, CROP_DIE_WIDTH))


def _no_die(rng: Generator, tile: Tile, place: Floats, size: float) -> Crop:
    crop = cut(tile.picture, place[0], place[1], size, rng.uniform(0, 360))
    return Crop(_varied(rng, crop, may_blend_in=True))


class Source:
    """The dice and decoys of a set of tiles."""

    def __init__(self, tiles: Sequence[Tile]) -> None:
        self.tiles = tiles
        self.dice = [
            (t, die) for t in tiles for die in t.dice.tolist() if die[PLACEMENT] != Placement.NO_DIE
        ]
        self.decoys = [(tile, decoy) for tile in tiles for decoy in tile.decoys]
        self.hard_decoys = [(tile, decoy) for tile in tiles for decoy in tile.hard_decoys]

    def die(self, rng: Generator, index: int) -> Crop:
        tile, (x, y, size, mark, glyph, placement, *lean) = self.dice[index]
        dx, dy, growth = rng.normal(0, pick(rng, (0.025, 0.06)), 3)
        angle = rng.uniform(0, 360)
        crop = cut(tile.picture, x + dx * size, y + dy * size, size * np.exp(growth * 1.8), angle)
        readable = placement in (Placement.FLAT, Placement.STACKED)
        guessable = readable or rng.random() < (0.2 if placement == Placement.HIDDEN else 0.6)
        may_blend_in = placement == Placement.FLAT and MARKS[int(mark)] != "blank"
        return Crop(
            _varied(rng, crop, may_blend_in),
            int(mark) if guessable else UNSCORED,
            int(placement),
            int(_OTHER + glyph if mark == _OTHER else mark) if readable else UNSCORED,
            turned(np.array(lean), -np.radians(angle)),
        )

    def decoy(self, rng: Generator, index: int) -> Crop:
        tile, (x, y, size) = self.decoys[index]
        place, size = rng.normal((x, y), 1.5), size * between(rng, 0.85, 1.2)
        return self._unless_a_die(rng, tile, place, size)

    def hard_decoy(self, rng: Generator) -> Crop:
        if not self.hard_decoys:
            return self.near_miss(rng)
        tile, (x, y, size) = pick(rng, self.hard_decoys)
        place = rng.normal((x, y), size * 0.04)
        return _no_die(rng, tile, place, size * between(rng, 0.9, 1.1))

    def near_miss(self, rng: Generator) -> Crop:
        """A die's side or shadow, the gap between dice, a single pip or a whole huddle."""
        if rng.random() < 0.2:
            place, size = rng.uniform(0, TILE, 2), between(rng, 14, DIE_SIZES[1])
            return self._unless_a_die(rng, pick(rng, self.tiles), place, size)
        tile, (x, y, size, *_) = pick(rng, self.dice)
        beside = (rng.uniform(0.55, 1.3), 0.95), (rng.uniform(0.55, 1), 0.95)
        pip, huddle = (rng.uniform(0, 0.3), 0.42), (0.8, 2.2)
        away, zoom = pick(rng, (*beside, pip, huddle))
        place = turned(np.array([away * size, 0]), rng.uniform(0, 7)) + np.array([x, y])
        return self._unless_a_die(rng, tile, place, size * zoom * between(rng, 0.8, 1.15))

    def _unless_a_die(self, rng: Generator, tile: Tile, place: Floats, size: float) -> Crop:
        sizes = tile.dice[:, SIZE]
        near = np.hypot(*(tile.dice[:, :2] - place).T) < sizes * 0.5
        if (near & (np.abs(np.log(size / sizes)) < 0.7)).any():
            return self.near_miss(rng)
        return _no_die(rng, tile, place, size)
