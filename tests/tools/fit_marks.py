"""Fits the weights in `vision/marks/few_shot.py`: python -m tests.tools.fit_marks PHOTOS.

It uses rendered rigs, and the photos of `byler` and `penlington` that are not held out.
"""

import sys
from pathlib import Path

from calibration.dice.teaching import teach
from calibration.evaluate.labels import read_labels
from tests.support.regression import fitted
from tests.support.rendered_rigs import DIE, TAUGHT, UNTAUGHT, Rig, first_samples, found
from vision import read_photo
from vision.marks.features import features_of
from vision.marks.few_shot import FewShot

# Tests and figures use seeds from 1000.
SEEDS = range(60)


def lessons(photos):
    """Each is the samples to teach, and the dice to read."""
    for seed in SEEDS:
        rig = Rig(seed)
        first, later = (
            [each for _ in range(2) for each in found(*rig.throw(marks), DIE)]
            for marks in (TAUGHT * 2, TAUGHT * 2 + UNTAUGHT)
        )
        yield from ((first_samples(first, examples), later) for examples in (1, 4))
    for folder, step in ("penlington", 7), ("byler", 9):
        labelled = [p for p in read_labels(photos / folder / "labels.jsonl")[::step] if p.line % 5]
        seen = [found(read_photo(each.path).pixels, each.dice) for each in labelled]
        thirds = [[die for photo in seen[start::3] for die in photo] for start in range(3)]
        for start, untaught in enumerate("532"):
            for examples in 1, 5:
                yield first_samples(thirds[start], examples, untaught), thirds[start - 2]


def main(photos):
    rows, right = [], []
    for samples, dice in lessons(photos):
        samples = list(samples)
        if len({each.mark for each in samples}) < 2:
            continue
        few_shot = FewShot(teach("taught", samples)[0].dice_set)
        for mark, seen in dice:
            distances = few_shot.distances(features_of(seen.example))
            rows.append(few_shot.terms(*list(distances.values())[:2]))
            right.append(next(iter(distances)) == mark)
    print(f"{len(rows)} dice give", fitted(rows, right).round(2).tolist())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
