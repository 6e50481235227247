"""Runs the classifier on the finder's spots. Unclear ones get more turns, then the specialist."""

from dataclasses import dataclass, replace

import numpy as np

from models.inputs import Placement, cut_example, softmax
from models.pixels import Floats, Image
from vision.detect.candidates import Candidate
from vision.detect.classifier import classify
from vision.detect.score import colour_evidence, coloured_like, own_evidence
from vision.detect.tilt import place_in

_MOST_SPOTS = 200
# Most false spots score below this, but only about one die in 600, even in hard pictures.
_WEAK_SCORE, _MOST_WEAK = 0.1, 6
_WORTH_A_LOOK, _MAYBE_A_DIE, _PLAIN_DIE = -3.0, -0.4, 3.0
# Each is further angles, tried unless the mark and lying flat have these probabilities already.
_FURTHER_LOOKS = ((165,), 0.985, 0.95), ((75, 240, 320), 0.98, 0.9)
ALL_TURNS = 0, *(angle for angles, _, _ in _FURTHER_LOOKS for angle in angles)
_REVIEW_TURNS = 0, 120, 240
_CLEAR_MARK, _SURELY_FLAT, _MAYBE_NO_DIE = 0.98, 0.85, 0.3


@dataclass(frozen=True)
class Examiner:
    """`expected` is from `score.expecting`, and `palette` has the colours of taught dice."""

    image: Image
    expected: Floats
    palette: tuple[str, ...] = ()

    def glanced(self, spots: Floats) -> list[Candidate]:
        """Classified at one turn. If no die is in doubt, weak spots are skipped, but for the best
        few that have the colour of the dice.
        """
        spots = spots[:_MOST_SPOTS]
        weak = spots[spots[:, 3] < _WEAK_SCORE]
        seen = self._classified(spots[spots[:, 3] >= _WEAK_SCORE])
        dice = [each for each in seen if each.evidence > _MAYBE_A_DIE]
        if len(weak) and all(each.evidence > _PLAIN_DIE for each in dice):
            if dice:
                weak = weak[coloured_like(self.image, weak, [each.example for each in dice])]
            weak = weak[:_MOST_WEAK]
        return seen + self._classified(weak)

    def examined(self, spots: Floats) -> list[Candidate]:
        """As `glanced`, and then the unclear ones are classified at more turns."""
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
        return self._reviewed(seen)

    def _reviewed(self, seen: list[Candidate]) -> list[Candidate]:
        """Those that are still unclear go to the specialist, which knows harder dice."""
        unclear = [
            at
            for at, each in enumerate(seen)
            if each.marks.max() < _CLEAR_MARK or each.evidence < _PLAIN_DIE
        ]
        if unclear:
            views = classify([seen[at].example for at in unclear], _REVIEW_TURNS, "specialist")
            for row, at in enumerate(unclear):
                seen[at] = self._with_review(seen[at], views.marks[row], views.placements[row])
        return seen

    def _with_review(self, seen: Candidate, marks: Floats, placements: Floats) -> Candidate:
        """The specialist has most say in the mark. It also sees more dice in clutter, so its word
        on whether this is a die counts only where it is decisive.
        """
        # The geometric mean is as sure as it is right; the plain mean doubts too often.
        marks = softmax(np.log(np.vstack([seen.marks, marks]).clip(min=1e-9)).mean(0))
        reviewed = self._weighed(replace(seen, marks=marks, placements=placements.mean(0)))
        if reviewed.evidence > seen.evidence:
            decisive = reviewed.placements[Placement.FLAT] > _SURELY_FLAT
        else:
            decisive = reviewed.placements[Placement.NO_DIE] > _MAYBE_NO_DIE
        return reviewed if decisive else replace(seen, marks=marks)

    def _classified(self, spots: Floats) -> list[Candidate]:
        if not len(spots):
            return []
        examples = [cut_example(self.image, x, y, size) for x, y, size, _ in spots]
        views, candidates = classify(examples, (0,)), []
        for index, (x, y, size, score) in enumerate(spots.tolist()):
            (marks,), (placements,), embeddings, (lean,) = views.of(index)
            if own_evidence(score, placements, marks, self.expected) >= _WORTH_A_LOOK:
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
        evidence = own_evidence(seen.score, seen.placements, seen.marks, self.expected)
        return replace(seen, evidence=evidence + colour_evidence(seen.example, self.palette))
