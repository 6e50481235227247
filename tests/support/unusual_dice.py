"""Rendered scenes of one hard kind of dice, in any light, and how many of them are read."""

from collections import Counter
from dataclasses import replace

import numpy as np

from calibration.evaluate.labels import Label
from calibration.evaluate.score import paired
from models.inputs import Placement
from models.scenes.artwork import Artwork
from models.scenes.materials import random_cube
from models.scenes.trays import random_scene
from models.scenes.unusual import UNUSUAL
from models.scenes.unusual.plastics import clear, mixed
from vision import Reader

DIE = 38
KINDS = {
    "blank": replace(UNUSUAL, mark_shares=(0, 1, 1)),
    "translucent": replace(UNUSUAL, material=lambda rng: clear(rng, random_cube(rng))),
    "marbled": replace(UNUSUAL, material=lambda rng: mixed(rng, random_cube(rng))),
}


def scenes_of(kind, seeds):
    """Training seeds its scenes with pairs of numbers, so it has seen none of these."""
    return [
        random_scene(np.random.default_rng(seed), (256, 320), DIE, 8, Artwork(), KINDS[kind])
        for seed in seeds
    ]


def stands_out(picture, die):
    """Whether its top is in frame, and differs from its surroundings by 25 levels of a colour."""
    y, x = np.indices(picture.shape[:2])
    widths = np.hypot(x - die.x, y - die.y) / die.size
    top, around = picture[widths < 0.35], picture[abs(widths - 1) < 0.15]
    edge = min(die.x, die.y, picture.shape[1] - die.x, picture.shape[0] - die.y)
    return edge > die.size / 2 and abs(np.median(top, 0) - np.median(around, 0)).max() > 25


def counts_in(scenes):
    """Of the dice that lie flat and in full view, read with their size known."""
    reader, counts = Reader(), Counter(phantoms=0)
    for scene in scenes:
        labels = [Label(x=float(d.x), y=float(d.y), size=d.size, mark=d.mark) for d in scene.dice]
        pairs = paired(labels, reader.read(scene.picture, DIE))
        counts.update(phantoms=len(pairs) - len(labels))
        for die, pair in zip(scene.dice, pairs, strict=False):
            if die.placement is Placement.FLAT:
                sure = bool(pair.die and pair.die.sure)
                counts.update(dice=1, missed=int(not pair.die), right=int(pair.right))
                if die.mark == "blank" and stands_out(scene.picture, die):
                    counts.update(visible_blanks=1, visible_blanks_missed=int(not pair.die))
                counts.update(sure_right=int(sure and pair.right))
                counts.update(sure_wrong=int(sure and not pair.right))
    return counts
