"""Fits `vision/detect/weights.py`: python -m tests.tools.fit_reader PHOTOS ARTWORK.pickle.

It uses rendered scenes on seeds of its own, and real photos that are no part of a test set. The
artwork is the file that `make tuned-models` leaves in its work folder.
"""

import math
import pickle
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from calibration.evaluate.labels import Label, read_labels
from calibration.evaluate.score import paired
from models.inputs import MARKS, Placement
from models.scenes.paint import between
from models.scenes.trays import SceneDie, random_scene
from models.scenes.unusual import UNUSUAL
from models.scenes.variety import USUAL
from tests.support.label_slips import mended
from tests.support.regression import fitted_powers, named_weights
from vision import Die, Reading
from vision.detect import weights
from vision.detect.candidates import joint_terms
from vision.detect.cascade import LATER_PASSES, Cascade, first_predictions, reclassified
from vision.detect.finder import Pyramid, find_at_size
from vision.detect.predictions import mean_log
from vision.detect.score import expecting, own_terms

SEEDS = range(20_000, 21_500)
# Each folder's photos, and the usual width of a top over its label's size. The first two are
# training photos, as their held-out fifth is for tests. The third is held out of training.
REAL = {
    "byler": (slice(0, None, 5), 0.68),
    "penlington": (slice(0, None, 5), 0.95),
    "marbled": (slice(4, None, 5), 0.64),
}
MOST_SPOTS, PLAINLY_NO_DIE = 60, 0.998


def same(cube, _):
    return cube


def pictures(photos, artwork):
    """Each with its dice, and their size if that is to be taken as known."""
    for seed in SEEDS:
        rng, variety = np.random.default_rng(seed), (USUAL, UNUSUAL)[seed % 2]
        if rng.random() < 0.6:
            # At a table, the dice of a throw match more often than they do in training.
            variety = replace(variety, cube=partial(same, variety.cube(rng)))
        size, count = between(rng, 24, 44), max(0, rng.integers(-3, 9))
        scene = random_scene(
            rng, (round(9 * size), round(13 * size)), size, count, artwork, variety
        )
        yield scene.picture, scene.dice, size if seed % 3 else None
    for folder, (lines, top) in REAL.items():
        for photo in map(mended, read_labels(photos / folder / "labels.jsonl")[lines]):
            dice = [
                SceneDie(d.x, d.y, d.size * top, d.mark, -1, Placement.FLAT) for d in photo.dice
            ]
            yield cv2.imread(str(photo.path)), dice, None


def passes(picture, size):
    """The spots after the first pass, and those that may be dice after every pass."""
    spots = find_at_size(picture, size) if size else Pyramid(picture).usual()
    first = first_predictions(picture, spots[:MOST_SPOTS])
    last = [each for each in first if each.placements[Placement.NO_DIE] < PLAINLY_NO_DIE]
    for network, angles in LATER_PASSES:
        last = reclassified(last, network, angles)
    return first, last


def judged(spots, dice):
    """Each spot with the die that it is on, or None. Those that are neither are left out."""
    for spot in spots:
        apart = [math.hypot(spot.x - die.x, spot.y - die.y) / die.size for die in dice]
        if min(apart, default=1) > 0.6:
            yield spot, None
            continue
        die = dice[np.argmin(apart)]
        ratio = max(spot.size / die.size, die.size / spot.size)
        if ratio > 2:
            yield spot, None
        elif min(apart) < 0.45 and ratio < 1.6 and die.placement is not Placement.NO_DIE:
            yield spot, die


def says(examples):
    """From pairs of both networks' probabilities, and the right class."""
    logs = [[mean_log(each) for each in both] for both, _ in examples]
    powers = fitted_powers(logs, [truth for _, truth in examples]).round(2).tolist()
    return dict(zip(("tuned", "base"), powers, strict=True))


def joint_examples(picture, spots, dice):
    if candidates := Cascade(picture, expecting()).scored(spots):
        tops, terms = joint_terms(candidates)
        # As in scoring, a die pairs with one spot, and a second spot on it is a phantom.
        labels = [Label(x=float(d.x), y=float(d.y), size=float(d.size), mark=d.mark) for d in dice]
        read = [Die(top.x, top.y, top.size, "", "", 1) for top in tops]
        pairs = zip(paired(labels, Reading(tuple(read))), dice, strict=False)
        found = {pair.die: die for pair, die in pairs}
        for at, (top, die) in enumerate(zip(tops, read, strict=True)):
            yield {name: values[at] for name, values in terms.items()}, top, found.get(die)


def die_or_not(examples):
    """From the terms, the spot and the die there, if any."""
    counts = [count_of(spot, die) for _, spot, die in examples]
    return named_weights([(terms, bool(die)) for terms, _, die in examples], 1, 2, np.array(counts))


def count_of(spot, die):
    """Dice that do not lie flat, or are past reading, are commoner here than at a table."""
    if die and die.placement is not Placement.FLAT:
        return 0.4
    return 0.05 if die and spot.marks[MARKS.index(die.mark)] < 0.6 else 1


def fit(seen):
    """Each stage is fitted with the weights of those before it in place."""
    alone = [pair for _, dice, first, _ in seen for pair in judged(first, dice)]
    with_base = [pair for _, dice, _, last in seen for pair in judged(last, dice)]
    weights.MARKS = says(
        [
            ((spot.tuned.marks, spot.base.marks), MARKS.index(die.mark))
            for spot, die in with_base
            if die and die.placement is Placement.FLAT
        ]
    )
    weights.PLACEMENTS = says(
        [
            ((spot.tuned.placements, spot.base.placements), die.placement if die else 0)
            for spot, die in with_base
        ]
    )
    weights.TUNED_ALONE, weights.WITH_BASE = (
        die_or_not([(own_terms(spot), spot, die) for spot, die in pairs])
        for pairs in (alone, with_base)
    )
    joint = [
        each for picture, dice, _, last in seen for each in joint_examples(picture, last, dice)
    ]
    weights.JOINT = die_or_not(joint)
    print(f"# From {len(alone)} spots, {sum(bool(die) for _, die in alone)} of them dice.")
    for name in "MARKS", "PLACEMENTS", "TUNED_ALONE", "WITH_BASE", "JOINT":
        print(name, "=", getattr(weights, name))


def main(photos, artwork):
    every = pictures(photos, pickle.loads(artwork.read_bytes()))
    fit([(picture, dice, *passes(picture, size)) for picture, dice, size in every])


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
