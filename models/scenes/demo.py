"""The demo: fair, drawn dice of any set, thrown into a felt tray."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from models.dice_sets import BUILT_IN_SETS, DiceSet, Mark
from models.inputs import CROP_DIE_WIDTH, EXAMPLE_SIDE
from models.numbered import SHAPES
from models.pixels import Image
from models.scenes import stamps
from models.scenes.artwork import Artwork
from models.scenes.materials import plain_cube
from models.scenes.numbered import numbered
from models.scenes.numerals import Typeface, plain_digits
from models.scenes.paint import blended, box, filled, noise, pick, shaded, softened, stroke
from models.scenes.renderer import UP, Renderer, tipped
from models.scenes.solid import Solid
from models.scenes.throws import FPS, Performance

_SHAPE = (600, 800)
_IVORY, _INK = np.array([214.0, 232, 240]), np.array([30.0, 26, 28])
_PLUM = np.array([110.0, 40, 130])
_FELT, _WOOD = np.array([66.0, 88, 30]), np.array([42.0, 74, 118])
# Chosen for their looks, from the families that `drawings` makes.
_DRAWING_SEEDS = {"skull": 9, "shield": 24, "black-shield": 6, "burst": 8, "bang": 3}


def felt_tray(rng: Generator, shape: tuple[int, int] = _SHAPE) -> Renderer:
    nap = 1 + 0.035 * noise(rng, shape, 1.5) + 0.03 * noise(rng, shape, 120)
    rim, middle = np.zeros(shape, np.uint8), np.array(shape[::-1]) / 2
    stroke(rim, box(*middle) + middle, 44, closed=True)
    felt = shaded(filled(shape, _FELT), nap - softened(rim, 18) / np.float32(300))
    wood = shaded(filled(shape, _WOOD), 1 + 0.09 * noise(rng, shape, 3, 30))
    lamp = tipped(np.array([-0.35, -0.45])) @ UP
    floor = blended(felt, wood, rim / np.float32(255))
    return Renderer(floor, np.array([0, -0.12]), 0.5 / max(shape), (lamp,), 0.55, 0.08)


def _stamp(mark: Mark) -> Image:
    if mark.examples:
        margin = (EXAMPLE_SIDE - CROP_DIE_WIDTH) // 2
        top = cv2.resize(mark.examples[0][margin:-margin, margin:-margin], (stamps.SIDE,) * 2)
        flat = cv2.circle(stamps.blank(), (stamps.SIDE // 2,) * 2, 26, (1,), -1) > 0
        edge = cv2.circle(stamps.blank(), (stamps.SIDE // 2,) * 2, 25, (1,), 3) > 0
        contrast = np.abs(top - np.median(top[edge], axis=0)).max(2) * flat
        return np.asarray(
            np.clip(contrast / max(contrast.max(), 90) * 2 - 0.4, 0, 1) * 255, np.uint8
        )
    if mark.name.isdigit():
        return stamps.pips(int(mark.name), stamps.PipStyle())
    if mark.name == "blank":
        return stamps.blank()
    rng = np.random.default_rng(_DRAWING_SEEDS[mark.name])
    return stamps.stamped(Artwork().symbol(rng, mark.name), 0.82)


def dice_of(dice_set: DiceSet) -> list[tuple[str, Solid]]:
    """One entry for each side of a die of the set: its mark, and the die with that side up."""
    marks = (BUILT_IN_SETS["heroquest"] if dice_set == BUILT_IN_SETS["auto"] else dice_set).marks
    sides = [(mark.name, _stamp(mark)) for mark in marks for _ in range(mark.sides or 1)]
    cube = replace(plain_cube(_IVORY, _INK), sphere=1.47, gloss=0.2, engraving=0.2)
    return [
        (name, replace(cube, stamps=tuple(sides[(top + i - 2) % len(sides)][1] for i in range(6))))
        for top, (name, _) in enumerate(sides)
    ]


def numbered_die(shape: str, mark: str) -> Solid:
    solid = replace(plain_cube(_PLUM, _IVORY), gloss=0.2, engraving=0.2)
    return numbered(np.random.default_rng(0), solid, shape, mark, Typeface(plain_digits())).solid


class DemoTray:
    """`marks` are those of the last throw."""

    fps: float = FPS

    def __init__(self, dice_set: DiceSet, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        self._sides = dice_of(dice_set)
        self._renderer = felt_tray(self._rng)
        self._performance = Performance(self._renderer, 60, self._rng)
        self.marks: list[str] = []

    @property
    def picture(self) -> Image:
        return self._performance.picture

    def throw(self, count: int, shapes: Sequence[str] = ()) -> Iterator[Image]:
        """Collect the last dice, and throw `count` of the set and one of each of `shapes`.

        They are smaller if there are many.
        """
        yield from self._performance.collect()
        width = min(60, 290 / (count + len(shapes)) ** 0.5)
        self._performance = Performance(self._renderer, width, self._rng)
        yield from self._performance.wait(0.4)
        thrown = [self._sides[side] for side in self._rng.integers(len(self._sides), size=count)]
        for shape in shapes:
            mark = pick(self._rng, SHAPES[shape])
            thrown.append((mark, numbered_die(shape, mark)))
        self.marks = [mark for mark, _ in thrown]
        yield from self._performance.throw([cube for _, cube in thrown])
