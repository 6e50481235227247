"""Has the classifier look at each of the finder's spots, and again for as long as it is unclear."""

import math
from collections.abc import Sequence
from itertools import compress, starmap
from typing import NamedTuple

import numpy as np

from models.inputs import Placement, cut_example
from models.pixels import Floats, Image
from vision.detect.candidates import CREDIBLE, Candidate, classifier_odds, finder_odds, tilt_of
from vision.detect.classifier import Views, classify, pooled
from vision.detect.tilt import Tilt, place_in

_MOST_SPOTS, _FEWEST_AT_A_TIME, _MOST_AT_A_TIME, _AS_STRONG = 300, 3, 24, 0.8
# Most false spots are weak. The more a spot's size is unlike that of every clear die, as the
# logarithm of their ratio, the higher the finder must score it.
_WEAK_SCORE, _UNLIKE, _LEAST_SCORES = 0.4, (0.3, 0.4, 1.4), (0.12, 0.35, 0.65)
_LEAST_ODDS, _WORTH_MORE_TURNS, _SETTLED_ODDS = -3.5, -0.5, 6.0
_SETTLED_MARK, _SETTLED_FLAT, _ODD_LEAN = 0.985, 0.95, 0.25
# A crop that is off by more than this share of the die's width is cut and classified again.
_WELL_CUT, _EXACT, _MOST_CUTS = 0.12, 0.04, 3
# Of the picture's shorter side. A whole tray, with a die for its pip, can look like a larger one.
_WIDEST = 0.7
_LATER_TURNS = (165, 75), (290, 215)
_SAME_PLACE, _PIP_SIZE = 0.25, 0.4


class _Spot(NamedTuple):
    """Where to look. It may have been looked at there before."""

    x: float
    y: float
    size: float
    score: float
    views: Views | None = None


def _candidate(image: Image, spot: _Spot, views: Views, example: Image | None) -> Candidate:
    x, y, size, score, _ = spot
    return Candidate(
        x,
        y,
        size,
        score,
        cut_example(image, x, y, size) if example is None else example,
        views,
        pooled(views.marks),
        pooled(views.placements),
        finder_odds(score) + classifier_odds(views),
        place_in(image.shape, x, y),
        complex(views.leans.sum()) / len(views.leans),
    )


def _looked_at(image: Image, spots: list[_Spot], angles: Sequence[float] = (0,)) -> list[Candidate]:
    """Each is moved to where the classifier says that it is. Those that are no die are left out."""
    seen = []
    for cuts_left in reversed(range(_MOST_CUTS)):
        if not (spots := [each for each in spots if each.size < _WIDEST * min(image.shape[:2])]):
            break
        examples = [cut_example(image, *each[:3]) for each in spots]
        views, again = classify(examples, angles), []
        offsets, growths = views.offsets.mean(1).tolist(), views.growths.mean(1).tolist()
        for at, (x, y, size, score, earlier) in enumerate(spots):
            its = views.of(at).after(earlier) if earlier else views.of(at)
            if (odds := finder_odds(score) + classifier_odds(its)) < _LEAST_ODDS:
                continue
            shift = offsets[at] * size
            moved = _Spot(x + shift.real, y + shift.imag, size * growths[at], score)
            miscut = max(abs(offsets[at]), abs(math.log(growths[at])))
            if cuts_left and miscut > _WELL_CUT:
                again.append(moved)
                # The next cut may be no better, so a fair one stays as its rival.
                if odds > 0:
                    seen.append(_candidate(image, spots[at], its, examples[at]))
            else:
                seen.append(
                    _candidate(image, moved, its, examples[at] if miscut < _EXACT else None)
                )
        spots = again
    return seen


def _distinct(seen: list[Candidate]) -> list[Candidate]:
    """Several spots may have led to one die. A huddle of dice may have passed for one's pips."""
    if not seen:
        return []
    seen = sorted(seen, key=lambda each: -each.rank)
    x, y, sizes = np.array([(each.x, each.y, each.size) for each in seen]).T
    clear = np.array([each.is_clear for each in seen])
    # In widths of the candidate of each column.
    apart, ratio = np.hypot(x[:, None] - x, y[:, None] - y) / sizes, sizes[:, None] / sizes
    huddles = (clear[:, None] & (apart < 0.5) & (ratio < _PIP_SIZE)).sum(0) > 1
    same = (apart < _SAME_PLACE) & (np.abs(np.log(ratio)) < _WELL_CUT) | (apart < 0.5) & clear
    return list(compress(seen, ~huddles & ~np.tril(same & ~huddles, -1).any(1)))


def _is_settled(seen: Candidate, tilt: Tilt | None) -> bool:
    """One turn gives a rough lean, so an odd one is worth another look too."""
    return seen.odds < _WORTH_MORE_TURNS or bool(
        seen.odds > _SETTLED_ODDS
        and seen.marks.max() > _SETTLED_MARK
        and seen.placements[Placement.FLAT] > _SETTLED_FLAT
        and (not tilt or seen.has_numerals or tilt.misfit(seen.place, seen.lean) < _ODD_LEAN)
    )


def _worth_a_look(spots: Floats, seen: list[Candidate]) -> Floats:
    """Once there are clear dice: not a weaker spot on one, nor one too weak for its size."""
    if not (clear := [(c.x, c.y, c.size, c.score) for c in seen if c.is_clear]):
        return spots
    x, y, size, score = np.array(clear).T
    on_one = np.hypot(spots[:, :1] - x, spots[:, 1:2] - y) < np.maximum(spots[:, 2:3], size) / 2
    unlike = np.abs(np.log(spots[:, 2:3] / size))
    explained = (on_one & ((unlike < _UNLIKE[0]) | (spots[:, 3:] <= score))).any(1)
    strong = spots[:, 3] > np.interp(unlike.min(1), _UNLIKE, _LEAST_SCORES)
    return np.asarray(spots[~explained & strong])


def _first_looks(image: Image, spots: Floats) -> list[Candidate]:
    """The best first, a few at a time, until the weak ones stop turning out to be dice."""
    # There are far more places for a small false spot than for a large one.
    odds = spots[:, 3] / (1.001 - spots[:, 3]) * spots[:, 2]
    left = spots[np.argsort(-odds, kind="stable")][:_MOST_SPOTS]
    seen: list[Candidate] = []
    while len(left):
        count = max(_FEWEST_AT_A_TIME, int((left[:, 3] > left[0, 3] * _AS_STRONG).sum()))
        count = min(count, _MOST_AT_A_TIME)
        new = _looked_at(image, list(starmap(_Spot, left[:count].tolist())))
        seen += new
        hopeful = left[0, 3] > _WEAK_SCORE or any(c.odds > 0 for c in new)
        left = _worth_a_look(left[count:], seen)
        left = left if hopeful else left[left[:, 3] > _WEAK_SCORE]
    return seen


def candidates(image: Image, spots: Floats) -> list[Candidate]:
    """`spots` are as the finder gives them."""
    seen = _distinct(_first_looks(image, spots))
    for angles in _LATER_TURNS:
        tilt = tilt_of([each for each in seen if each.odds > CREDIBLE])
        settled = [_is_settled(each, tilt) for each in seen]
        if all(settled):
            break
        unclear = (each for each, done in zip(seen, settled, strict=True) if not done)
        again = [_Spot(each.x, each.y, each.size, each.score, each.views) for each in unclear]
        seen = _distinct([*compress(seen, settled), *_looked_at(image, again, angles)])
    return seen
