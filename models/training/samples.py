"""Cuts the classifier's labelled crops from tiles."""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from models.inputs import CROP_DIE_WIDTH, CROP_SIDE, MARKS, Placement
from models.pixels import Image
from models.scenes.paint import between, pick
from models.training.augment import Crop, camouflaged, covered, past_line, recoloured, spoiled
from models.training.pool import DIE_SIZES, TILE, UNSCORED, Tile, dice_of

_BLANK, _NUMERALS = MARKS.index("blank"), MARKS.index("numerals")
_UNKNOWN = (math.nan,) * 3
# How far off the finder may be: the spread of its place, in die widths.
_JITTERS = (0.02, 0.03, 0.05, 0.08)
# In die widths from the centre: an edge between the first two hides part of the mark, and one
# between the last two hides none.
_OVER_THE_MARK, _BESIDE_THE_TOP = (-0.15, 0.2), (0.56, 0.8)
_COVERED_SHARE = 0.07


class Sample(NamedTuple):
    """`identity` says which of all the drawings it shows. What is unknown is not a number."""

    crop: Image
    mark: int = UNSCORED
    placement: int = Placement.NO_DIE
    identity: int = UNSCORED
    lean: tuple[float, ...] = _UNKNOWN[:2]
    box: tuple[float, ...] = _UNKNOWN


def _varied(rng: Generator, crop: Image, may_blend_in: bool) -> Image:
    if may_blend_in and rng.random() < 0.04:
        crop = camouflaged(rng, crop)
    return recoloured(rng, spoiled(rng, crop, CROP_DIE_WIDTH))


def _any_way(rng: Generator) -> complex:
    return cmath.rect(1, rng.uniform(0, math.tau))


class Source:
    """The dice and decoys of a set of tiles. The boxes of `exact` ones are learnt."""

    def __init__(self, tiles: Sequence[Tile], exact: bool) -> None:
        self.tiles, self.exact = tiles, exact
        dice = dice_of(tiles)
        self.dice = dice[dice["placement"] != Placement.NO_DIE]
        self.decoys = [(tile, decoy) for tile in tiles for decoy in tile.decoys.tolist()]

    def die(self, rng: Generator, index: int) -> Sample:
        tile, place, size, mark, identity, placement, lean, *_ = self.dice[index].item()
        dx, dy, growth = rng.normal(0, pick(rng, _JITTERS), 3).tolist()
        off, growth, outwards, edge = complex(dx, dy), growth * 2, _any_way(rng), None
        if placement == Placement.FLAT and rng.random() < _COVERED_SHARE:
            edge = rng.uniform(*(_OVER_THE_MARK if rng.random() < 0.6 else _BESIDE_THE_TOP))
            if (hidden := 0.5 - edge) > 0:
                # The finder is drawn towards the part that shows, and takes it for a smaller die.
                off -= outwards * hidden * rng.uniform(0, 0.5)
                placement, growth = Placement.HIDDEN, growth - hidden * rng.uniform(0, 0.5)
        mirrored = mark < _NUMERALS and rng.random() < 0.5
        scale = CROP_DIE_WIDTH / size / math.exp(growth)
        crop = Crop.random(rng, place + off * size, scale, mirrored)
        picture = crop.of(self.tiles[tile].picture, CROP_SIDE)
        if edge is not None:
            through = complex(crop.place(place + outwards * edge * size))
            picture = covered(rng, picture, past_line(CROP_SIDE, through, crop.lean(outwards)))
        readable = placement in (Placement.FLAT, Placement.STACKED)
        guessable = readable or rng.random() < (0.3 if placement == Placement.HIDDEN else 0.6)
        lean, middle = crop.lean(lean), complex(crop.place(place)) / CROP_DIE_WIDTH
        return Sample(
            _varied(rng, picture, placement == Placement.FLAT and mark not in (_BLANK, _NUMERALS)),
            mark if guessable else UNSCORED,
            int(placement),
            identity if readable else UNSCORED,
            (lean.real, lean.imag),
            (middle.real, middle.imag, -growth) if self.exact else _UNKNOWN,
        )

    def decoy(self, rng: Generator, index: int) -> Sample:
        tile, (x, y, size) = self.decoys[index]
        place = complex(x, y) + _any_way(rng) * size * rng.uniform(0, 0.09)
        return self._unless_a_die(rng, tile, place, size * between(rng, 0.87, 1.15))

    def near_miss(self, rng: Generator) -> Sample:
        """A die's side or shadow, the gap between dice, a single pip or a whole huddle."""
        if rng.random() < 0.2:
            place, size = complex(*rng.uniform(0, TILE, 2)), between(rng, 14, DIE_SIZES[1])
            return self._unless_a_die(rng, pick(rng, self.tiles), place, size)
        tile, place, size, *_ = self.dice[rng.integers(len(self.dice))].item()
        beside = (rng.uniform(0.55, 1.3), 0.95), (rng.uniform(0.55, 1), 0.95)
        pip, huddle = (rng.uniform(0, 0.3), 0.42), (0.8, 2.2)
        away, zoom = pick(rng, (*beside, pip, huddle))
        place += _any_way(rng) * away * size
        return self._unless_a_die(
            rng, self.tiles[tile], place, size * zoom * between(rng, 0.8, 1.15)
        )

    def _unless_a_die(self, rng: Generator, tile: Tile, place: complex, size: float) -> Sample:
        sizes = tile.dice["size"]
        near = np.abs(tile.dice["place"] - place) < sizes * 0.5
        if near.any() and (np.abs(np.log(size / sizes[near])) < 0.7).any():
            return self.near_miss(rng)
        crop = Crop.random(rng, place, CROP_DIE_WIDTH / size, rng.random() < 0.5)
        picture = crop.of(tile.picture, CROP_SIDE)
        if rng.random() < _COVERED_SHARE:
            outwards, edge = _any_way(rng), rng.uniform(_OVER_THE_MARK[0], _BESIDE_THE_TOP[1])
            beyond = past_line(CROP_SIDE, outwards * edge * CROP_DIE_WIDTH, outwards)
            picture = covered(rng, picture, beyond)
        return Sample(_varied(rng, picture, may_blend_in=True))
