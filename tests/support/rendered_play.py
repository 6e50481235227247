"""Rendered stretches of play with known throws, for the settling tests and the benchmark."""

import numpy as np

from device.cameras.camera import frame_of
from models import BUILT_IN_SETS
from models.scenes.demo import dice_of, felt_tray
from models.scenes.surfaces import any_surface
from models.scenes.throws import FPS, Performance
from models.scenes.trays import random_renderer
from vision import Reader, Settler


class Evening:
    """Plays what happens in `tray` to a settler. `seen` has the throws it reported."""

    def __init__(self, seed, dice="d6", any_table=False, fps=FPS):
        self.rng = np.random.default_rng(seed)
        shape, die = (360, 480), 30
        renderer = felt_tray(self.rng, shape)
        if any_table:
            renderer = random_renderer(self.rng, any_surface(self.rng, shape, die, ()), die)
        self.tray = Performance(renderer, die, self.rng, grain=1.5)
        self.sides = dice_of(BUILT_IN_SETS[dice])
        self.reader = Reader(BUILT_IN_SETS[dice])
        self.settler = Settler(self.reader)
        self.frames, self.every = 0, round(FPS / fps)
        self.seen, self.seen_at = [], []

    @property
    def now(self):
        return self.frames / FPS

    def play(self, *actions):
        for action in actions:
            for picture in action:
                self.frames += 1
                if self.frames % self.every == 0 and (
                    throw := self.settler.feed(frame_of(self.now, picture))
                ):
                    self.seen.append(throw)
                    self.seen_at.append(self.now)

    def throw(self, marks, rest=0.6):
        cubes = dict(self.sides)
        self.play(self.tray.throw([cubes[mark] for mark in marks]), self.tray.wait(rest))

    def random_marks(self, count):
        return sorted(self.sides[side][0] for side in self.rng.integers(6, size=count))

    def marks_seen(self):
        return [sorted(die.mark for die in throw.reading.dice) for throw in self.seen]
