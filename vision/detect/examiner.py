"""Weighs the finder's spots with the classifier, looking no more often than it must."""

from dataclasses import dataclass, replace

import numpy as np

from models.inputs import Placement, cut_example
from models.pixels import Floats, Image
from vision.detect.candidates import Candidate
from vision.detect.classifier import classify
from vision.detect.score import by_colour, coloured_like, on_its_own
from vision.detect.tilt import place_in

_MOST_SPOTS = 200
# Of the dice in hard pictures, about one in 600 has a lower score, and most spots that are none.
_FEEBLE, _MOST_FEEBLE = 0.1, 6
_WORTH_A_LOOK, _MAYBE_A_DIE, _PLAIN_DIE = -3.0, -0.4, 3.0
# A first look must be this clear of the mark and of lying flat, and then two looks together.
_FURTHER_LOOKS = ((165,), 0.985, 0.95), ((75, 240, 320), 0.98, 0.9)
ALL_TURNS = 0, *(angle for angles, _, _ in _FURTHER_LOOKS for angle in angles)


@dataclass(frozen=True)
class Examiner:
    """`expected` is from `score.expecting`, and `palette` has the colours of taught dice."""

    image: Image
    expected: Floats
    palette: tuple[str, ...] = ()

    def glanced(self, spots: Floats) -> list[Candidate]:
        """After one look each. Where no die is in doubt, only the likeliest of the feeble spots get
        one, and only if they have the colour of the dice.
        """
        spots = spots[:_MOST_SPOTS]
        feeble = spots[spots[:, 3] < _FEEBLE]
        seen = self._classified(spots[spots[:, 3] >= _FEEBLE])
        dice = [each for each in seen if each.evidence > _MAYBE_A_DIE]
        if len(feeble) and all(each.evidence > _PLAIN_DIE for each in dice):
            if dice:
                feeble = feeble[coloured_like(self.image, feeble, [each.example for each in dice])]
            feeble = feeble[:_MOST_FEEBLE]
        return seen + self._classified(feeble)

    def examined(self, spots: Floats) -> list[Candidate]:
        """After `glanced`, the unclear ones are looked at from more angles."""
        seen, looks = self.glanced(spots), 1
        for angles, clear_mark, clear_flat in _FURTHER_LOOKS:
            unclear = [
                at
                for at, each in enumerate(seen)
                if len(each.embeddings) == looks
                and (
                    each.marks.max() < clear_mark
                    or each.placements[Placement.FLAT] < clear_flat
                    or each.evidence < _PLAIN_DIE
                )
            ]
            if not unclear:
                break
            views = classify([seen[at].example for at in unclear], angles)
            for row, at in enumerate(unclear):
                seen[at] = self._with_views(seen[at], *views.of(row))
            looks += len(angles)
        return seen

    def _classified(self, spots: Floats) -> list[Candidate]:
        if not len(spots):
            return []
        examples = [cut_example(self.image, x, y, size) for x, y, size, _ in spots]
        views, candidates = classify(examples, (0,)), []
        for index, (x, y, size, score) in enumerate(spots.tolist()):
            (marks,), (placements,), embeddings, (lean,) = views.of(index)
            if on_its_own(score, placements, marks, self.expected) >= _WORTH_A_LOOK:
                place = place_in(self.image.shape, x, y)
                looks = examples[index], marks, placements, embeddings
                seen = Candidate(x, y, size, *looks, 0, place, complex(*lean), score)
                candidates.append(self._weighed(seen))
        return candidates

    def _with_views(
        self, seen: Candidate, marks: Floats, placements: Floats, embeddings: Floats, leans: Floats
    ) -> Candidate:
        before = len(seen.embeddings)
        looks = before + len(embeddings)
        averaged = replace(
            seen,
            marks=(seen.marks * before + marks.sum(0)) / looks,
            placements=(seen.placements * before + placements.sum(0)) / looks,
            embeddings=np.vstack([seen.embeddings, embeddings]),
            lean=(seen.lean * before + complex(*leans.sum(0))) / looks,
        )
        return self._weighed(averaged)

    def _weighed(self, seen: Candidate) -> Candidate:
        evidence = on_its_own(seen.score, seen.placements, seen.marks, self.expected)
        return replace(seen, evidence=evidence + by_colour(seen.example, self.palette))
