"""Keeps one candidate for each die: of the sides that show, the one that is level."""

from dataclasses import replace

import numpy as np

from models.inputs import Placement
from vision.detect.candidates import CREDIBLE, Candidate, tilt_of
from vision.detect.tilt import PLAINLY_COCKED, PLAINLY_FLAT

# In die widths, between centres.
_SAME_SIDE, _SAME_DIE = 0.6, 0.76
# Two sides of one die lean away from each other. Further apart, they may be a die and another
# that is cocked against it, so they must lean apart by more.
_PARTING_WIDTHS, _PARTING_LEANS = (0.9, 1.0, 1.3), (0.5, 0.8, 1.0)
# Where several dice all fit their plane badly, as through a wide lens, a cocked one must fit worse.
_SEVERAL, _USUAL_MISFITS, _ALLOWANCES = 4, (0.06, 0.16), (0, 0.12)


def _with_placement(candidate: Candidate, placement: Placement) -> Candidate:
    """Decided between flat and cocked: `placement` gets the probability of both."""
    placements = candidate.placements.copy()
    either = placements[Placement.FLAT] + placements[Placement.COCKED]
    placements[[Placement.FLAT, Placement.COCKED]] = 0
    placements[placement] = either
    return replace(candidate, placements=placements)


def _lean_apart(one: Candidate, other: Candidate, widths: float) -> bool:
    if widths > _PARTING_WIDTHS[0] and (one.has_numerals or other.has_numerals):
        return False
    outwards = complex(one.x - other.x, one.y - other.y) / one.distance(other)
    least = np.interp(widths, _PARTING_WIDTHS, _PARTING_LEANS, right=np.inf)
    return bool(((one.lean - other.lean) / outwards).real > least)


def _by_die(candidates: list[Candidate]) -> list[list[Candidate]]:
    """For each die, the sides that may be its top, likeliest first."""
    dice: list[list[Candidate]] = []
    for one in sorted(candidates, key=lambda each: -each.rank):
        for sides in dice:
            if any(one.distance(side) <= _SAME_SIDE * max(one.size, side.size) for side in sides):
                break
            widths = one.distance(sides[0]) / min(one.size, sides[0].size)
            parting = _lean_apart(one, sides[0], widths)
            if parting or widths < _SAME_DIE:
                if one.odds > (0 if parting else CREDIBLE):
                    sides.append(one)
                break
        else:
            dice.append([one])
    return dice


def tops(candidates: list[Candidate]) -> list[Candidate]:
    """The clearest cubes give the plane of the table."""
    dice = _by_die(candidates)
    plain = [
        top
        for top, *rivals in dice
        if not (rivals or top.has_numerals)
        and top.odds > CREDIBLE
        and top.placements[Placement.HIDDEN] < 0.5
    ]
    if not (tilt := tilt_of(plain)):
        return [_with_placement(top, Placement.COCKED) if rivals else top for top, *rivals in dice]
    usual = np.median([tilt.misfit(each.place, each.lean) for each in plain])
    cocked = PLAINLY_COCKED + np.interp(
        usual * (len(plain) >= _SEVERAL), _USUAL_MISFITS, _ALLOWANCES
    )
    levelled = []
    for sides in dice:
        top = min(sides, key=lambda side: tilt.misfit(side.place, side.lean))
        misfit = tilt.misfit(top.place, top.lean)
        if sides[0].has_numerals:
            top = sides[0]
        elif len(plain) == 1 and top is plain[0]:
            top = _with_placement(top, Placement.COCKED) if tilt.is_unlikely else top
        elif misfit < PLAINLY_FLAT:
            top = _with_placement(top, Placement.FLAT)
        elif misfit > cocked:
            top = replace(_with_placement(top, Placement.COCKED), askew=True)
        levelled.append(top)
    return levelled
