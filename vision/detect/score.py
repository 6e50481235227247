"""How far to believe that a spot is a die, from the networks and from the rest of the picture.

Evidence is in natural logarithms of odds, so each finding adds to it or takes from it.
"""

from functools import cache

import numpy as np

from models.inputs import EXAMPLE_SIDE, MARKS, Placement
from models.pixels import Floats, Image
from vision.colours import body_colour, distance_to_palette

_CLASSIFIER_WEIGHT, _FINDER_WEIGHT, _CLARITY_WEIGHT = 1.0, 0.6, 1.2
_PRIOR_ODDS = 0.5
_HALF_SEEN_WEIGHT = 0.6
_BLANK_WEIGHT = 0.7
_FOREIGN_WEIGHT = 0.13
_LEAST_OF_AN_ANCHOR = 3.0
_ANCHOR_LAG = 2.5
_USUAL_SIZE_RATIO, _ODD_SIZE_WEIGHT = 1.45, 10
_TWIN_SIZE_RATIO = 1.3
_TWIN_COLOUR, _ODD_COLOUR = 0.25, 0.45
_TWIN_BONUS, _ODD_PENALTY = 2.0, 0.8
_SPECK_PIXELS, _SPECK_PENALTY = 26, 3.0
_TAUGHT_COLOUR_BONUS, _TAUGHT_COLOUR = 2.0, 0.4
_WEAK = -2.5, 2.0
_PATTERN_SPOTS = 2.0


def chance(evidence: float) -> float:
    return float(1 / (1 + np.exp(-evidence)))


@cache
def expecting(names: tuple[str, ...] = MARKS) -> Floats:
    """A weight for each of `MARKS`: low outside `names`, and for blank, as any patch looks so."""
    weights = np.where(np.isin(MARKS, names), 1, _FOREIGN_WEIGHT)
    weights[MARKS.index("blank")] *= _BLANK_WEIGHT
    return weights


def own_evidence(finder_score: float, placements: Floats, marks: Floats, expected: Floats) -> float:
    # Half of a key or a label looks much like half of a die.
    die = 1 - placements[Placement.NO_DIE] - placements[Placement.HIDDEN] * (1 - _HALF_SEEN_WEIGHT)
    classified = np.log(max(die, 1e-3) / max(placements[Placement.NO_DIE], 1e-3))
    found = np.log(finder_score / max(1 - finder_score, 1e-3))
    # A false spot seldom has one clear mark. A half-hidden die has none either, so it is excused.
    clarity = np.log((marks * expected).max() / (marks @ expected)) * (
        1 - placements[Placement.HIDDEN]
    )
    opinions = _CLASSIFIER_WEIGHT * classified + _FINDER_WEIGHT * found + _CLARITY_WEIGHT * clarity
    return float(opinions + np.log(_PRIOR_ODDS * marks @ expected))


def colour_evidence(example: Image, palette: tuple[str, ...]) -> float:
    """A bonus for a spot with the colour of the taught dice. Other colours have no penalty."""
    if not palette:
        return 0
    apart = distance_to_palette(body_colour(example), palette) / _TAUGHT_COLOUR
    return _TAUGHT_COLOUR_BONUS * float(np.exp(-(apart**2)))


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


def _anchors(evidence: Floats) -> Floats:
    return np.asarray(evidence > max(_LEAST_OF_AN_ANCHOR, evidence.max() - _ANCHOR_LAG))


def _odd_size_penalty(sizes: Floats, anchors: Floats) -> Floats:
    usual = np.median(sizes[anchors]) if anchors.any() else sizes
    oddness = np.abs(np.log(sizes / usual)) - np.log(_USUAL_SIZE_RATIO)
    return np.asarray(_ODD_SIZE_WEIGHT * oddness.clip(min=0))


def ranking(evidence: Floats, sizes: Floats) -> Floats:
    """Decides between spots at one place. Size counts, or a large pip could displace its die."""
    return evidence - _odd_size_penalty(sizes, _anchors(evidence))


def joint_evidence(evidence: Floats, sizes: Floats, examples: list[Image]) -> Floats:
    """The evidence for each spot of one picture, given the others."""
    ratios = np.exp(np.abs(np.log(sizes[:, None] / sizes)))
    others = ~np.eye(len(sizes), dtype=bool)
    # Many weak spots of one size are the pattern of a cloth. Blank dice thrown together are weak
    # too, so each counts only as far as it is likely to be no die.
    weak = (evidence > _WEAK[0]) & (evidence < _WEAK[1])
    lookalikes = (others & weak & (ratios < _USUAL_SIZE_RATIO)) @ (1 / (1 + np.exp(evidence)))
    evidence = evidence - np.log1p((lookalikes / _PATTERN_SPOTS) ** 2).clip(max=4)
    # Most false spots are tiny, and few cameras are far enough away to make dice so small.
    evidence -= _SPECK_PENALTY * np.log(_SPECK_PIXELS / sizes).clip(min=0)
    anchors = _anchors(evidence)
    if not anchors.any():
        return np.asarray(evidence)
    # Dice thrown together are of about one size, and often of one colour.
    evidence -= _odd_size_penalty(sizes, anchors)
    colours = np.array([_middle_colour(example) for example in examples])
    apart = np.abs(colours[:, None] - colours).max(2)
    twins = (others & anchors & (apart < _TWIN_COLOUR) & (ratios < _TWIN_SIZE_RATIO)).any(1)
    odd = apart[:, anchors].min(1) > _ODD_COLOUR
    return np.asarray(evidence + twins * _TWIN_BONUS - odd * _ODD_PENALTY)
