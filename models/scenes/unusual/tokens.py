"""The small things of a game table and a desk that are most like dice."""

import cv2
import numpy as np

from models.pixels import Floats
from models.scenes.artwork import SYMBOLS, Artwork
from models.scenes.clutter import Litter
from models.scenes.numerals import Typeface
from models.scenes.paint import (
    between,
    blended,
    box,
    colour,
    fill,
    filled,
    oval,
    pick,
    placed,
    stroke,
    turned,
)


def token(litter: Litter, place: Floats) -> None:
    """A round chit or a button, with a number, a symbol or holes."""
    rng, mask = litter.rng, litter.mask()
    radius, angle = litter.die * rng.uniform(0.4, 0.9), rng.uniform(0, 7)
    squash = pick(rng, (1, 1, rng.uniform(0.6, 1)))
    fill(mask, turned(oval((0, 0), radius, radius * squash), angle) + place)
    pale = colour(rng, (0.07, 0.16), (0, 0.45), (0.7, 1))
    ground = pick(rng, (pale, pale, colour(rng)))
    ink = colour(rng, value=(0, 0.6)) if ground.mean() > 110 else pale
    paint, kind = filled(mask.shape, ground), rng.random()
    if kind < 0.15:
        for hole in turned(box(radius / 4, radius / 4), angle)[:: pick(rng, (1, 2))]:
            fill(paint, oval(hole + place, radius / 8, radius / 8), ink)
    elif kind < 0.35:
        litter.print_on(paint, place, radius * 1.5, angle, ink)
    elif kind < 0.92:
        drawing = (
            Artwork().symbol(rng, pick(rng, SYMBOLS))
            if kind < 0.58
            else Typeface.random(rng, (), "").stamp(str(rng.integers(13)), rng.uniform(26, 50), 56)
        )
        size = max(3, round(radius * 1.5)), max(3, round(radius * 1.5 * squash))
        small = cv2.resize(drawing, size, interpolation=cv2.INTER_AREA)
        share = placed(small, place, -np.degrees(angle), paint) / np.float32(255)
        paint = blended(paint, filled(mask.shape, ink), share)
    if rng.random() < 0.3:
        rim = turned(oval((0, 0), radius, radius * squash), angle) * rng.uniform(0.85, 1) + place
        stroke(paint, rim, radius * between(rng, 0.04, 0.25), colour(rng), closed=True)
    litter.raise_up(mask, paint, litter.die * between(rng, 0.02, 0.14))


def plug(litter: Litter, place: Floats) -> None:
    """The metal end of a cable, a key or a memory stick, on its longer body."""
    rng, mask = litter.rng, litter.mask()
    half, angle = litter.die * rng.uniform(0.3, 0.55), rng.uniform(0, 7)
    length = half * rng.uniform(1.6, 4)

    def laid(outline: Floats, along: float, across: float = 0) -> Floats:
        return np.asarray(turned(outline + np.array([along, across]), angle) + place)

    tip = laid(box(half * rng.uniform(0.9, 1.2), half), 0)
    fill(mask, tip)
    fill(mask, laid(box(length, half * rng.uniform(1.15, 1.7)), -half * 0.9 - length))
    paint = filled(mask.shape, pick(rng, (colour(rng), colour(rng, value=(0.02, 0.3)))))
    fill(paint, tip, colour(rng, (0.05, 0.15), (0, 0.3), (0.55, 1)))
    hole, along = box(*half * rng.uniform(0.12, 0.24, 2)), half * rng.uniform(-0.2, 0.4)
    for across in (-0.45, 0.45):
        fill(paint, laid(hole, along, across * half), colour(rng, value=(0, 0.25)))
    litter.raise_up(mask, paint, litter.die * between(rng, 0.05, 0.3), rng.random())
