"""Keeps one candidate for each die: of the sides that show, the one that is level."""

from dataclasses import replace

from models.inputs import Placement
from vision.detect.candidates import CREDIBLE, Candidate, tilt_of
from vision.detect.tilt import PLAINLY_COCKED, PLAINLY_FLAT

# In die widths, between centres.
_SAME_SIDE, _SAME_DIE, _TOO_CLOSE = 0.6, 0.76, 0.92
_PARTING_LEAN = 0.5


def _with_placement(candidate: Candidate, placement: Placement) -> Candidate:
    """Decided between flat and cocked: `placement` gets the probability of both."""
    placements = candidate.placements.copy()
    either = placements[Placement.FLAT] + placements[Placement.COCKED]
    placements[[Placement.FLAT, Placement.COCKED]] = 0
    placements[placement] = either
    return replace(candidate, placements=placements)


def _lean_apart(one: Candidate, other: Candidate) -> bool:
    """Whether two tops lean away from each other, as two sides of one die do."""
    outwards = complex(one.x - other.x, one.y - other.y) / one.distance(other)
    return ((one.lean - other.lean) / outwards).real > _PARTING_LEAN


def _by_die(candidates: list[Candidate]) -> list[list[Candidate]]:
    """For each die, the sides that may be its top, likeliest first."""
    dice: list[list[Candidate]] = []
    for one in sorted(candidates, key=lambda each: -each.rank):
        for sides in dice:
            if any(one.distance(side) <= _SAME_SIDE * max(one.size, side.size) for side in sides):
                break
            widths = one.distance(sides[0]) / min(one.size, sides[0].size)
            parting = widths < _TOO_CLOSE and _lean_apart(one, sides[0])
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
        elif misfit > PLAINLY_COCKED:
            top = replace(_with_placement(top, Placement.COCKED), askew=True)
        levelled.append(top)
    return levelled
