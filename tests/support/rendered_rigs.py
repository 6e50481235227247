"""Whole rendered rigs for teaching: one table, lamp, camera and kind of dice, thrown many times."""

from collections import Counter
from dataclasses import replace

import cv2
import numpy as np

from calibration.dice.teaching import Sample, teach
from calibration.evaluate.labels import Label
from calibration.evaluate.score import paired
from models.scenes import drawings, stamps
from models.scenes.artwork import random_stamp
from models.scenes.lens import photograph
from models.scenes.materials import plain_cube, random_cube
from models.scenes.paint import fill, oval
from models.scenes.renderer import Pose, rotation
from models.scenes.surfaces import any_surface
from models.scenes.trays import random_renderer
from vision import Die, Reader, Reading
from vision.reader import find_dice

SHAPE, DIE = (300, 400), 42
TAUGHT, UNTAUGHT = ("first", "second", "third", "blank"), ("fourth", "fifth")


def _letter(rng):
    letter = str(rng.choice(list("ABDEFGHJKMPQRSTXY2457&%#?@")))
    page = cv2.putText(np.zeros((200, 200), np.uint8), letter, (40, 150), 0, 5, 255, 16)
    return letter, page


def _art(rng, count):
    found = {}
    while len(found) < count:
        if rng.random() < 0.5:
            name, drawing = _letter(rng)
        else:
            draw = rng.choice([drawings.skull, drawings.shield, drawings.burst, drawings.bang])
            name, drawing = draw.__name__, draw(rng)
        found[name] = stamps.centred(drawing)
    return list(found.values())


class Rig:
    def __init__(self, seed):
        self.seed, self.rng = seed, np.random.default_rng(seed)
        rng = self.rng
        self.renderer = random_renderer(rng, any_surface(rng, SHAPE, DIE, ()), DIE)
        self.renderer = replace(self.renderer, lean=self.renderer.lean * 0.7)
        self.cube = random_cube(rng)
        names = [name for name in TAUGHT + UNTAUGHT if name != "blank"]
        art = [random_stamp(rng, self.cube, each) for each in _art(rng, len(names))]
        self.sides = dict(zip(names, art, strict=True)) | {"blank": stamps.blank()}

    def die(self, mark):
        sides = [self.sides[self.rng.choice(TAUGHT)] for _ in range(6)]
        sides[2] = self.sides[mark]
        return replace(self.cube, stamps=tuple(sides))

    def throw(self, marks):
        """A picture of up to 12 dice, and their labels."""
        rng, poses = self.rng, []
        for cell, mark in zip(rng.permutation(12), marks, strict=False):
            place = np.array([cell % 4 * 85 + 72, cell // 4 * 85 + 65]) + rng.uniform(-10, 10, 2)
            poses.append(Pose(self.die(mark), place, DIE, rotation((0, 0, rng.random() * 7))))
        picture, drawn = self.renderer.draw(poses)
        labels = [
            Label(x=float(each.centre[0]), y=float(each.centre[1]), size=DIE, mark=mark)
            for each, mark in zip(drawn, marks, strict=True)
        ]
        return photograph(np.random.default_rng(self.seed), picture, DIE), labels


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


def found(picture, labels, die_size=None):
    """Each label's mark, with the candidate that the reader finds there, if it finds one."""
    candidates = find_dice(picture, die_size=die_size)
    dice = {Die(each.x, each.y, each.size, "", "", 1): each for each in candidates}
    pairs = paired(labels, Reading(tuple(dice)))
    return [(pair.label.mark, dice[pair.die]) for pair in pairs if pair.label and pair.die]


def first_samples(seen, examples, leaving_out=()):
    taken = Counter()
    for mark, candidate in seen:
        taken[mark] += 1
        if taken[mark] <= examples and mark not in leaving_out:
            yield Sample(candidate.example, mark)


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
