"""Names a die's mark by likeness to the examples that a dice set carries."""

import numpy as np

from models.dice_sets import BUILT_IN_SETS, DiceSet
from models.inputs import CROP_DIE_WIDTH, EXAMPLE_SIDE, cut_example
from models.pixels import Image
from vision.detect.candidates import Candidate
from vision.marks.builtin import SURE_MARK, Guess, name_mark
from vision.marks.features import Features, features_of
from vision.reading import Doubt

_MARKS_COMPARED = 8
_EXAMPLES_COMPARED = 3
# How far apart two dice with one mark usually are, until a set's own examples say otherwise.
_USUAL_SPREAD = (0.09,) * 3
# Examples more unlike than this are slips, and must not let in marks that were never taught.
_WIDEST_SPREAD = 0.2
_BEYOND_THE_SPREAD = 0.1
# Where the marks are much alike, as letters are, so will a mark be that was never taught.
_SHARE_OF_THE_GAP = 0.42
_SHORTEST_REACH = 0.08
_CLEAR_RATIO = 0.72
_SAME_AS_A_CORRECTION = 0.1
_ZOOMS = 0.78, 1.25, 1.55
_SECOND_LOOK_ANGLES = 20, 140, 260


class FewShot:
    """A die is sure if it is about as near to one mark as that set's examples are to their own,
    and clearly nearer than to any other.

    A built-in set's examples are corrections, and only overrule the classifier for dice like them.
    """

    def __init__(self, dice_set: DiceSet) -> None:
        self.dice_set = dice_set
        self.built_in = BUILT_IN_SETS.get(dice_set.name) == dice_set
        self._marks = {
            mark.name: [features_of(example) for example in mark.examples]
            for mark in dice_set.marks
            if mark.examples
        }
        spreads = [
            _distances(one, {name: others})[name]
            for name, examples in self._marks.items()
            for at, one in enumerate(examples)
            if (others := examples[:at] + examples[at + 1 :])
        ]
        self.spread = min(float(np.quantile([*spreads, *_USUAL_SPREAD], 0.75)), _WIDEST_SPREAD)
        """Most examples are within this distance of their own mark."""
        needed = max(_SHORTEST_REACH, 2 * self.spread if spreads else 0)
        allowed = max(needed, _SHARE_OF_THE_GAP * _usual_gap(self._marks))
        self._reach = min(self.spread + _BEYOND_THE_SPREAD, allowed)

    def name_mark(self, seen: Candidate) -> Guess:
        distances = self.distances(Features.of(seen.example, seen.embeddings, seen.marks))
        if not self.built_in:
            guess = self.judge(distances)
            unknown = guess.doubt is Doubt.UNKNOWN_MARK
            return self._at_other_sizes(seen.example, guess) if unknown else guess
        usual, alike = name_mark(self.dice_set, seen.marks), self.judge(distances)
        if alike.doubt or distances[alike.mark] > _SAME_AS_A_CORRECTION:
            return usual
        if usual.doubt is None and usual.mark != alike.mark:
            # One correction may be a slip of the thumb, so it takes two to outvote a sure reading.
            backing = len(self._marks[alike.mark]) > 1
            return alike if backing else Guess(alike.mark, 0.5, Doubt.UNCLEAR)
        return alike

    def distances(self, die: Features, without: Features | None = None) -> dict[str, float]:
        """To each mark that it might be, nearest first, as if one example were not there."""
        marks = {
            name: kept
            for name, examples in self._marks.items()
            if (kept := [each for each in examples if each is not without])
        }
        return _distances(die, marks)

    def judge(self, distances: dict[str, float]) -> Guess:
        (mark, nearest), *rivals = distances.items()
        far = nearest / self._reach
        close_call = (nearest + 0.01) / (rivals[0][1] + 0.01) / _CLEAR_RATIO if rivals else 0
        # Each is 1 at the limit of being sure, which is where confidence crosses SURE_MARK.
        confidence = 1 / (1 + (1 / SURE_MARK - 1) * max(far, close_call) ** 6)
        doubt = Doubt.UNKNOWN_MARK if far > 1 else Doubt.UNCLEAR if close_call > 1 else None
        return Guess(mark, confidence, doubt)

    def _at_other_sizes(self, example: Image, guess: Guess) -> Guess:
        """A die like no mark may have been cut at the wrong size. It stays in doubt either way."""
        middle = (EXAMPLE_SIDE - 1) / 2
        others = [cut_example(example, middle, middle, CROP_DIE_WIDTH * zoom) for zoom in _ZOOMS]
        zoomed = [Features.taken(other, _SECOND_LOOK_ANGLES) for other in others]
        guesses = [self.judge(self.distances(each)) for each in zoomed]
        best = max(guess, *guesses, key=lambda each: each.confidence)
        return Guess(best.mark, min(best.confidence, 0.8), best.doubt or Doubt.UNCLEAR)


def _usual_gap(marks: dict[str, list[Features]]) -> float:
    """How far a mark is from the next most like it."""
    gaps = [
        min(_distances(examples[0], others).values())
        for name, examples in marks.items()
        if (others := {other: marks[other] for other in marks if other != name})
    ]
    return float(np.median(gaps or [1]))


def _distances(die: Features, marks: dict[str, list[Features]]) -> dict[str, float]:
    # Comparing ink is the slow part, so the classifier draws up a short list.
    ranked = {
        name: sorted(examples, key=lambda each: -float(each.direction @ die.direction))
        for name, examples in marks.items()
    }
    names = sorted(ranked, key=lambda name: -float(ranked[name][0].direction @ die.direction))
    listed = {name: ranked[name][:_EXAMPLES_COMPARED] for name in names[:_MARKS_COMPARED]}
    apart = iter(die.distances([each for examples in listed.values() for each in examples]))
    found = {}
    for name, examples in listed.items():
        nearest = sorted(float(next(apart)) for _ in examples)[:2]
        # Two examples, so that one taught under the wrong name cannot win by itself.
        found[name] = 0.65 * nearest[0] + 0.35 * nearest[-1]
    return dict(sorted(found.items(), key=lambda item: item[1]))
