"""A dice tower that stands at one edge of the view."""

import cv2
import numpy as np
from numpy.random import Generator

from models.scenes.paint import box, direction, fill, pick, shaded, softened, stroke, turned
from models.scenes.play.tables import MIDDLE, Tabletop, to_edge
from models.scenes.surfaces import felt, wood

_HALF_WIDTH = 1.9


class Tower:
    """Dice roll out of `mouth` along `heading`. `picture` spans the floor, with opacity."""

    def __init__(self, rng: Generator, table: Tabletop) -> None:
        die, shape = table.die, table.renderer.floor.shape[:2]
        self.heading = pick(rng, (0, np.pi, 0, np.pi, np.pi / 2, -np.pi / 2)) + rng.normal(0, 0.1)
        along, across = direction(self.heading), direction(self.heading + np.pi / 2)
        back = to_edge(self.heading) - rng.uniform(35, 75)
        self.mouth = MIDDLE - along * back + across * rng.uniform(-50, 50)
        self.top = self.mouth - along * 2.2 * die
        self.footprint = [
            (self.top + (along * x + across * y) * die, 2.3 * die)
            for x in (-1, 1.2)
            for y in (-1, 1)
        ]
        mask, paint = np.zeros(shape, np.uint8), pick(rng, (wood, felt))(rng, shape, die)
        fill(mask, turned(box(2.2, _HALF_WIDTH) * die, self.heading) + self.top)
        light = np.full(shape, 255, np.uint8)
        funnel = turned(box(1.5, 1.4) * die, self.heading) + self.top
        fill(light, funnel, (110,))
        stroke(light, funnel, die * 0.15, (170,), closed=True)
        lit = shaded(paint, softened(light, 1.5) / np.float32(255) * (mask / np.float32(255)))
        shadow = softened(mask, die * 0.35) // 2
        self.picture = cv2.merge([*cv2.split(lit), cv2.max(mask, shadow)])
