"""Bright, busy grounds, and print that is no die."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from models.pixels import Floats, Image
from models.scenes.clutter import Litter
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
from models.scenes.surfaces import Shape, any_surface, bent_axes, felt

_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789OOBD8abdegiop"
_FONTS = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_TRIPLEX)


def word(rng: Generator, length: int | np.integer) -> Image:
    """An ink mask of random characters."""
    text = "".join(pick(rng, _CHARACTERS) for _ in range(length))
    font, weight = pick(rng, _FONTS), int(rng.integers(2, 8))
    (width, height), below = cv2.getTextSize(text, font, 1.5, weight)
    mask = np.zeros((height + below + 4, width + 4), np.uint8)
    cv2.putText(mask, text, (2, height + 2), font, 1.5, (255,), weight, cv2.LINE_AA)
    return mask


def _write(litter: Litter, place: Floats, height: float, angle: float, ink: Floats) -> None:
    mask = word(litter.rng, litter.rng.integers(2, 8))
    scale = max(height, 4) / len(mask)
    small = cv2.resize(mask, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    share = placed(small, place, -np.degrees(angle), litter.canvas) / np.float32(255)
    litter.canvas[:] = blended(litter.canvas, filled(share.shape, ink), share)


def _print_colour(rng: Generator) -> Floats:
    return pick(
        rng, (colour(rng), colour(rng, value=(0, 0.2)), colour(rng, (0, 1), (0, 0.1), (0.8, 1)))
    )


def lettering(litter: Litter, place: Floats) -> None:
    """A line or a few of print on the tray, a box or a mat."""
    rng = litter.rng
    height, angle, ink = litter.die * between(rng, 0.4, 2), rng.uniform(0, 7), _print_colour(rng)
    for line in range(pick(rng, (1, 1, 2, 3))):
        _write(litter, place + turned(np.array([0, line * height]), angle), height, angle, ink)


def logo(litter: Litter, place: Floats) -> None:
    """A drawing or a name on a flat badge. None is square, as that is a die seen from above."""
    rng, half = litter.rng, litter.die * between(litter.rng, 0.4, 1.3)
    angle, ink, badge = rng.uniform(0, 7), _print_colour(rng), _print_colour(rng)
    long = half * rng.uniform(1.7, 3)
    outline = turned(
        pick(rng, (oval((0, 0), half, half), oval((0, 0), long, half), box(long, half))), angle
    )
    if rng.random() < 0.5:
        fill(litter.canvas, outline + place, badge)
    else:
        stroke(litter.canvas, outline + place, half * rng.uniform(0.05, 0.2), ink, closed=True)
    if rng.random() < 0.5:
        litter.print_on(litter.canvas, place, half * 1.5, angle, ink)
    else:
        _write(litter, place, half * rng.uniform(0.6, 1.5), angle, ink)


def _openwork(rng: Generator, shape: Shape, die: float) -> Image:
    """A mesh, slats or a punched sheet, bright against dark or lit from behind."""
    pitch = max(3, die * between(rng, 0.1, 1))
    u, v = bent_axes(rng, shape, between(rng, 0.1, 1.5))
    u, v = u / pitch, v / (pitch * pick(rng, (1, 1, between(rng, 1, 6))))
    u += np.floor(v) * pick(rng, (0, 0.5))
    across, down = np.abs(u % 1 - 0.5), np.abs(v % 1 - 0.5)
    reach = pick(rng, (np.hypot(across, down), np.maximum(across, down), across))
    holes = (rng.uniform(0.2, 0.44) - reach) * pitch + 0.5
    bright = filled(shape, colour(rng, saturation=(0, pick(rng, (0.15, 0.7))), value=(0.85, 1)))
    dark = felt(rng, shape, die)
    return blended(bright, dark, holes if rng.random() < 0.5 else 1 - holes)


def busy_surface(rng: Generator, shape: Shape, die: float, backdrops: Sequence[Image]) -> Image:
    kind = rng.random()
    if kind < 0.14:
        return _openwork(rng, shape, die)
    if kind < 0.36:
        return felt(rng, shape, die)
    if kind < 0.5:
        # Under a large die, the ground's pattern is fine beside it.
        floor = any_surface(rng, shape, die * between(rng, 0.3, 1), backdrops)
        gain = rng.uniform(1.2, 3)
        return cv2.addWeighted(floor, gain, floor, 0, rng.uniform(150, 230) - floor.mean() * gain)
    return any_surface(rng, shape, die, backdrops)
