"""Classifies the finder's spots. Unclear ones get more turns, and then the base classifier."""

from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from models.inputs import Placement, cut_example
from models.pixels import Floats, Image
from models.runtime import BASE, TUNED
from vision.detect.candidates import Candidate
from vision.detect.classifier import classify
from vision.detect.predictions import Predictions
from vision.detect.score import coloured_like, own_evidence, taught_colour
from vision.detect.tilt import Tilt, place_in

_MOST_SPOTS, _FEW = 200, 4
# Most false spots score below this, but only about one die in 600, even in hard pictures.
_WEAK_SCORE, _MOST_WEAK = 0.1, 6
_LEAST_EVIDENCE = -4.0
_FAIR_SCORE, _SAME_SIZE, _MOST_MISJUDGED, _LIKELY_DIE = 0.15, 1.15, 2, 2.0
_MAYBE_A_DIE, _PLAIN_DIE, _PLAIN_AT_FIRST = -0.4, 4.0, 6.0
_CLEAR_MARK, _CLEAR_FLAT, _ODD_LEAN = 0.985, 0.95, 0.25
# Each is a network and its angles. A spot gets the next for as long as it is unclear.
LATER_PASSES = (TUNED, (165,)), (TUNED, (75, 290)), (BASE, (30, 220))


def first_predictions(image: Image, spots: Floats) -> list[Predictions]:
    if not len(spots):
        return []
    examples = [cut_example(image, x, y, size) for x, y, size, _ in spots]
    views = classify(examples, (0,), TUNED)
    return [
        Predictions(x, y, size, score, examples[at], views.of(at))
        for at, (x, y, size, score) in enumerate(spots.tolist())
    ]


def reclassified(
    spots: list[Predictions], network: str, angles: tuple[int, ...]
) -> list[Predictions]:
    if not spots:
        return []
    views = classify([each.example for each in spots], angles, network)
    return [
        replace(each, tuned=views.of(at).after(each.tuned))
        if network == TUNED
        else replace(each, base=views.of(at).after(each.base))
        for at, each in enumerate(spots)
    ]


def _unclear(seen: list[Candidate], enough: float) -> list[bool]:
    """Whether each is in any doubt. One turn gives a rough lean, so an odd one is a doubt too."""
    plain = [(each.place, each.lean) for each in seen if each.evidence >= _PLAIN_DIE]
    tilt = Tilt.fitted(*np.array(plain).T) if plain else Tilt(0, 0)
    odd = [tilt.misfit(each.place, each.lean) > _ODD_LEAN for each in seen]
    # Among a few dice, the wrong lean may be any one's.
    disputed = len(plain) <= _FEW and any(tilt.misfit(*each) > _ODD_LEAN for each in plain)
    return [
        each.marks.max() < _CLEAR_MARK
        or each.placements[Placement.FLAT] < _CLEAR_FLAT
        or each.evidence < enough
        or is_odd
        or disputed
        for each, is_odd in zip(seen, odd, strict=True)
    ]


def _at_the_usual_size(spots: Floats, seen: list[Candidate]) -> Floats:
    """The best spots that are no plain die and differ from those in size, given their size.

    The finder misjudges a die whose edges are faint, and the classifier then rejects the crop.
    """
    plain = np.array([(each.x, each.y, each.size) for each in seen if each.evidence > _LIKELY_DIE])
    if not len(plain):
        return spots[:0]
    usual = np.median(plain[:, 2])
    apart = np.linalg.norm(spots[:, None, :2] - plain[:, :2], axis=2).min(1)
    ratios = np.maximum(spots[:, 2] / usual, usual / spots[:, 2])
    misjudged = (ratios > _SAME_SIZE) & (ratios < _MOST_MISJUDGED) & (apart > usual)
    resized: Floats = spots[misjudged & (spots[:, 3] > _FAIR_SCORE)][:_MOST_WEAK]
    resized[:, 2] = usual
    return resized


@dataclass(frozen=True)
class Cascade:
    """`expected` is from `score.expecting`, and `palette` has the colours of taught dice."""

    image: Image
    expected: Floats
    palette: tuple[str, ...] = ()

    def first_pass(self, spots: Floats) -> list[Candidate]:
        """Classified at one turn.

        If no die is in doubt, weak spots are skipped, but for the best few that have the colour
        of the dice.
        """
        spots = spots[:_MOST_SPOTS]
        weak = spots[spots[:, 3] < _WEAK_SCORE]
        seen = self.scored(first_predictions(self.image, spots[spots[:, 3] >= _WEAK_SCORE]))
        dice = [each for each in seen if each.evidence > _MAYBE_A_DIE]
        if len(weak) and all(each.evidence > _PLAIN_DIE for each in dice):
            if dice:
                weak = weak[coloured_like(self.image, weak, [each.example for each in dice])]
            weak = weak[:_MOST_WEAK]
        return seen + self.scored(first_predictions(self.image, weak))

    def all_passes(self, spots: Floats) -> list[Candidate]:
        """As `first_pass`, and then the unclear ones get the later passes."""
        seen = self.first_pass(spots)
        seen += self.scored(first_predictions(self.image, _at_the_usual_size(spots, seen)))
        for number, (network, angles) in enumerate(LATER_PASSES):
            doubts = _unclear(seen, _PLAIN_DIE if number else _PLAIN_AT_FIRST)
            if not (unclear := [each.predictions for each in compress(seen, doubts)]):
                break
            clear = compress(seen, np.logical_not(doubts))
            seen = [*clear, *self.scored(reclassified(unclear, network, angles))]
        return seen

    def scored(self, spots: list[Predictions]) -> list[Candidate]:
        """Without those that are plainly no die."""
        weighed = ((each, own_evidence(each, self.expected)) for each in spots)
        return [self._candidate(each, its) for each, its in weighed if its >= _LEAST_EVIDENCE]

    def _candidate(self, spot: Predictions, evidence: float) -> Candidate:
        return Candidate(
            spot.x,
            spot.y,
            spot.size,
            spot.example,
            spot.marks,
            spot.placements,
            evidence,
            spot,
            place_in(self.image.shape, spot.x, spot.y),
            spot.lean,
            taught_colour(spot.example, self.palette),
        )
