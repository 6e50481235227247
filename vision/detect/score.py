"""How likely it is that a spot is a die, from the networks and from the rest of the picture.

Evidence is in natural logarithms of odds, so each finding adds to it or takes from it.
"""

import math
from functools import cache
from statistics import fmean

import numpy as np

from models.inputs import EXAMPLE_SIDE, MARKS, Placement
from models.pixels import Floats, Image
from vision.colours import body_colour, distance_to_palette
from vision.detect import weights
from vision.detect.predictions import Predictions

# How often a die shows a mark from outside its set, beside one from within it.
_FOREIGN_WEIGHT = 0.13
_BLANK, _OTHER = MARKS.index("blank"), MARKS.index("other")
_LEAST_OF_AN_ANCHOR = 3.0
_ANCHOR_LAG = 2.5
_USUAL_SIZE_RATIO, _TWIN_SIZE_RATIO = 1.45, 1.3
_TWIN_COLOUR = 0.25
_SPECK_PIXELS = 26
_TAUGHT_COLOUR, _TAUGHT_TWINS = 0.4, 2
_WEAK = 2.0


def chance(evidence: float) -> float:
    return float(1 / (1 + np.exp(-evidence)))


@cache
def expecting(names: tuple[str, ...] = MARKS) -> Floats:
    """A weight for each of `MARKS`, which is low outside `names`."""
    return np.where(np.isin(MARKS, names), 1, _FOREIGN_WEIGHT)


def _odds_of_a_die(placements: Floats) -> float:
    none = placements[:, Placement.NO_DIE]
    return float(np.log((1.001 - none) / (none + 0.001)).mean())


def own_terms(spot: Predictions) -> dict[str, float]:
    marks, hidden = spot.marks, float(spot.placements[Placement.HIDDEN])
    return {
        "constant": 1.0,
        "finder": math.log(spot.score / (1.001 - spot.score)),
        # Both count alike. A fit would trust the tuned one alone, as it knows the fit's scenes.
        "classifiers": fmean(_odds_of_a_die(each.placements) for each in spot.views),
        # A false spot seldom has one clear mark. A half-hidden die has none either.
        "clarity": math.log(marks.max()) * (1 - hidden),
        "hidden": hidden,
        # Any patch looks blank, and any print like some drawing.
        "blank": float(marks[_BLANK]),
        "other": float(marks[_OTHER]),
        # Most false spots are tiny, and few cameras are far enough away to make dice so small.
        "speck": max(math.log(_SPECK_PIXELS / spot.size), 0),
    }


def own_evidence(spot: Predictions, expected: Floats) -> float:
    terms, fitted = own_terms(spot), weights.WITH_BASE if spot.base else weights.TUNED_ALONE
    prior = math.log(spot.marks @ expected)
    return prior + sum(weight * terms[name] for name, weight in fitted.items())


def taught_colour(example: Image, palette: tuple[str, ...]) -> float:
    """From 0 to 1, how like the colour of the taught dice a spot's is."""
    if not palette:
        return 0
    return math.exp(-((distance_to_palette(body_colour(example), palette) / _TAUGHT_COLOUR) ** 2))


def _median_colour(patch: Image) -> Floats:
    ordered = np.sort(patch.reshape(-1, 3).T, kind="stable")
    count = ordered.shape[1]
    return np.asarray(np.log(ordered[:, (count - 1) // 2] / 2 + ordered[:, count // 2] / 2 + 20))


def _middle_colour(example: Image) -> Floats:
    third = EXAMPLE_SIDE // 3
    return _median_colour(example[third:-third, third:-third])


def coloured_like(image: Image, spots: Floats, examples: list[Image]) -> Floats:
    """Whether each of the finder's spots has about the colour of one of `examples`."""
    colours = []
    for x, y, size, _ in spots.tolist():
        reach, step = size * 3 / 8, max(1, round(size / 16))
        rows, columns = (
            slice(min(max(0, round(at - reach)), side - 1), max(1, round(at + reach)), step)
            for at, side in ((y, image.shape[0]), (x, image.shape[1]))
        )
        colours.append(_median_colour(image[rows, columns]))
    apart = np.abs(np.array(colours)[:, None] - [_middle_colour(each) for each in examples]).max(2)
    return np.asarray(apart.min(1) < _TWIN_COLOUR)


def _odd_size(evidence: Floats, sizes: Floats) -> Floats:
    anchors = evidence > max(_LEAST_OF_AN_ANCHOR, evidence.max() - _ANCHOR_LAG)
    usual = np.median(sizes[anchors]) if anchors.any() else sizes
    return np.asarray((np.abs(np.log(sizes / usual)) - np.log(_USUAL_SIZE_RATIO)).clip(min=0))


def ranking(evidence: Floats, sizes: Floats) -> Floats:
    """Decides between spots at one place. Size counts, or a large pip could displace its die."""
    return evidence + weights.JOINT["odd size"] * _odd_size(evidence, sizes)


def company_terms(
    evidence: Floats, sizes: Floats, examples: list[Image], taught: Floats
) -> dict[str, Floats]:
    """For each spot of one picture, how it compares with the others.

    As far as it has the `taught` colour, it counts as thrown with clear dice like it.
    """
    ratios = np.exp(np.abs(np.log(sizes[:, None] / sizes)))
    others, probabilities = ~np.eye(len(sizes), dtype=bool), 1 / (1 + np.exp(-evidence))
    colours = np.array([_middle_colour(example) for example in examples])
    apart = np.abs(colours[:, None] - colours).max(2)
    twins = others & (apart < _TWIN_COLOUR) & (ratios < _TWIN_SIZE_RATIO)
    weak = others & (evidence < _WEAK) & (ratios < _USUAL_SIZE_RATIO)
    return {
        # Many weak spots of one size are the pattern of a cloth.
        "pattern": np.log1p(weak @ (1 - probabilities)) ** 2,
        # Dice thrown together are of about one size, and often of one colour.
        "twins": np.log1p(np.maximum(twins @ probabilities, taught * _TAUGHT_TWINS)),
        "odd size": _odd_size(evidence, sizes),
    }
