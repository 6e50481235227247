"""Things on a table that are not dice. Each is drawn on the canvas at `place`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from models.pixels import Floats, Image
from models.scenes.paint import (
    between,
    blended,
    box,
    colour,
    fill,
    filled,
    noise,
    oval,
    pick,
    placed,
    shaded,
    softened,
    stroke,
    turned,
)


@dataclass(frozen=True)
class Litter:
    """`die` is a die's width in pixels. `glyphs` and `things` are as in `Artwork`."""

    rng: Generator
    canvas: Image
    die: float
    glyphs: Sequence[Image]
    things: Sequence[Image] = ()

    def mask(self) -> Image:
        return np.zeros(self.canvas.shape[:2], np.uint8)

    def raise_up(self, mask: Image, paint: Image, height: float, gloss: float = 0) -> None:
        """Paint `mask` as a solid, rounded thing `height` px tall, with its shadow."""
        dx, dy = self.rng.normal(0, 0.6, 2).tolist()
        shift = np.array([[1, 0, dx * height], [0, 1, dy * height]])
        swell = softened(mask, height * 0.35 + 0.5).astype(np.float32) / 255
        shadow = cv2.warpAffine(swell, shift, mask.shape[::-1])
        slope = (swell - shadow) * (0.3 + gloss)
        under = shaded(self.canvas, 1 - shadow * self.rng.uniform(0.2, 0.75))
        lit = shaded(paint, 0.55 + 0.45 * swell + slope)
        self.canvas[:] = blended(under, lit, mask.astype(np.float32) / 255)

    def print_on(
        self, paint: Image, place: Floats, width: float, angle: float, ink: Floats
    ) -> None:
        if not self.glyphs:
            return
        glyph = pick(self.rng, self.glyphs)
        side = max(3, round(width))
        small = cv2.resize(glyph, (side, side), interpolation=cv2.INTER_AREA)
        share = placed(small, place, -np.degrees(angle), paint)
        x, y, w, h = cv2.boundingRect(share)
        if w and h:
            window = np.s_[y : y + h, x : x + w]
            paint[window] = blended(paint[window], filled((h, w), ink), share[window] / 255)


def dust(litter: Litter, place: Floats) -> None:
    rng = litter.rng
    shade = pick(rng, (colour(rng, saturation=(0, 0.3), value=(0.6, 1)), colour(rng)))
    for centre in [place, *(place + rng.normal(0, litter.die * 2, (rng.integers(25), 2)))]:
        radius = litter.die * between(rng, 0.01, 0.13)
        speck = oval((0, 0), radius, radius * rng.uniform(0.4, 1)) * rng.uniform(0.75, 1.1, (28, 1))
        fill(litter.canvas, turned(speck, rng.uniform(0, 3)) + centre, shade)


def spots(litter: Litter, place: Floats) -> None:
    """Holes, screws and stains, which look like pips with no die round them."""
    rng = litter.rng
    shade, radius = colour(rng, saturation=(0, 0.4)), litter.die * between(rng, 0.06, 0.5)
    for centre in place + rng.normal(0, radius * 3.5, (pick(rng, (1, 1, 2, 4)), 2)):
        fill(litter.canvas, oval(centre, radius, radius), shade)


def coin(litter: Litter, place: Floats) -> None:
    """A coin, a counter, a button or a glass bead."""
    rng, mask = litter.rng, litter.mask()
    radius = litter.die * rng.uniform(0.4, 1)
    metal = pick(rng, (colour(rng, (0.04, 0.15), (0, 0.7), (0.4, 0.9)), colour(rng)))
    paint = shaded(
        filled(mask.shape, metal), 1 + 0.12 * noise(rng, mask.shape, between(rng, 2, 30))
    )
    fill(mask, oval(place, radius, radius * rng.uniform(0.8, 1)))
    if rng.random() < 0.7:
        stroke(paint, oval(place, radius * 0.85, radius * 0.82), 1, metal * 0.6, closed=True)
        litter.print_on(
            paint, place, radius * 1.3, rng.uniform(0, 7), metal * rng.uniform(0.5, 1.3)
        )
    litter.raise_up(mask, paint, litter.die * between(rng, 0.03, 0.25), rng.random())


