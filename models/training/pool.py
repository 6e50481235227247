"""The labelled tiles that the networks learn from, rendered or real, kept on disk in shards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.random import Generator

from models.inputs import MARKS, NUMBERS
from models.numbered import SHAPES
from models.pixels import Floats, Image
from models.scenes.artwork import OTHER, Artwork
from models.scenes.paint import pick
from models.scenes.trays import Scene, SceneDie, random_scene
from models.scenes.unusual import NUMBERED
from models.scenes.variety import Variety

TILE = 256
DIE_SIZES = (29, 44)
NUMBERED_SIZES = (38, 48)

UNSCORED = -100
MOST_SIDES = 10
NAMED_DRAWINGS = MARKS.index("numerals") + len(NUMBERS)
"""The identities of the built-in marks and the numbers. Those of the artwork's glyphs follow."""

# Places and leans are x + iy. A lean that is not known is not a number.
DIE = np.dtype(
    [
        ("tile", "i4"),
        ("place", "c8"),
        ("size", "f4"),
        ("mark", "i1"),
        ("identity", "i2"),
        ("placement", "i1"),
        ("lean", "c8"),
        ("shape", "i1"),
        ("number", "i1"),
        ("plain", "?"),
        ("side_places", "c8", MOST_SIDES),
        ("side_leans", "c8", MOST_SIDES),
        ("side_numbers", "i1", MOST_SIDES),
    ]
)


@dataclass(frozen=True)
class Tile:
    """`dice` are records of type `DIE`. `decoys` has the x, y and size of what is no die."""

    picture: Image
    dice: Floats
    decoys: Floats


def _number(mark: str) -> int:
    return NUMBERS.index(mark) if mark in NUMBERS else UNSCORED


def _identity(die: SceneDie) -> int:
    if die.mark == OTHER:
        return NAMED_DRAWINGS + die.glyph if die.glyph >= 0 else UNSCORED
    return MARKS.index("numerals") + _number(die.mark) if die.shape else MARKS.index(die.mark)


def _record(tile: int, die: SceneDie) -> tuple[object, ...]:
    sides = [(side.place, side.lean, _number(side.mark)) for side in die.sides[:MOST_SIDES]]
    sides += [(np.nan, np.nan, UNSCORED)] * (MOST_SIDES - len(sides))
    return (
        tile,
        complex(die.x, die.y),
        die.size,
        MARKS.index("numerals" if die.shape else die.mark),
        _identity(die),
        die.placement,
        complex(*die.lean) if die.shape in (None, "d6") else np.nan,
        list(SHAPES).index(die.shape or "d6"),
        _number(die.mark) if die.shape else UNSCORED,
        bool(die.shape) and die.mark != OTHER and not die.ornate,
        *zip(*sides, strict=True),
    )


def save_shard(path: Path, scenes: Iterable[Scene]) -> None:
    pictures, dice, decoys = [], [], []
    for index, scene in enumerate(scenes):
        pictures.append(scene.picture)
        dice += [_record(index, die) for die in scene.dice]
        decoys += [(index, x, y, sum(DIE_SIZES) / 2) for x, y in scene.decoys]
    np.save(path.with_suffix(".npy"), np.array(pictures))
    # Written last, so a shard that has it is whole.
    np.savez(
        path.with_suffix(".npz"),
        dice=np.array(dice, DIE),
        decoys=np.array(decoys, np.float32).reshape(-1, 4),
    )


def any_scene(rng: Generator, artwork: Artwork, blend: Sequence[Variety]) -> Scene:
    count = rng.choice([0, 2, 5, 10, 16, 24], p=[0.24, 0.1, 0.13, 0.18, 0.2, 0.15])
    die = rng.uniform(*DIE_SIZES)
    return random_scene(rng, (TILE, TILE), die, count, artwork, pick(rng, blend))


def numbered_scene(rng: Generator, artwork: Artwork) -> Scene:
    return random_scene(rng, (TILE, TILE), rng.uniform(*NUMBERED_SIZES), 16, artwork, NUMBERED)


def load_tiles(shards: Iterable[Path]) -> list[Tile]:
    tiles = []
    for path in shards:
        pictures = np.asarray(np.load(path.with_suffix(".npy"), mmap_mode="r"))
        with np.load(path.with_suffix(".npz")) as labels:
            dice, decoys, later = labels["dice"], labels["decoys"], range(1, len(pictures))
        by_tile = (
            np.split(dice, np.searchsorted(dice["tile"], later)),
            np.split(decoys[:, 1:], np.searchsorted(decoys[:, 0], later)),
        )
        tiles += [Tile(*parts) for parts in zip(pictures, *by_tile, strict=True)]
    return tiles


def dice_of(tiles: Sequence[Tile]) -> Floats:
    """Of all the tiles, with each one's `tile` as its index among them."""
    dice = np.concatenate([tile.dice for tile in tiles])
    dice["tile"] = np.repeat(np.arange(len(tiles)), [len(tile.dice) for tile in tiles])
    return dice
