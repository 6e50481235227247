"""Weighs the finder's spots with the classifier, and keeps the ones that are dice."""

from dataclasses import dataclass, replace

import numpy as np

from models.inputs import Lie, cut_example
from models.pixels import Floats, Image
from vision.classifier import classify

MOST_DICE = 100
_MOST_SPOTS = 2 * MOST_DICE
_MORE_ANGLES = (75, 165, 240, 320)
_CLEAR_AT_A_GLANCE = 0.985
_LEAST_BELIEF = 0.35
_SOLID_BELIEF = 0.95
_USUAL_SIZE_RATIO = 1.45


@dataclass(frozen=True)
class Sighting:
    """A place that may hold a die, before any dice set is applied.

    `marks` and `lies` are probabilities, and `embeddings` has a row for each turn looked at.
    `belief` is the probability that it is a die at all.
    """

    x: float
    y: float
    size: float
    example: Image
    marks: Floats
    lies: Floats
    embeddings: Floats
    belief: float


def _odds(chance: float) -> float:
    chance = min(max(chance, 1e-3), 1 - 1e-3)
    return chance / (1 - chance)


def _belief(finder_score: float, lies: Floats) -> float:
    odds = _odds(1 - float(lies[Lie.NO_DIE])) ** 0.8 * _odds(finder_score) * 0.5
    return float(odds / (1 + odds))


def _examined(image: Image, spots: Floats, thorough: bool) -> list[Sighting]:
    examples = [cut_example(image, x, y, size) for x, y, size, _ in spots]
    glance = classify(examples, (0,))
    sightings = []
    for index, (x, y, size, score) in enumerate(spots.tolist()):
        views = [glance.marks[index], glance.lies[index], glance.embeddings[index]]
        clear = min(views[0].max(), views[1][0, Lie.FLAT]) > _CLEAR_AT_A_GLANCE
        if _belief(score, views[1][0]) > 0.03 and (thorough or not clear):
            more = classify([examples[index]], _MORE_ANGLES)
            extra = (more.marks[0], more.lies[0], more.embeddings[0])
            views = [np.vstack(pair) for pair in zip(views, extra, strict=True)]
        marks, lies = views[0].mean(0), views[1].mean(0)
        belief = _belief(score, lies)
        sightings.append(Sighting(x, y, size, examples[index], marks, lies, views[2], belief))
    return sightings


def _without_overlaps(sightings: list[Sighting]) -> list[Sighting]:
    kept: list[Sighting] = []
    for one in sorted(sightings, key=lambda sighting: -sighting.belief):
        if all(
            abs(complex(one.x - other.x, one.y - other.y)) > 0.6 * max(one.size, other.size)
            for other in kept
        ):
            kept.append(one)
    return kept


def _of_one_size(sightings: list[Sighting]) -> list[Sighting]:
    """Dice in one picture are of about one size, so an odd one out is believed less."""
    solid = [sighting.size for sighting in sightings if sighting.belief > _SOLID_BELIEF]
    if not solid:
        return sightings
    usual, weighed = float(np.median(solid)), []
    for sighting in sightings:
        ratio = max(sighting.size / usual, usual / sighting.size)
        odds = sighting.belief / (1 - sighting.belief) / max(1, ratio / _USUAL_SIZE_RATIO) ** 10
        weighed.append(replace(sighting, belief=odds / (1 + odds)))
    return weighed


def sight_dice(image: Image, spots: Floats, thorough: bool) -> list[Sighting]:
    """`thorough` looks at every die from several turns, and not only at the unclear ones."""
    if not len(spots):
        return []
    examined = _examined(image, spots[:_MOST_SPOTS], thorough)
    plausible = _without_overlaps([each for each in examined if each.belief > _LEAST_BELIEF])
    return [each for each in _of_one_size(plausible) if each.belief > _LEAST_BELIEF]