def stick(litter: Litter, place: Floats) -> None:
    """A pencil, or a cable with its plug."""
    rng, mask = litter.rng, litter.mask()
    along = np.linspace(-rng.uniform(0, 5), 5, 14) * litter.die
    bend = pick(rng, (0, rng.normal(0, 0.15))) / litter.die
    path = turned(np.column_stack([along, bend * along**2]), rng.uniform(0, 7)) + place
    width = litter.die * between(rng, 0.08, 0.55)
    stroke(mask, path, width)
    if rng.random() < 0.4:
        stroke(mask, path[:2], width * rng.uniform(1.3, 2.5))
    paint = filled(mask.shape, pick(rng, (colour(rng), colour(rng, value=(0.02, 0.15)))))
    stroke(paint, path[:2], width * 3, colour(rng))
    litter.raise_up(mask, paint, width * 0.7, rng.random())


def card(litter: Litter, place: Floats) -> None:
    """A playing card, a label or a character sheet."""
    rng, mask = litter.rng, litter.mask()
    half = litter.die * rng.uniform(0.9, 3) * np.array([1, pick(rng, (0.35, 0.7, 1.4))])
    angle = rng.uniform(0, 7)
    fill(mask, turned(box(*half), angle) + place)
    paper = colour(rng, saturation=(0, pick(rng, (0.1, 0.8))), value=(0.5, 1))
    paint, ink = filled(mask.shape, paper), colour(rng, value=(0, 0.6))
    for spot in turned(rng.uniform(-0.8, 0.8, (rng.integers(1, 9), 2)) * half, angle) + place:
        litter.print_on(paint, spot, litter.die * between(rng, 0.2, 1.1), angle, ink)
    litter.raise_up(mask, paint, litter.die * 0.04)


def tag(litter: Litter, place: Floats) -> None:
    """A small label, a rubber or a sweet wrapper: a pale oblong with print on it."""
    rng, mask = litter.rng, litter.mask()
    breadth = litter.die * rng.uniform(0.3, 0.7)
    half, angle = breadth * np.array([rng.uniform(1.8, 3.5), 1]), rng.uniform(0, 7)
    fill(mask, turned(box(*half), angle) + place)
    paint = filled(mask.shape, colour(rng, saturation=(0, 0.4), value=(0.5, 1)))
    ink, barcode = colour(rng, value=(0, 0.35)), rng.random() < 0.3
    for along in np.linspace(-0.7, 0.7, 14 if barcode else rng.integers(3, 6)) * half[0]:
        if barcode:
            bar = np.array([[along, -0.6 * breadth], [along, 0.6 * breadth]])
            stroke(paint, turned(bar, angle) + place, rng.uniform(1, 2), ink)
        else:
            spot = turned(np.array([along, 0]), angle) + place
            litter.print_on(paint, spot, breadth * rng.uniform(0.8, 1.4), angle, ink)
    litter.raise_up(mask, paint, litter.die * between(rng, 0.03, 0.3))


def keyboard(litter: Litter, place: Floats) -> None:
    rng, mask = litter.rng, litter.mask()
    pitch, angle = litter.die * rng.uniform(0.7, 1.5), rng.uniform(0, 7)
    fill(mask, turned(box(pitch * 2.8, pitch * 1.8), angle) + place)
    paint = filled(mask.shape, colour(rng, saturation=(0, 0.25), value=(0.05, 0.8)))
    key = colour(rng, saturation=(0, 0.2), value=pick(rng, ((0.02, 0.2), (0.02, 0.2), (0.7, 1))))
    for row in (-1, 0, 1):
        for column in range(-2, 3):
            centre = turned(np.array([column + row * 0.3, row]) * pitch, angle) + place
            fill(paint, turned(box(pitch * 0.42, pitch * 0.41), angle) + centre, key)
            spot = centre + rng.normal(0, pitch * 0.07, 2)
            litter.print_on(paint, spot, pitch * rng.uniform(0.2, 0.36), angle, 255 - key)
    litter.raise_up(mask, paint, litter.die * 0.08)


