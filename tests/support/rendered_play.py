"""Rendered stretches of play with known throws, for the settling tests."""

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


def _distract(evening, lying):
    """Do one thing that is no throw, and say what it was."""
    tray, rng = evening.tray, evening.rng
    actions = {
        "hand": lambda: tray.reach_over(rng.uniform(0.1, 1.2)),
        "shadow": tray.cast_shadow,
        "light": lambda: tray.change_light(rng.uniform(0.45, 1.15), rng.uniform(0, 0.6)),
        "nudge": lambda: tray.nudge(rng.integers(lying)),
    }
    name = rng.choice(list(actions))
    evening.play(actions[name](), tray.wait(rng.uniform(0.2, 0.7)))
    return name


def play_table(seed):
    """Yields a verdict for each throw, and one for each phantom."""
    evening = Evening(seed, ("d6", "heroquest")[seed % 2], any_table=True)
    tray, rng, lying = evening.tray, evening.rng, 0
    evening.play(tray.wait(0.3))
    for _ in range(5):
        marks, hurried = evening.random_marks(rng.integers(1, 9)), rng.random() < 0.3
        evening.throw(marks, rest=0.15 if hurried else 0.7)
        lying += len(marks)
        if not hurried:
            yield _verdict(evening, marks)
            name = _distract(evening, lying)
            yield from [f"phantom ({name})"] * len(evening.seen)
            evening.seen.clear()
        lying = int(rng.integers(min(lying, 3))) if rng.random() < 0.3 else 0
        evening.play(tray.collect(keep=lying), tray.wait(rng.uniform(0.5, 0.8)))
        if hurried:
            yield _verdict(evening, marks)
        yield from ["phantom (collecting)"] * len(evening.seen)
        evening.seen.clear()


def _verdict(evening, marks):
    seen, sure = evening.marks_seen(), all(throw.reading.sure for throw in evening.seen)
    evening.seen.clear()
    if len(seen) != 1:
        return "doubled" if seen else "missed"
    if seen[0] == marks:
        return "right" if sure else "right, but asked"
    return "silently wrong" if sure else "wrong, but asked"
