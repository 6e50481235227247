"""The light in the room, and the camera's exposure and noise."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from models.pixels import Floats, Image
from models.scenes.paint import direction, noise
from models.scenes.play.tables import VIEW, Tabletop

_SPARE = 96
_SECONDS_TO_ADAPT = 0.4


class Sensor:
    """Takes the frames of one film, in order."""

    def __init__(self, rng: Generator, table: Tabletop) -> None:
        self._rng, self._table = rng, table
        # Each frame's noise is another window on one larger sheet of it.
        sheet = noise(rng, (VIEW[0] + _SPARE, VIEW[1] + _SPARE), 1.4)
        sheet8 = cv2.convertScaleAbs(sheet, alpha=table.grain, beta=128)
        self._noise = cv2.cvtColor(sheet8, cv2.COLOR_GRAY2BGR)
        x, y = direction(rng.uniform(0, 2 * np.pi))
        slope = 0.78 + 0.11 * np.array([[-x - y, x - y], [y - x, x + y]])
        corners = slope[..., None] * np.array([rng.uniform(0.7, 1), 0.95, 1]) * 255
        self._side_lamp = cv2.resize(np.clip(corners, 0, 255).astype(np.uint8), VIEW[::-1])
        self._gain, self._usual = 1.0, 0.0

    def expose(self, view: Image, light: Floats) -> Image:
        level, side = light.tolist()
        if side:
            lit = cv2.multiply(view, self._side_lamp, scale=1 / 255)
            view = cv2.addWeighted(lit, side, view, 1 - side, 0, lit)
        y, x = self._rng.integers(_SPARE, size=2)
        grain = self._noise[y : y + VIEW[0], x : x + VIEW[1]]
        picture = cv2.addWeighted(view, level * self._gain, grain, 1, -128)
        if self._table.auto_exposure:
            self._adapt(float(view[::24, ::24].mean()) * level + 20)
        return picture

    def _adapt(self, brightness: float) -> None:
        """Make up for half of any change, whether a lamp or a sleeve caused it."""
        self._usual = self._usual or brightness
        wanted = min(max(math.sqrt(self._usual / brightness), 0.7), 1.3)
        self._gain += (wanted - self._gain) / (1 + _SECONDS_TO_ADAPT * self._table.fps)