def figure(litter: Litter, place: Floats) -> None:
    """A miniature, a key or a snack: any odd, solid shape."""
    rng, mask = litter.rng, litter.mask()
    if rng.random() < 0.5:
        fill(mask, oval(place, litter.die * 0.6, litter.die * 0.55))
    for _ in range(rng.integers(1, 5)):
        limb = place + np.cumsum(rng.normal(0, litter.die * 0.3, (3, 2)), 0)
        stroke(mask, limb, litter.die * between(rng, 0.1, 0.6))
    blotches = noise(rng, mask.shape, litter.die * between(rng, 0.1, 0.6)) * 2
    paint = blended(filled(mask.shape, colour(rng)), filled(mask.shape, colour(rng)), blotches)
    litter.raise_up(mask, paint, litter.die * rng.uniform(0.1, 0.6), rng.random())


def thing(litter: Litter, place: Floats) -> None:
    """A photographed object."""
    if not litter.things:
        figure(litter, place)
        return
    rng, photo = litter.rng, pick(litter.rng, litter.things)
    scale = litter.die * between(rng, 0.8, 4) / max(photo.shape)
    small = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    laid = placed(small, place, rng.uniform(0, 360), litter.canvas)
    litter.raise_up(laid[..., 3], laid[..., :3], litter.die * between(rng, 0.05, 0.4))


def emblem(litter: Litter, place: Floats) -> None:
    """A picture printed on the tray itself."""
    rng = litter.rng
    width = litter.die * between(rng, 0.5, 4)
    litter.print_on(litter.canvas, place, width, rng.uniform(0, 7), colour(rng))


def wall(litter: Litter, place: Floats) -> None:
    """A corner of the tray's rim, a book or a laptop."""
    rng, mask = litter.rng, litter.mask()
    corner = turned(np.array([[20, 0], [0, 0], [0, 20]]) * litter.die, rng.uniform(0, 7)) + place
    if rng.random() < 0.7:
        stroke(mask, corner, litter.die * between(rng, 0.2, 1.3))
    else:
        fill(mask, corner)
    grain = 1 + between(rng, 0.01, 0.3) * noise(rng, mask.shape, between(rng, 2, 20))
    litter.raise_up(mask, shaded(filled(mask.shape, colour(rng)), grain), litter.die * 0.4)


def hand_mask(shape: tuple[int, ...], palm: Floats, angle: float, die: float, fan: float) -> Image:
    """An arm and a hand that point along `angle`, with the fingers `fan` radians apart."""
    mask = np.zeros(shape[:2], np.uint8)
    stroke(mask, turned(np.array([[-30.0, 0], [-2, 0]]) * die, angle) + palm, die * 3.2)
    fill(mask, turned(oval((0, 0), 2.6, 2.2) * die, angle) + palm)
    for finger, length in enumerate((3.0, 3.9, 4.2, 3.8, 2.4)):
        root = np.array([1.6 if finger < 4 else -0.8, finger * 1.08 - 1.9])
        tip = root + turned(np.array([length, 0]), (finger - 1.5) * fan + (finger == 4) * 0.5)
        stroke(mask, turned(np.array([root, tip]) * die, angle) + palm, die * 0.95)
    return mask


def skin(rng: Generator, shape: tuple[int, ...], die: float) -> Image:
    tone = filled(shape, colour(rng, (0.02, 0.08), (0.22, 0.6), (0.3, 0.95)))
    return shaded(tone, 1 + 0.08 * noise(rng, shape, die * 0.7) + 0.04 * noise(rng, shape, 2.5, 3))


CLUTTER: tuple[Callable[[Litter, Floats], None], ...] = (
    *(dust, spots, coin, wall) * 2,
    stick,
    card,
    tag,
    keyboard,
    figure,
    emblem,
    *(thing,) * 5,
)
