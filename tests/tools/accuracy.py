"""Counts the mistakes on each real test set: python -m tests.tools.accuracy [PHOTOS]."""

import sys
from pathlib import Path

from tests.support import photo_sets
from tests.support.photo_sets import counts_of, numbered_counts, scores_of, total
from tests.tools.teaching import USUAL_PHOTOS
from vision import Reader


def show(name, counts):
    print(f"{name:20}", "  ".join(f"{kind} {count}" for kind, count in counts.items()))


def main(photos=USUAL_PHOTOS):
    names = (*photo_sets.PLAIN, "marbled", *photo_sets.NOT_HERO_DICE, *photo_sets.NUMBERED)
    scores = {name: scores_of(Reader(), photos, name) for name in dict.fromkeys(names)}
    for name, each in scores.items():
        show(name, counts_of(each))
    show("all plain", total(counts_of(scores[name]) for name in photo_sets.PLAIN))
    numbered = numbered_counts([each for name in photo_sets.NUMBERED for each in scores[name]])
    for kind in sorted({kind for kind, _ in numbered}):
        shapes = {shape: counts for (its, shape), counts in numbered.items() if its == kind}
        for shape, counts in shapes.items():
            show(f"{kind} {shape}", counts)
        show(f"all {kind}", total(shapes.values()))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
