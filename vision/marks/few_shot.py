"""Names a die's mark by likeness to the examples that a dice set carries."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType

import numpy as np

from models import manifest
from models.dice_sets import BUILT_IN_SETS, DiceSet
from models.inputs import CROP_DIE_WIDTH, EXAMPLE_SIDE, cut_example
from models.numbered import SHAPES, numbered_side, taught_name
from models.pixels import Image
from vision.colours import body_colour, palette_of
from vision.detect.candidates import Candidate
from vision.detect.score import Taught, chance
from vision.marks.builtin import SURE_MARK, Guess
from vision.marks.features import Features, features_of
from vision.marks.tints import Cue, added_distance
from vision.reading import Doubt

_Examples = Mapping[str, list[Features]]

REGRESSION = "shows its nearest mark"

_MARKS_COMPARED = 8
_EXAMPLES_COMPARED = 3
# How far apart two dice with one mark usually are, until a set's own examples say otherwise.
_USUAL_SPREAD = (0.09,) * 3
# A wider spread comes from mislabelled examples, and would make untaught marks pass as sure.
_WIDEST_SPREAD = 0.2
_WIDEST_GAP = 0.7
_SURE_ODDS = math.log(50)
# Below this confidence, a die is classified again at every turn.
_PLAIN_MARK = 0.995
_ALL_TURNS = 0, 165, 75, 240, 320
_CLEAR_RATIO = 0.72
_SAME_AS_A_CORRECTION = 0.1
_ZOOMS = 0.78, 1.25, 1.55
_SECOND_LOOK_ANGLES = 20, 140, 260
SAME_DRAWING = 0.13
_TWINS_COMPARED = 6
_LONE_EXAMPLES_TINT, _CLEAR_TINT = 0.3, 0.5


class FewShot:
    """A die is sure if it is near to one mark, for that set, and clearly nearer than to any other.

    Colour counts only for marks that share a drawing and are told apart by it. A built-in set's
    examples are corrections, and only overrule the classifier for dice like them.
    """

    def __init__(self, dice_set: DiceSet) -> None:
        self.dice_set = dice_set
        self.built_in = BUILT_IN_SETS.get(dice_set.name) == dice_set
        self._marks = {
            mark.name: [features_of(example) for example in mark.examples]
            for mark in (*dice_set.marks, *dice_set.numbered)
            if mark.examples
        }
        examples = [each for its in self._marks.values() for each in its]
        palette = palette_of([body_colour(each.example) for each in examples])
        self.taught = Taught(palette, np.array([each.direction for each in examples]))
        spreads = [
            _distances(one, {name: others})[name]
            for name, examples in self._marks.items()
            for at, one in enumerate(examples)
            if (others := examples[:at] + examples[at + 1 :])
        ]
        self.spread = min(float(np.quantile([*spreads, *_USUAL_SPREAD], 0.75)), _WIDEST_SPREAD)
        """Most examples are within this distance of their own mark."""
        neighbours = _neighbours(self._marks, {})
        self._cues = {} if self.built_in else _colour_cues(self._marks, neighbours, self.spread)
        if self._cues:
            neighbours = _neighbours(self._marks, self._cues)
        gaps = [min(each.values()) for each in neighbours.values()]
        self._gap = min(float(np.median(gaps or [1])), _WIDEST_GAP)

    def name_marks(
        self, dice: Sequence[Candidate], untaught: Sequence[Guess | None]
    ) -> list[Guess]:
        """For the dice of one picture, given what the networks make of each."""
        features = [Features.of(each.example, each.views) for each in dice]
        if self.built_in:
            guesses = list(map(self._corrected, features, filter(None, untaught)))
        else:
            guesses = list(map(_taught_or_not, map(self._likeliest, features), untaught))
        return list(map(self._checked, guesses, untaught))

    def _checked(self, guess: Guess, untaught: Guess | None) -> Guess:
        """The sides of an ornate die are much alike, so an untaught one can pass for any other."""
        if not (side := numbered_side(guess.mark)) or guess is untaught:
            return guess
        whole = all(taught_name(side[0], mark) in self._marks for mark in SHAPES[side[0]])
        read = untaught and numbered_side(untaught.mark)
        doubt = None if whole or (read and read[1] == side[1]) else Doubt.UNCLEAR
        return replace(guess, doubt=guess.doubt or doubt)

    def _likeliest(self, die: Features) -> Guess:
        guess = self.judge(self.distances(die))
        if guess.confidence < _PLAIN_MARK:
            (die,) = Features.of_each([die.example], _ALL_TURNS)
            guess = self.judge(self.distances(die))
        unknown = guess.doubt is Doubt.UNKNOWN_MARK
        return self._at_other_sizes(die.example, guess) if unknown else guess

    def _corrected(self, die: Features, usual: Guess) -> Guess:
        distances = self.distances(die)
        alike = self.judge(distances)
        if alike.doubt or distances[alike.mark] > _SAME_AS_A_CORRECTION:
            return usual
        if usual.doubt is None and usual.mark != alike.mark:
            # One correction may be a mistaken tap, so it takes two to outvote a sure reading.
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
        return _distances(die, marks, self._cues)

    def terms(self, nearest: float, rival: float) -> dict[str, float]:
        """The regression's inputs. If a set's marks are alike, an untaught one will be near too."""
        return {
            "constant": 1,
            "nearest": math.log(nearest + 0.01),
            "rival": math.log(rival + 0.01),
            "spread": math.log(self.spread + 0.03),
            "gap": math.log(self._gap + 0.01),
        }

    def _odds(self, nearest: float, rival: float) -> float:
        terms = self.terms(nearest, rival)
        return sum(weight * terms[name] for name, weight in manifest.fitted(REGRESSION).items())

    def judge(self, distances: dict[str, float]) -> Guess:
        (mark, nearest), *rivals = distances.items()
        rival = rivals[0][1] if rivals else self._gap
        # Each is 0 at the limit of being sure, which is where confidence crosses SURE_MARK.
        familiar = self._odds(nearest, rival) - _SURE_ODDS
        clear = -6 * math.log((nearest + 0.01) / (rival + 0.01) / _CLEAR_RATIO) if rivals else 9
        confidence = chance(min(familiar, clear) + math.log(SURE_MARK / (1 - SURE_MARK)))
        if min(familiar, clear) >= 0:
            return Guess(mark, confidence, None)
        unrivalled = self._odds(nearest, max(rival, self._gap))
        return Guess(
            mark, confidence, Doubt.UNCLEAR if unrivalled > _SURE_ODDS else Doubt.UNKNOWN_MARK
        )

    def _at_other_sizes(self, example: Image, guess: Guess) -> Guess:
        """A die like no mark may have been cut at the wrong size. It stays in doubt either way."""
        middle = (EXAMPLE_SIDE - 1) / 2
        others = [cut_example(example, middle, middle, CROP_DIE_WIDTH * zoom) for zoom in _ZOOMS]
        zoomed = Features.of_each(others, _SECOND_LOOK_ANGLES)
        guesses = [self.judge(self.distances(each)) for each in zoomed]
        best = max(guess, *guesses, key=lambda each: each.confidence)
        return Guess(best.mark, min(best.confidence, 0.8), best.doubt or Doubt.UNCLEAR)


def _taught_or_not(taught: Guess, usual: Guess | None) -> Guess:
    """Examples know other art better than the classifier does, and it knows pips better."""
    if usual is None:
        return taught
    numbers = taught.mark.isdigit() and usual.mark.isdigit()
    if taught.doubt:
        unopposed = taught.doubt is Doubt.UNKNOWN_MARK or taught.mark == usual.mark or numbers
        return usual if unopposed and usual.doubt is not Doubt.UNKNOWN_MARK else taught
    if numbers and not usual.doubt and usual.mark != taught.mark:
        return Guess(usual.mark, 0.5, Doubt.UNCLEAR)
    return taught


def _neighbours(marks: _Examples, cues: Mapping[str, Cue]) -> dict[str, dict[str, float]]:
    """How far each mark is from those most like it."""
    return {
        name: _distances(examples[0], others, cues)
        for name, examples in marks.items()
        if (others := {other: marks[other] for other in marks if other != name})
    }


def _colour_cues(
    marks: _Examples, neighbours: dict[str, dict[str, float]], spread: float
) -> dict[str, Cue]:
    """For each mark whose drawing is also another's, what tells them apart, if colour does."""
    same_drawing = max(SAME_DRAWING, 1.5 * spread)
    twins = [{a, b} for a in neighbours for b, far in neighbours[a].items() if far < same_drawing]
    cues: dict[str, Cue] = {}
    for name in set().union(*twins):
        family = sorted(set().union(*(pair for pair in twins if name in pair)))
        leads = np.array(
            [
                _lead(one, mark, family, marks)
                for mark in family
                for one in marks[mark][:_TWINS_COMPARED]
            ]
        )
        usual = np.quantile(leads, 0.25, axis=0)
        # Ink is tried first, as the body's colour is less likely to be part of the mark.
        for cue in max(Cue.DYE, Cue.PAINT, key=usual.__getitem__), Cue.BODY:
            if usual[cue] > _CLEAR_TINT:
                cues.setdefault(name, cue)
    return cues


