"""The labelled tiles that both networks learn from, rendered or real, kept on disk in shards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from models.inputs import MARKS
from models.pixels import Floats, Image
from models.scenes.artwork import Artwork
from models.scenes.trays import Scene, random_scene
from models.scenes.variety import USUAL, Variety

TILE = 256
DIE_SIZES = (29, 44)
SHARD_TILES = 1000

X, Y, SIZE, MARK, GLYPH, PLACEMENT, LEAN_X, LEAN_Y = range(8)


@dataclass(frozen=True)
class Tile:
    """`dice` has a row a die, with the columns above.

    `decoys` has x, y and size of non-dice, and `hard_decoys` of those that fooled both networks.
    """

    picture: Image
    dice: Floats
    decoys: Floats
    hard_decoys: Floats = field(default_factory=lambda: np.zeros((0, 3)))


def save_shard(path: Path, scenes: Iterable[Scene]) -> None:
    pictures, dice, decoys = [], [], []
    for index, scene in enumerate(scenes):
        pictures.append(scene.picture)
        dice += [
            (index, d.x, d.y, d.size, MARKS.index(d.mark), d.glyph, d.placement, *d.lean)
            for d in scene.dice
        ]
        decoys += [(index, x, y, sum(DIE_SIZES) / 2) for x, y in scene.decoys]
    np.save(path.with_suffix(".npy"), np.array(pictures))
    # Written last, so a shard that has it is whole.
    np.savez(
        path.with_suffix(".npz"),
        dice=np.array(dice, np.float32).reshape(-1, 9),
        decoys=np.array(decoys, np.float32).reshape(-1, 4),
    )


def render_shard(
    path: Path, seed: Sequence[int], artwork: Artwork, variety: Variety = USUAL, empty: bool = False
) -> None:
    rng = np.random.default_rng(seed)
    counts = rng.choice([0, 2, 5, 10, 16, 24], SHARD_TILES, p=[0.14, 0.1, 0.13, 0.18, 0.25, 0.2])
    scenes = (
        random_scene(rng, (TILE, TILE), rng.uniform(*DIE_SIZES), n, artwork, variety)
        for n in (np.zeros_like(counts) if empty else counts)
    )
    save_shard(path, scenes)


def load_tiles(shards: Iterable[Path]) -> list[Tile]:
    tiles = []
    for path in shards:
        pictures = np.asarray(np.load(path.with_suffix(".npy"), mmap_mode="r"))
        with np.load(path.with_suffix(".npz")) as labels:
            dice, decoys = (
                np.split(rows[:, 1:], np.searchsorted(rows[:, 0], range(1, len(pictures))))
                for rows in (labels["dice"], labels["decoys"])
            )
        tiles += [Tile(*parts) for parts in zip(pictures, dice, decoys, strict=True)]
    return tiles
