"""Cheap ways to vary a sample as it is drawn, for real tiles as much as rendered ones."""

import cmath
import math
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator

from models.inputs import CROP_DIE_WIDTH, OUTSIDE
from models.pixels import Floats, Image
from models.scenes.paint import between, blended, filled, pick, shaded, stroke, turned

_CHANNEL_ORDERS = [
    np.eye(3)[list(order)] for order in ((0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0))
]
_SAME_ORDER = np.eye(3)

_Points = TypeVar("_Points", complex, Floats)


@dataclass(frozen=True)
class Crop:
    """Maps a tile's x + iy to a crop's, from its middle: `along * z + across * conj(z)`."""

    centre: complex
    along: complex
    across: complex

    @classmethod
    def random(cls, rng: Generator, centre: complex, scale: float, mirrored: bool) -> "Crop":
        """At any angle, and a little stretched."""
        turn, axis, stretch = rng.random(3)
        first = cmath.rect(scale, turn * math.tau)
        second = cmath.rect(scale * 0.08 * stretch**2, axis * math.tau)
        return cls(centre, second, first) if mirrored else cls(centre, first, second)

    def place(self, place: Floats) -> Floats:
        offset = place - self.centre
        return np.asarray(self.along * offset + self.across * offset.conjugate())

    def lean(self, lean: _Points) -> _Points:
        if abs(self.along) > abs(self.across):
            return lean * (self.along / abs(self.along))
        return lean.conjugate() * (self.across / abs(self.across))

    def of(self, picture: Image, side: int) -> Image:
        right, down = self.along + self.across, (self.along - self.across) * 1j
        shift = (side - 1) / 2 * (1 + 1j) - right * self.centre.real - down * self.centre.imag
        matrix = np.array(
            [[right.real, down.real, shift.real], [right.imag, down.imag, shift.imag]]
        )
        return cv2.warpAffine(picture, matrix, (side, side), borderValue=OUTSIDE)


@cache
def _offsets(side: int) -> Floats:
    """Of each pixel from the middle, as x + iy."""
    rows, columns = np.indices((side, side), np.float32) - (side - 1) / 2
    return np.asarray(columns + 1j * rows, np.complex64)


def _beyond(rng: Generator, side: int, distance: float) -> Floats:
    """How far each pixel is past a line at any angle, `distance` from the middle."""
    return (_offsets(side) * cmath.rect(1, rng.uniform(0, math.tau))).real - distance


def _coarse(rng: Generator, picture: Image, share: float) -> Image:
    """As a small die is in a compressed picture."""
    how = pick(rng, (cv2.INTER_AREA, cv2.INTER_LINEAR))
    small = cv2.resize(picture, None, fx=share, fy=share, interpolation=how)
    if rng.random() < 0.5:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(30, 95))]
        small = cv2.imdecode(cv2.imencode(".jpg", small, quality)[1], cv2.IMREAD_COLOR)
    return cv2.resize(small, picture.shape[:2])


def _shaken(rng: Generator, picture: Image, reach: float) -> Image:
    kernel = np.zeros((11, 11), np.uint8)
    stroke(kernel, turned(np.array([[-reach, 0], [reach, 0]]), rng.uniform(0, np.pi)) + 5, 1)
    return cv2.filter2D(picture, -1, kernel / kernel.sum())


def spoiled(rng: Generator, picture: Image, die: float) -> Image:
    """Now and then in a shadow's edge, in glare, or blurred. `die` is a width in the picture."""
    side, (light, focus) = len(picture), rng.random(2)
    if light < 0.08:
        shadow = np.clip(_beyond(rng, side, rng.normal(0, side / 6)) / between(rng, 0.7, 8), 0, 1)
        picture = shaded(picture, 1 - rng.uniform(0.3, 0.75) * shadow)
    elif light < 0.1:
        band = _beyond(rng, side, rng.normal(0, side / 6)) / (die * between(rng, 0.12, 0.5))
        glare = np.asarray(np.exp(-band * band) * rng.uniform(60, 150), np.uint8)
        picture = cv2.add(picture, cv2.merge([glare] * 3))
    if focus < 0.05:
        return cv2.GaussianBlur(picture, (0, 0), die * rng.uniform(0.025, 0.055))
    if focus < 0.08:
        return _shaken(rng, picture, min(5, die * rng.uniform(0.04, 0.11)))
    return _coarse(rng, picture, rng.uniform(0.5, 0.9)) if focus < 0.16 else picture


def camouflaged(rng: Generator, crop: Image) -> Image:
    """The die in the middle of a crop, as if the table were nearly its colour."""
    reach = np.abs(_offsets(len(crop))) / CROP_DIE_WIDTH
    body = np.median(crop[reach < 0.48], axis=0)
    share = np.clip((reach - 0.42) * 12, 0, 1) * rng.uniform(0.6, 0.88)
    return blended(crop, filled(crop.shape, body), share)


def covered(rng: Generator, picture: Image, beyond: Floats) -> Image:
    """With a card, or the end of the picture, wherever `beyond` is over zero."""
    grey = rng.uniform(15, 245)
    shade = pick(rng, (np.array(OUTSIDE), rng.uniform(15, 245, 3), rng.normal(grey, 10, 3)))
    if rng.random() < 0.4:
        shadow = np.clip(1 + beyond / between(rng, 1, 6), 0, 1)
        picture = shaded(picture, 1 - shadow * rng.uniform(0.1, 0.6))
    return blended(picture, filled(picture.shape, shade), beyond / between(rng, 0.6, 2) + 0.5)


def past_line(side: int, through: complex, outwards: complex) -> Floats:
    """How far each pixel is past a line. `through` is from the middle of the picture."""
    return ((_offsets(side) - through) * outwards.conjugate()).real


def recoloured(rng: Generator, picture: Image) -> Image:
    """Cheap colour changes, so that a tile never looks the same twice."""
    (order, grey, negative), noise = rng.random(3), rng.standard_normal(5)
    mix = _CHANNEL_ORDERS[int(order * 12)] if order < 5 / 12 else _SAME_ORDER
    greying = grey * 0.65 - 0.25 if grey < 0.92 else 1
    matrix = np.full((3, 4), noise[4] * 6)
    gains = np.exp(noise[:3, None] * 0.05 + (noise[3] * 0.17 + 0.03))
    matrix[:, :3] = (mix * (1 - greying) + greying / 3) * gains
    # Most real dice here are pale, and a negative makes dark ones of them.
    return cv2.transform(~picture if negative < 0.025 else picture, matrix)
