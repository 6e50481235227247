"""Whole rendered rigs for teaching: one table, lamp, camera and kind of dice, thrown many times."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from calibration.dice.teaching import Sample
from calibration.evaluate.labels import Label
from calibration.evaluate.score import paired
from models.pixels import Image
from models.scenes import drawings, stamps
from models.scenes.artwork import random_stamp
from models.scenes.lens import photograph
from models.scenes.materials import random_cube
from models.scenes.renderer import Pose, rotation
from models.scenes.solid import Solid
from models.scenes.surfaces import any_surface
from models.scenes.trays import random_renderer
from vision import Die, Reading
from vision.reader import find_dice

SHAPE, DIE = (300, 400), 42
TAUGHT, UNTAUGHT = ("first", "second", "third", "blank"), ("fourth", "fifth")
_DRAWINGS = drawings.skull, drawings.shield, drawings.burst, drawings.bang


def _art(rng: Generator, count: int) -> list[Image]:
    found: dict[str, Image] = {}
    while len(found) < count:
        if rng.random() < 0.5:
            letter = str(rng.choice(list("ABDEFGHJKMPQRSTXY2457&%#?@")))
            page = np.zeros((200, 200), np.uint8)
            found[letter] = cv2.putText(page, letter, (40, 150), 0, 5, (255,), 16)
        else:
            draw = _DRAWINGS[rng.choice(len(_DRAWINGS))]
            found[draw.__name__] = draw(rng)
    return [stamps.centred(drawing) for drawing in found.values()]


class Rig:
    def __init__(self, seed: int) -> None:
        self.seed, self.rng = seed, np.random.default_rng(seed)
        rng = self.rng
        renderer = random_renderer(rng, any_surface(rng, SHAPE, DIE, ()), DIE)
        self.renderer = replace(renderer, lean=renderer.lean * 0.7)
        self.solid = random_cube(rng)
        names = [name for name in TAUGHT + UNTAUGHT if name != "blank"]
        art = [random_stamp(rng, self.solid, each) for each in _art(rng, len(names))]
        self.sides = dict(zip(names, art, strict=True)) | {"blank": stamps.blank()}

    def die(self, mark: str) -> Solid:
        sides = [self.sides[self.rng.choice(TAUGHT)] for _ in range(6)]
        sides[2] = self.sides[mark]
        return replace(self.solid, stamps=tuple(sides))

    def throw(self, marks: Sequence[str]) -> tuple[Image, list[Label]]:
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


def found(picture: Image, labels: Sequence[Label], die_size: float | None = None) -> list[Sample]:
    """Each labelled die that the reader finds, cut where it finds it."""
    seen = find_dice(picture, die_size=die_size)
    examples = {Die(each.x, each.y, each.size, "", "", 1): each.example for each in seen}
    pairs = paired(labels, Reading(tuple(examples)))
    return [Sample(examples[p.die], p.label.mark) for p in pairs if p.label and p.die]


def first_samples(
    samples: Iterable[Sample], examples: int, leaving_out: Container[str] = ()
) -> Iterator[Sample]:
    taken: Counter[str] = Counter()
    for sample in samples:
        taken[sample.mark] += 1
        if taken[sample.mark] <= examples and sample.mark not in leaving_out:
            yield sample
