"""A camera over a drawn tray, into which a test throws dice with unseen marks."""

from queue import Empty, SimpleQueue
from threading import Event

import numpy as np

from device.cameras import Camera
from device.cameras.camera import frame_of
from models.scenes.demo import felt_tray
from models.scenes.throws import FPS, Performance
from tests.support.hosting import PATIENCE
from tests.support.taught_dice import DIE, SHAPE, cube


class RuneCamera(Camera):
    name = "the test camera"

    def __init__(self):
        rng = np.random.default_rng(3)
        self.tray = Performance(felt_tray(rng, SHAPE), DIE, rng)
        self._acts, self._frames = SimpleQueue(), 0

    def throw(self, marks):
        """Returns when the last dice are gone and these have lain for a second."""
        cubes, done = [cube(mark, colour) for colour, mark in enumerate(marks)], Event()
        tray = self.tray
        for act in tray.collect(), tray.wait(0.5), tray.throw(cubes), tray.wait(1), done:
            self._acts.put(act)
        assert done.wait(3 * PATIENCE)

    def show(self, picture, seconds):
        self._acts.put([picture] * seconds * FPS)

    def open(self):
        pass

    def frames(self):
        while True:
            for picture in self._next_pictures():
                self._frames += 1
                yield frame_of(self._frames / FPS, picture)

    def _next_pictures(self):
        try:
            act = self._acts.get(timeout=0.05)
        except Empty:
            return [self.tray.picture]
        if isinstance(act, Event):
            act.set()
            return []
        return act
