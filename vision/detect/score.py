"""How likely it is that a candidate is a die: one regression, whose weights are in the manifest."""

import math
from dataclasses import dataclass, replace

import numpy as np

from models import manifest
from models.inputs import EXAMPLE_SIDE, MARKS, Placement
from models.pixels import Floats
from vision.colours import body_colour, distance_to_palette
from vision.detect.candidates import NUMERALS, Candidate, classifier_odds, finder_odds

REGRESSION = "is a die"
LEAST_PROBABILITY, SURE_PROBABILITY = 0.4, 0.9
"""A candidate is left out below the one, and doubted below the other."""

_BLANK, _OTHER = MARKS.index("blank"), MARKS.index("other")
_SPECK_PIXELS = 26
# Ratios of sizes.
_TWIN_SIZE, _MOST_ODD = 1.4, 6
_TWIN_COLOUR, _TAUGHT_COLOUR, _TAUGHT_TWINS = 0.25, 0.4, 2
# A taught drawing makes a die of a spot that the networks doubt, as they do dice packed in a box.
# These are not fitted: the cosines over which that comes to count, and the log odds that it adds.
_LIKE_A_DRAWING, _TAUGHT_ODDS = (0.6, 0.85), 7
# A finder's spot is on a candidate within so many widths. Sizes are alike by their log ratio.
_ON_IT, _LIKE_SIZE, _WEAK_SCORES = 0.35, 0.4, (0.2, 0.6)


def chance(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


@dataclass(frozen=True)
class Taught:
    """What taught dice look like: their colours, and the embeddings of their drawings."""

    palette: tuple[str, ...]
    drawings: Floats

    def colour(self, seen: Candidate) -> float:
        """From 0 to 1, how like theirs a candidate's is."""
        apart = distance_to_palette(body_colour(seen.example), self.palette)
        return math.exp(-((apart / _TAUGHT_COLOUR) ** 2))

    def drawing(self, seen: Candidate) -> float:
        """Likewise. Any patch looks like a blank, and the side of a die has a drawing too."""
        own = seen.views.embeddings.sum(0)
        cosine = float((self.drawings @ own).max(initial=0) / np.linalg.norm(own))
        likeness = np.interp(cosine, _LIKE_A_DRAWING, (0, 1)) * (1 - seen.marks[_BLANK])
        return float(likeness * (not seen.askew))


def _own_terms(tops: list[Candidate]) -> dict[str, Floats]:
    marks = np.array([each.marks for each in tops])
    hidden = np.array([each.placements[Placement.HIDDEN] for each in tops])
    return {
        "constant": np.ones(len(tops)),
        "classifier": np.array([classifier_odds(each.views) for each in tops]),
        # A false spot seldom has one clear mark. A half-hidden die has none either.
        "clarity": np.log(marks.max(1)) * (1 - hidden),
        "hidden": hidden,
        # Any print looks like some drawing, but a clear numeral is on a die, whatever its shape.
        "other": marks[:, _OTHER],
        "numerals": -np.log(1.002 - marks[:, NUMERALS]),
        # Most false spots are tiny, and few cameras are far enough away to make dice so small.
        "speck": np.log([_SPECK_PIXELS / each.size for each in tops]).clip(min=0),
    }


def _finder_terms(tops: list[Candidate], spots: Floats) -> dict[str, Floats]:
    x, y, sizes, own = np.array([(c.x, c.y, c.size, c.score) for c in tops]).T[..., None]
    alike, scores = np.abs(np.log(spots[:, 2] / sizes)) < _LIKE_SIZE, spots[:, 3]
    on_it = alike & (np.hypot(spots[:, 0] - x, spots[:, 1] - y) < _ON_IT * sizes)
    weak = (scores > _WEAK_SCORES[0]) & (scores < _WEAK_SCORES[1])
    return {
        # The best crop of a die may have come from its weakest spot.
        "finder": np.array([finder_odds(s) for s in np.hstack([own, on_it * scores]).max(1)]),
        # Where the ground offers many spots of one size, some will pass for dice by chance.
        "lookalikes": np.log1p((alike & weak).sum(1)),
    }


def terms(tops: list[Candidate], spots: Floats, taught: Taught | None = None) -> dict[str, Floats]:
    """For the one or more candidates of a picture, and all the finder's spots in it."""
    sizes, odds, blank = np.array([(c.size, c.odds, c.marks[_BLANK]) for c in tops]).T
    chances, others = 1 / (1 + np.exp(-odds)), ~np.eye(len(tops), dtype=bool)
    unlike = np.abs(np.log(sizes[:, None] / sizes))
    middle = slice(EXAMPLE_SIDE // 3, -EXAMPLE_SIDE // 3, 2)
    colours = np.log(np.median([each.example[middle, middle] for each in tops], (1, 2)) + 20)
    twins = np.abs(colours[:, None] - colours).max(2) < _TWIN_COLOUR
    twins &= others & (unlike < math.log(_TWIN_SIZE))
    like_taught = np.array([taught.colour(each) if taught else 0 for each in tops])
    clearer = (odds > odds[:, None]) & [each.is_clear for each in tops]
    pattern = np.log1p(twins @ (1 - chances))
    nearest_size = unlike.min(1, where=clearer, initial=math.log(_MOST_ODD))
    return {
        **_own_terms(tops),
        **_finder_terms(tops, spots),
        # Many weak spots of one size and colour are a cloth's pattern, and blank ones its squares.
        "pattern": pattern,
        "squares": pattern * blank,
        # Dice thrown together are often of one size and colour, or of the colour that was taught.
        "twins": np.log1p(np.maximum(twins @ chances**4, like_taught * _TAUGHT_TWINS)).clip(
            max=1.4
        ),
        "odd size": (nearest_size - math.log(_TWIN_SIZE)).clip(min=0) * clearer.any(1),
    }


def scored(tops: list[Candidate], spots: Floats, taught: Taught | None = None) -> list[Candidate]:
    """Those that may be dice, with their probabilities."""
    if not tops:
        return []
    values = terms(tops, spots, taught)
    odds = np.sum(
        [weight * values[name] for name, weight in manifest.fitted(REGRESSION).items()], 0
    )
    if taught:
        odds += _TAUGHT_ODDS * np.array([taught.drawing(each) for each in tops])
    return [
        replace(each, probability=probability)
        for each, probability in zip(tops, map(chance, odds.tolist()), strict=True)
        if probability > LEAST_PROBABILITY
    ]
