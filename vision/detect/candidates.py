"""Keeps those of a picture's candidates that are dice, and of each die the side that is up."""

from dataclasses import dataclass, replace

import numpy as np

from models.inputs import Placement
from models.pixels import Floats, Image
from vision.detect import weights
from vision.detect.predictions import Predictions
from vision.detect.score import chance, company_terms, ranking
from vision.detect.tilt import PLAINLY_COCKED, PLAINLY_FLAT, Tilt

_LEAST_PROBABILITY = 0.5
# Company does not make a die of a spot with less evidence of its own.
_LEAST_OWN = -2.3
# In die widths, between centres.
_SAME_SIDE, _SAME_DIE, _TOO_CLOSE, _TOUCHING = 0.6, 0.76, 0.92, 1.15
# Ratios of sizes.
_SIMILAR_SIZE, _SAME_THING = 1.3, 1.7
_CREDIBLE = 2.0
_ROUGH_SAY = 0.2
_PARTING_LEAN = 0.5
# A tilted spot that touches a clearer die is most often that die's side. This is not fitted, as
# rendered scenes have too few such sides.
_SIDE_PENALTY = 2.5


@dataclass(frozen=True)
class Candidate:
    """A place that may hold a die, before any dice set is applied.

    `marks` and `placements` are probabilities, from the networks' `predictions`.
    `place` and `lean` are as `vision.detect.tilt` takes them. It is `askew` if it
    leans unlike the clear dice.
    """

    x: float
    y: float
    size: float
    example: Image
    marks: Floats
    placements: Floats
    evidence: float
    predictions: Predictions
    place: complex = 0
    lean: complex = 0
    taught_colour: float = 0
    askew: bool = False

    @property
    def probability(self) -> float:
        """The probability that it is a die at all."""
        return chance(self.evidence)


def _apart(one: Candidate, other: Candidate) -> float:
    return abs(complex(one.x - other.x, one.y - other.y))


def _with_placement(candidate: Candidate, placement: Placement) -> Candidate:
    """Decided between flat and cocked: `placement` gets the probability of both."""
    placements = candidate.placements.copy()
    either = placements[Placement.FLAT] + placements[Placement.COCKED]
    placements[[Placement.FLAT, Placement.COCKED]] = 0
    placements[placement] = either
    return replace(candidate, placements=placements)


def _lean_apart(one: Candidate, other: Candidate) -> bool:
    """Whether two tops lean away from each other, as two sides of one die do."""
    outwards = complex(one.x - other.x, one.y - other.y) / _apart(one, other)
    return ((one.lean - other.lean) / outwards).real > _PARTING_LEAN


def _by_die(candidates: list[Candidate]) -> list[list[Candidate]]:
    """For each die, the sides that may be its top, likeliest first."""
    dice: list[list[Candidate]] = []
    ranks = ranking(*np.array([(each.evidence, each.size) for each in candidates]).T)
    for one in (candidates[at] for at in np.argsort(-ranks, kind="stable")):
        for sides in dice:
            if any(_apart(one, side) <= _SAME_SIDE * max(one.size, side.size) for side in sides):
                break
            widths = _apart(one, sides[0]) / min(one.size, sides[0].size)
            parting = widths < _TOO_CLOSE and _lean_apart(one, sides[0])
            if parting or widths < _SAME_DIE:
                if one.evidence > (0 if parting else _CREDIBLE):
                    sides.append(one)
                break
        else:
            dice.append([one])
    return dice


def _tops(dice: list[list[Candidate]]) -> list[Candidate]:
    """Each die's most level side. The clearest dice give the plane of the table."""
    plain = [
        top
        for top, *rivals in dice
        if not rivals and top.evidence > _CREDIBLE and top.placements[Placement.HIDDEN] < 0.5
    ]
    if not plain:
        return [_with_placement(top, Placement.COCKED) if rivals else top for top, *rivals in dice]
    tilt = Tilt.fitted(*np.array([(each.place, each.lean) for each in plain]).T)
    tops = []
    for sides in dice:
        top = min(sides, key=lambda side: tilt.misfit(side.place, side.lean))
        misfit = tilt.misfit(top.place, top.lean)
        evidence = sides[0].evidence
        if len(plain) == 1 and top is plain[0]:
            top = _with_placement(top, Placement.COCKED) if tilt.is_unlikely else top
        elif misfit < PLAINLY_FLAT:
            top = _with_placement(top, Placement.FLAT)
        elif misfit > PLAINLY_COCKED or len(sides) > 1:
            touching = any(
                other.evidence > evidence and _apart(top, other) < _TOUCHING * other.size
                for other in plain
            )
            top = replace(_with_placement(top, Placement.COCKED), askew=True)
            evidence -= _SIDE_PENALTY * touching
        tops.append(replace(top, evidence=evidence))
    return tops


def revised(rough: list[Candidate], closer: list[Candidate]) -> list[Candidate]:
    """Merges two searches. Where both found a die, `closer` gives its place and size."""
    merged = list(closer)
    for one in rough:
        for index, better in enumerate(closer):
            same = _apart(one, better) <= _SAME_SIDE * max(one.size, better.size)
            ratio = max(one.size / better.size, better.size / one.size)
            if same and ratio < _SAME_THING and min(one.evidence, better.evidence) > _CREDIBLE:
                # A rough crop of about the right size gets a say, so a disagreement raises a doubt.
                say = _ROUGH_SAY * (ratio < _SIMILAR_SIZE)
                merged[index] = replace(
                    better,
                    marks=better.marks + (one.marks - better.marks) * say,
                    lean=better.lean + (one.lean - better.lean) * say,
                    evidence=max(one.evidence, better.evidence),
                )
                break
        else:
            merged.append(one)
    return merged


def joint_terms(candidates: list[Candidate]) -> tuple[list[Candidate], dict[str, Floats]]:
    """One candidate for each place, and the terms that weigh each against the others."""
    tops = _tops(_by_die(candidates))
    rows = [(each.evidence, each.size, each.askew, each.taught_colour) for each in tops]
    evidence, sizes, askew, taught = np.array(rows).T
    # A tilted spot is more often clutter than a cocked die.
    terms = {"constant": np.ones(len(tops)), "own": evidence, "askew": askew}
    return tops, terms | company_terms(evidence, sizes, [each.example for each in tops], taught)


def accepted(candidates: list[Candidate]) -> list[Candidate]:
    """Those that are dice, once each is weighed against the others in its picture."""
    if not candidates:
        return []
    tops, terms = joint_terms(candidates)
    weighed = np.sum([weight * terms[name] for name, weight in weights.JOINT.items()], 0).tolist()
    credible = (pair for pair in zip(tops, weighed, strict=True) if pair[0].evidence > _LEAST_OWN)
    seen = (replace(each, evidence=value) for each, value in credible)
    return [each for each in seen if each.probability > _LEAST_PROBABILITY]
