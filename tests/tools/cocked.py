"""Counts the cocked dice that are doubted, and the flat ones doubted with them, in rendered trays.

python -m tests.tools.cocked
"""

from collections import Counter

import numpy as np

from models import BUILT_IN_SETS
from tests.support.laid_out import one_cocked
from vision import Doubt, Reader

TRAYS = 60


def verdicts(seed, count):
    dice = ("d6", "heroquest")[seed % 2]
    picture, centres = one_cocked(seed, count, dice)
    found = Reader(BUILT_IN_SETS[dice]).read(picture).dice
    for index, (x, y) in enumerate(centres):
        near = [die for die in found if np.hypot(die.x - x, die.y - y) < die.size]
        if index == 0:
            yield "missed" if not near else "passed" if near[0].sure else "doubted"
        elif any(die.doubt is Doubt.COCKED for die in near):
            yield "flat, but called cocked"


if __name__ == "__main__":
    for count in (1, 2, 4):
        totals = Counter(each for seed in range(TRAYS) for each in verdicts(seed, count))
        print(f"One cocked die among {count}, {TRAYS} trays:", dict(totals.most_common()))
