"""Rendered rigs of dice marked with pens, and how well a rig's dice are read once taught."""

from collections import Counter
from dataclasses import replace

import numpy as np

from calibration.dice.teaching import teach
from calibration.evaluate.score import paired
from calibration.fitting.rigs import DIE, Rig, first_samples, found
from models.scenes import stamps
from models.scenes.materials import plain_cube
from models.scenes.paint import fill, oval
from vision import Reader

PENS = {"red": (50, 45, 200), "green": (70, 140, 40), "blue": (170, 70, 35), "black": (35, 35, 35)}


class DottedRig(Rig):
    """Pale dice with a dot of one of `PENS` on each side, made by hand and so never twice alike."""

    def __init__(self, seed, bodies=((225, 232, 235),)):
        super().__init__(seed)
        self.bodies = bodies

    def die(self, mark):
        rng = self.rng
        dot, middle = stamps.blank(), stamps.SIDE / 2 + rng.normal(0, 1.5, 2)
        fill(dot, oval(middle, *rng.uniform(7, 10, 2)))
        body = np.array(self.bodies[rng.integers(len(self.bodies))], float)
        cube = plain_cube(body, np.array(PENS[mark], float))
        return replace(cube, stamps=(dot,) * 6, gloss=0.2, engraving=0)


def taught_and_read(rig, taught, untaught, examples):
    """Counts from two more throws, once `rig` has been taught from its first two."""
    seen = [each for _ in range(2) for each in found(*rig.throw(taught * 2), DIE)]
    reader = Reader(teach("taught", list(first_samples(seen, examples)))[0].dice_set)
    counts = Counter(phantoms=0)
    for _ in range(2):
        picture, labels = rig.throw(taught * 2 + untaught)
        for pair in paired(labels, reader.read(picture, DIE)):
            sure = bool(pair.die and pair.die.sure)
            if not pair.label:
                counts.update(phantoms=1, sure_wrong=sure)
            elif pair.label.mark in untaught:
                counts.update(untaught=1, untaught_sure=sure)
            else:
                counts.update(dice=1, missed=not pair.die, sure_right=sure and pair.right)
                counts.update(sure_wrong=sure and not pair.right)
    return counts
