"""Weighs the finder's spots with the classifier, and keeps the ones that are dice."""

from dataclasses import dataclass, replace

import numpy as np

from models.inputs import Lie, cut_example
from models.pixels import Floats, Image
from vision.belief import chance, in_company, on_its_own
from vision.classifier import classify

_MOST_SPOTS = 200
_MORE_ANGLES = (75, 165, 240, 320)
_CLEAR_MARK, _CLEAR_LIE = 0.985, 0.95
_WORTH_A_LOOK = -3.0
_LEAST_BELIEF = 0.4
# In die widths, between centres.
_SAME_SIDE, _SAME_DIE, _TOO_CLOSE = 0.6, 0.76, 0.85
# Ratios of sizes.
_FAIR_CUT, _SAME_THING = 1.3, 1.7
_CREDIBLE = 2.0


@dataclass(frozen=True)
class Sighting:
    """A place that may hold a die, before any dice set is applied.

    `marks` and `lies` are probabilities, and `embeddings` has a row for each turn looked at.
    """

    x: float
    y: float
    size: float
    example: Image
    marks: Floats
    lies: Floats
    embeddings: Floats
    evidence: float

    @property
    def belief(self) -> float:
        """The probability that it is a die at all."""
        return chance(self.evidence)


def examined(image: Image, spots: Floats, expected: Floats, thorough: bool) -> list[Sighting]:
    """`expected` is from `belief.expecting`.

    `thorough` looks at every die from several turns, and not only at the unclear ones.
    """
    if not len(spots := spots[:_MOST_SPOTS]):
        return []
    examples = [cut_example(image, x, y, size) for x, y, size, _ in spots]
    glance = classify(examples, (0,))
    sightings = []
    for index, (x, y, size, score) in enumerate(spots.tolist()):
        views = [glance.marks[index], glance.lies[index], glance.embeddings[index]]
        marks, lies = views[0][0], views[1][0]
        if on_its_own(score, lies, marks, expected) < _WORTH_A_LOOK:
            continue
        if thorough or marks.max() < _CLEAR_MARK or lies[Lie.FLAT] < _CLEAR_LIE:
            more = classify([examples[index]], _MORE_ANGLES)
            extra = (more.marks[0], more.lies[0], more.embeddings[0])
            views = [np.vstack(pair) for pair in zip(views, extra, strict=True)]
            marks, lies = views[0].mean(0), views[1].mean(0)
        evidence = on_its_own(score, lies, marks, expected)
        sightings.append(Sighting(x, y, size, examples[index], marks, lies, views[2], evidence))
    return sightings


def _apart(one: Sighting, other: Sighting) -> float:
    return abs(complex(one.x - other.x, one.y - other.y))


def _cocked(sighting: Sighting) -> Sighting:
    lies = sighting.lies.copy()
    lies[Lie.COCKED] += lies[Lie.FLAT]
    lies[Lie.FLAT] = 0
    return replace(sighting, lies=lies)


def _without_overlaps(sightings: list[Sighting]) -> list[Sighting]:
    kept: list[Sighting] = []
    for one in sorted(sightings, key=lambda sighting: -sighting.evidence):
        for index, other in enumerate(kept):
            apart = _apart(one, other)
            if apart <= _SAME_SIDE * max(one.size, other.size):
                break
            widths = apart / min(one.size, other.size)
            if widths < _TOO_CLOSE and one.evidence > (_CREDIBLE if widths < _SAME_DIE else 0):
                # Two tops so close may be two sides of one die that leans.
                kept[index], one = _cocked(other), _cocked(one)
            if widths < _SAME_DIE:
                break
        else:
            kept.append(one)
    return kept


def revised(rough: list[Sighting], closer: list[Sighting]) -> list[Sighting]:
    """Both lots, but where both believe in a die, `closer` has the better place and size."""
    merged = list(closer)
    for one in rough:
        for index, better in enumerate(closer):
            same = _apart(one, better) <= _SAME_SIDE * max(one.size, better.size)
            ratio = max(one.size / better.size, better.size / one.size)
            if same and ratio < _SAME_THING and min(one.evidence, better.evidence) > _CREDIBLE:
                # Enough of a fair second opinion is kept for a disagreement to raise a doubt.
                marks = better.marks + (one.marks - better.marks) * 0.2 * (ratio < _FAIR_CUT)
                evidence = max(one.evidence, better.evidence)
                merged[index] = replace(better, marks=marks, evidence=evidence)
                break
        else:
            merged.append(one)
    return merged


def believed(sightings: list[Sighting]) -> list[Sighting]:
    """Those that are dice, once each is weighed against the others in its picture."""
    if not (apart := _without_overlaps(sightings)):
        return []
    evidence, sizes = np.array([(each.evidence, each.size) for each in apart]).T
    weighed = in_company(evidence, sizes, [each.example for each in apart]).tolist()
    seen = (replace(each, evidence=value) for each, value in zip(apart, weighed, strict=True))
    return [each for each in seen if each.belief > _LEAST_BELIEF]
