"""Pictures of hands from above, pointing along x, with the middle of the palm at `PALM`."""

from enum import Enum

import cv2
import numpy as np
from numpy.random import Generator

from models.pixels import Floats, Image
from models.scenes.paint import (
    between,
    blended,
    colour,
    fill,
    filled,
    noise,
    oval,
    pick,
    shaded,
    stroke,
)

UNIT = 12
"""Pixels of the picture to a die's width."""
PALM = np.array([32.0, 6]) * UNIT
_SHAPE = (12 * UNIT, 41 * UNIT)
LONGEST = 7.4
"""From the palm to the furthest fingertip, in die widths."""
FINGERTIP = np.array([5.9, 1.7])
PINCH = np.array([4.7, 2.3])
CUP_RADIUS = 3.1
# The knuckles, from the forefinger to the little finger, and each finger's length.
_KNUCKLES = np.array([[2.0, 1.7], [2.3, 0.55], [2.1, -0.6], [1.6, -1.65]])
_LENGTHS = (3.9, 4.4, 4.1, 3.2)
_TONES = (
    (180, 200, 240),
    (150, 178, 225),
    (115, 155, 205),
    (80, 115, 165),
    (48, 68, 102),
    (34, 44, 66),
)


class Grip(Enum):
    """The share of the forefinger that shows, that of the others, and the thumb's tip."""

    OPEN = (1, 1, (2.2, 4.7))
    RELAXED = (0.8, 0.75, (2.9, 3.7))
    CLAW = (0.5, 0.5, (2.9, 3.2))
    FIST = (0.22, 0.2, (2.5, 2.7))
    PINCH = (0.68, 0.35, (4.0, 3.0))
    POINT = (1, 0.2, (2.4, 2.7))
    CUP = (0.1, 0.1, (2.0, 3.0))


class Hand:
    """One person's hand, with its skin or glove, its sleeve, and the cup that they use."""

    def __init__(self, rng: Generator) -> None:
        self.size = rng.triangular(0.68, 0.95, 1.12)
        self.side = pick(rng, (1, -1))
        self._fan, self._finger = rng.uniform(0.03, 0.24), rng.uniform(0.92, 1.12)
        self._gloved = rng.random() < 0.12
        tone = np.array(pick(rng, _TONES)) * rng.uniform(0.85, 1.05) + rng.normal(0, 4, 3)
        mottle = 0.035 * noise(rng, _SHAPE, UNIT) + 0.03 * noise(rng, _SHAPE, 2, 2)
        self._paint = shaded(filled(_SHAPE, tone), 1 + mottle)
        self._nail = pick(rng, (*[tone * 0.6 + 95] * 4, colour(rng)))
        if self._gloved:
            self._cover(-4.2, 9, shaded(filled(_SHAPE, colour(rng)), 1 + mottle))
        elif rng.random() < 0.25:
            self._cover(-5.2, -4.2, filled(_SHAPE, colour(rng, value=(0.05, 0.5))))
        self._cuff = -rng.uniform(3.8, 9) if rng.random() < 0.55 else None
        if self._cuff:
            stripes = np.sin(np.arange(_SHAPE[1]) / between(rng, 1.5, 6)) * np.ones((_SHAPE[0], 1))
            pattern = stripes * 2 * (rng.random() < 0.3)
            cloth = blended(filled(_SHAPE, colour(rng)), filled(_SHAPE, colour(rng)), pattern)
            self._cover(-32, self._cuff, shaded(cloth, 1 + 0.13 * noise(rng, _SHAPE, UNIT, 0.6)))
        self._cup = colour(rng, value=(0.08, 0.8))
        self._pictures: dict[Grip, Image] = {}

    def picture(self, grip: Grip) -> Image:
        """Blue, green and red, each multiplied by the opacity that follows them."""
        if grip not in self._pictures:
            self._pictures[grip] = self._drawn(grip)
        return self._pictures[grip]

    def _cover(self, start: float, end: float, paint: Image) -> None:
        columns = slice(*(round(PALM[0] + x * UNIT) for x in (start, end)))
        self._paint[:, columns] = paint[:, columns]

    def _drawn(self, grip: Grip) -> Image:
        mask, paint = np.zeros(_SHAPE, np.uint8), self._paint.copy()
        arm = [[-32, 2.7], [-12, 2.4], [-4, 1.65], [-1.5, 2.3], [2, 2.2], [2.6, 0.3]]
        fill(mask, _pixels([*arm, [1.7, -2.2], *np.multiply(arm[3::-1], (1, -1))]))
        if self._cuff:
            fill(mask, _pixels([[-32, 3.2], [self._cuff, 2.4], [self._cuff, -2.4], [-32, -3.2]]))
        creases = np.zeros(_SHAPE, np.uint8)
        for joints, width, straight in self._digits(grip):
            stroke(creases, _pixels(joints[1:]), (width + 0.2) * UNIT)
            stroke(creases, _pixels(joints), width * UNIT, (0,))
            stroke(mask, _pixels(joints), width * UNIT)
            if straight and not self._gloved:
                fill(paint, _pixels(oval(joints[-1], 0.36, 0.3)), self._nail)
                wrinkle = joints[1] + np.array([[0, -0.3], [0.05, 0.3]])
                stroke(creases, _pixels(wrinkle), 1, (110,))
        if grip is Grip.CUP:
            # The cup is as large for a child as for anyone.
            radius = CUP_RADIUS / self.size
            for share, shade in ((1, 0.7), (0.82, 1), (0.7, 0.6), (0.64, 1.05)):
                fill(
                    paint, _pixels(oval((0, 0), radius * share, radius * share)), self._cup * shade
                )
            fill(creases, _pixels(oval((0, 0), radius, radius)), (0,))
            fill(mask, _pixels(oval((0, 0), radius, radius)))
            for side in (1, -1):
                grasp = np.array([[-1.15, 0.3 * side], [-0.6, 0.85 * side], [0.25, side]]) * radius
                stroke(mask, _pixels(grasp), 1.2 * UNIT)
                stroke(paint, _pixels(grasp), 1.2 * UNIT, self._paint[6 * UNIT, 32 * UNIT])
        depth = cv2.distanceTransform(
            (mask > np.maximum(creases, 127)).astype(np.uint8), cv2.DIST_L2, 3
        )
        swell = cv2.blur(np.sqrt(np.minimum(depth, 2 * UNIT) / UNIT), (3, 3))
        light = 0.56 + 0.4 * np.minimum(swell * 1.3, 1.15) + cv2.Sobel(swell, -1, 0, 1) * 0.1
        light *= (1 - creases / np.float32(900)) * (mask / np.float32(255))
        return cv2.merge([*cv2.split(shaded(paint, light)), mask])

    def _digits(self, grip: Grip) -> list[tuple[Floats, float, bool]]:
        """Each one's joints and width, and whether its nail shows."""
        forefinger, others, thumb = grip.value
        digits = [(np.array([[-2, 1.2], np.add(thumb, (-1.2, 2.3)) / 2, thumb]), 1.25, True)]
        for index, (knuckle, length) in enumerate(zip(_KNUCKLES, _LENGTHS, strict=True)):
            share = others if index else forefinger
            angle = (1.2 - index) * self._fan * share * (grip is not Grip.POINT)
            along = np.array([np.cos(angle), np.sin(angle)]) * length * share
            joints = knuckle + np.outer((0, 0.4, 1), along)
            digits.append((joints, self._finger * (0.85 if index == 3 else 1), share > 0.6))
        return digits


def _pixels(points: object) -> Floats:
    return np.asarray(np.asarray(points, float) * UNIT + PALM)
