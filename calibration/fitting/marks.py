"""Fits the odds that a die shows the taught mark that it is nearest to."""

from collections.abc import Iterator
from pathlib import Path

from calibration.dice.teaching import Sample
from calibration.evaluate.labels import read_labels
from calibration.fitting.regression import Example, fitted
from calibration.fitting.rigs import DIE, TAUGHT, UNTAUGHT, Rig, first_samples, found
from models import DiceSet, Mark
from vision import read_photo
from vision.marks.features import features_of
from vision.marks.few_shot import FewShot

# Tests and figures use seeds from 1000.
_SEEDS = range(60)
# Each set with the step between the photos that are used. Every fifth is held out for tests.
_REAL_SETS, _TEST_EVERY = {"penlington": 7, "byler": 9}, 5


def _lessons(photos: Path) -> Iterator[tuple[list[Sample], list[Sample]]]:
    """Each is the samples to teach, and the dice to read."""
    for seed in _SEEDS:
        rig = Rig(seed)
        first, later = (
            [each for _ in range(2) for each in found(*rig.throw(marks), DIE)]
            for marks in (TAUGHT * 2, TAUGHT * 2 + UNTAUGHT)
        )
        yield from ((list(first_samples(first, examples)), later) for examples in (1, 4))
    for name, step in _REAL_SETS.items():
        labelled = read_labels(photos / name / "labels.jsonl")[::step]
        seen = [found(read_photo(p.path).pixels, p.dice) for p in labelled if p.line % _TEST_EVERY]
        thirds = [[die for photo in seen[start::3] for die in photo] for start in range(3)]
        for start, untaught in enumerate("532"):
            for examples in 1, 5:
                yield list(first_samples(thirds[start], examples, untaught)), thirds[start - 2]


def _examples(photos: Path) -> Iterator[Example]:
    for samples, dice in _lessons(photos):
        names = sorted({each.mark for each in samples})
        if len(names) < 2:
            continue
        marks = (Mark(n, n, None, tuple(s.example for s in samples if s.mark == n)) for n in names)
        few_shot = FewShot(DiceSet("taught", tuple(marks)))
        for die in dice:
            (mark, nearest), (_, rival), *_ = few_shot.distances(features_of(die.example)).items()
            yield Example(few_shot.terms(nearest, rival), mark == die.mark)


def fit(photos: Path) -> dict[str, float]:
    return fitted(_examples(photos), ridge=0)