def _lead(one: Features, mark: str, family: list[str], marks: _Examples) -> list[float]:
    """By each cue, how much nearer an example is to its own mark than to the others."""
    own = [each for each in marks[mark] if each is not one]
    others = [each for name in family if name != mark for each in marks[name]]
    near = one.tints_apart(own).min(0) if own else _LONE_EXAMPLES_TINT
    return list(one.tints_apart(others).min(0) / (near + 0.5) - 1)


def _distances(
    die: Features, marks: _Examples, cues: Mapping[str, Cue] = MappingProxyType({})
) -> dict[str, float]:
    # Comparing ink is the slow part, so the classifier and the colours draw up a short list.
    ranked = {name: _ranked(die, examples, cues.get(name)) for name, examples in marks.items()}
    names = sorted(ranked, key=lambda name: ranked[name][0][0])[:_MARKS_COMPARED]
    apart = iter(die.distances([each for name in names for _, _, each in ranked[name]]))
    found = {}
    for name in names:
        nearest = sorted(float(next(apart)) + added for _, added, _ in ranked[name])[:2]
        # Two examples, so that one taught under the wrong name cannot win by itself.
        found[name] = 0.65 * nearest[0] + 0.35 * nearest[-1]
    return dict(sorted(found.items(), key=lambda item: item[1]))


def _ranked(
    die: Features, examples: list[Features], cue: Cue | None
) -> list[tuple[float, float, Features]]:
    """The nearest examples, as (rough distance, the part of it due to colour, example)."""
    added = np.zeros(len(examples))
    if cue is not None:
        added = added_distance(die.tints_apart(examples)[:, cue])
    rough = (1 - np.array([each.direction for each in examples]) @ die.direction) / 2 + added
    order = np.argsort(rough, kind="stable")[:_EXAMPLES_COMPARED]
    return [(float(rough[at]), float(added[at]), examples[at]) for at in order]
