"""Fits the odds that a candidate is a die, to rendered scenes and to training photos."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from calibration.evaluate.labels import Label, read_labels
from calibration.evaluate.score import paired
from calibration.fitting.regression import Example, fitted
from models.inputs import MARKS, Placement
from models.pixels import Image
from models.scenes.artwork import Artwork
from models.scenes.paint import between, pick
from models.scenes.trays import Scene, SceneDie, random_scene
from models.scenes.unusual import BLEND
from models.scenes.unusual.tables import TABLES
from vision import Die, Reading
from vision.detect.candidates import Candidate
from vision.detect.cascade import candidates
from vision.detect.finder import find
from vision.detect.score import terms
from vision.detect.tops import tops

_SEEDS = range(20_000, 21_500)
# Every fifth photo from the first is a training photo.
_REAL_SETS, _REAL_LINES = ("byler", "penlington", "marbled"), slice(0, None, 5)
# Things like dice, and dice that do not lie flat or are past reading, are all commoner in rendered
# scenes than at a table.
_DECOY_WEIGHT, _NOT_FLAT_WEIGHT, _UNREADABLE_WEIGHT, _READABLE = 0.3, 0.5, 0.15, 0.5
_FEWEST_PIXELS = 25


def _scene(seed: int, artwork: Artwork) -> tuple[Scene, float]:
    rng = np.random.default_rng(seed)
    variety = pick(rng, pick(rng, (BLEND, TABLES, TABLES)))
    if rng.random() < 0.5:
        # At a table, the dice of a throw match more often than they do in training.
        solid = variety.material(rng)
        variety = replace(variety, material=lambda _: solid)
    # Beside large dice, the ground's fine pattern makes small false spots.
    size = between(rng, 26, 100 if rng.random() < 0.2 else 46)
    count = max(0, int(rng.integers(-3, 9)))
    shape = round(8 * size), round(11 * size)
    return random_scene(rng, shape, size, count, artwork, variety), size


def _pictures(
    photos: Path, artwork: Artwork
) -> Iterator[tuple[Image, list[SceneDie], float | None]]:
    """Each with its dice, and their size if that is to be taken as known."""
    for seed in _SEEDS:
        scene, size = _scene(seed, artwork)
        yield scene.picture, list(scene.dice), size if seed % 2 else None
    for name in _REAL_SETS:
        for photo in read_labels(photos / name / "labels.jsonl")[_REAL_LINES]:
            dice = [SceneDie(d.x, d.y, d.size, d.mark, -1, Placement.FLAT) for d in photo.dice]
            yield cv2.imread(str(photo.path)), dice, None


def _weight(seen: Candidate, die: SceneDie | None) -> float:
    if die is None:
        return _DECOY_WEIGHT
    if die.placement is not Placement.FLAT:
        return _NOT_FLAT_WEIGHT * (die.placement is not Placement.NO_DIE)
    mark = MARKS.index("numerals" if die.shape else die.mark)
    readable = seen.marks[mark] > _READABLE and die.size >= _FEWEST_PIXELS
    return 1 if readable else _UNREADABLE_WEIGHT


def examples(photos: Path, artwork: Artwork) -> Iterator[Example]:
    """As in scoring, a die pairs with one candidate, and a second one on it is a phantom."""
    for picture, dice, size in _pictures(photos, artwork):
        spots = find(picture, size)
        if not (seen := tops(candidates(picture, spots))):
            continue
        labels = [Label(x=float(d.x), y=float(d.y), size=float(d.size), mark=d.mark) for d in dice]
        read = [Die(each.x, each.y, each.size, "", "", 1) for each in seen]
        pairs = zip(paired(labels, Reading(tuple(read))), dice, strict=False)
        found, values = {pair.die: die for pair, die in pairs}, terms(seen, spots)
        for at, each in enumerate(seen):
            die, row = found.get(read[at]), {name: float(its[at]) for name, its in values.items()}
            yield Example(row, die is not None, _weight(each, die))


def fit(seen: Iterable[Example]) -> dict[str, float]:
    return fitted(seen, ridge=1)
