"""Random colours and noise, and blending them onto a canvas."""

import colorsys
from collections.abc import Sequence
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator

from models.pixels import Floats, Image

T = TypeVar("T")
WHITE = (255, 255, 255)
_SUBPIXEL_BITS = 4
_CIRCLE = np.array([[np.cos(step * np.pi / 14), np.sin(step * np.pi / 14)] for step in range(28)])


def pick(rng: Generator, options: Sequence[T]) -> T:
    return options[int(rng.integers(len(options)))]


def between(rng: Generator, low: float, high: float) -> float:
    """A value whose logarithm is uniform, so that small ones are as common as large ones."""
    return float(low * (high / low) ** rng.random())


def colour(
    rng: Generator,
    hue: tuple[float, float] = (0, 1),
    saturation: tuple[float, float] = (0, 1),
    value: tuple[float, float] = (0.05, 1),
) -> Floats:
    """Blue, green and red from 0 to 255."""
    rgb = colorsys.hsv_to_rgb(rng.uniform(*hue) % 1, rng.uniform(*saturation), rng.uniform(*value))
    return np.array(rgb[::-1], np.float32) * 255


def brightness(bgr: Floats) -> float:
    return float(0.114 * bgr[0] + 0.587 * bgr[1] + 0.299 * bgr[2])


def noise(rng: Generator, shape: tuple[int, ...], grain: float, stretch: float = 1) -> Floats:
    """Smooth noise of about unit spread, with blobs `grain` px high and `stretch` times as wide."""
    height, width = shape[:2]
    cells = (int(height / grain) + 2, int(width / grain / stretch) + 2)
    coarse = rng.standard_normal(cells, np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def filled(shape: tuple[int, ...], bgr: Floats) -> Image:
    canvas = np.empty((shape[0], shape[1], 3), np.uint8)
    cv2.rectangle(canvas, (0, 0), (shape[1], shape[0]), bgr.tolist(), -1)
    return canvas


def shaded(image: Image, gain: Floats) -> Image:
    return cv2.multiply(image, cv2.merge([gain.astype(np.float32, copy=False)] * 3), dtype=0)


def blended(under: Image, over: Image, share: Floats) -> Image:
    weight = np.clip(share, 0, 1).astype(np.float32, copy=False)
    return cv2.blendLinear(under, over, 1 - weight, weight)


def turned(points: Floats, angle: float) -> Floats:
    cos, sin = np.cos(angle), np.sin(angle)
    return np.asarray(points @ [[cos, sin], [-sin, cos]])


def direction(angle: float, length: float = 1) -> Floats:
    return turned(np.array([length, 0.0]), angle)


def oval(centre: Sequence[float] | Floats, half_width: float, half_height: float) -> Floats:
    return np.asarray(_CIRCLE * [half_width, half_height] + centre)


def box(half_width: float, half_height: float) -> Floats:
    return np.multiply([[-1, -1], [1, -1], [1, 1], [-1, 1]], [half_width, half_height])


def placed(picture: Image, place: Floats, degrees: float, canvas: Image) -> Image:
    """`picture` turned about its middle and moved to `place`, on black of the canvas's size."""
    middle = np.array(picture.shape[1::-1]) / 2
    matrix: Floats = cv2.getRotationMatrix2D(tuple(middle), degrees, 1)
    matrix[:, 2] += place - middle
    return cv2.warpAffine(picture, matrix, canvas.shape[1::-1])


def overlap(canvas: Image, x: int, y: int, picture: Image) -> tuple[tuple[slice, slice], ...]:
    """The part of the canvas that a picture at `x`, `y` covers, and that part of the picture."""
    left, top = max(x, 0), max(y, 0)
    right = max(left, min(x + picture.shape[1], canvas.shape[1]))
    bottom = max(top, min(y + len(picture), len(canvas)))
    return np.s_[top:bottom, left:right], np.s_[top - y : bottom - y, left - x : right - x]


def _fixed_point(points: Floats) -> Image:
    return np.asarray(np.round(points * (1 << _SUBPIXEL_BITS)), np.int32)


def fill(canvas: Image, points: Floats, shade: Floats | Sequence[float] = WHITE) -> None:
    bgr = [float(channel) for channel in shade]
    cv2.fillPoly(canvas, [_fixed_point(points)], bgr, cv2.LINE_AA, _SUBPIXEL_BITS)


def stroke(
    canvas: Image,
    points: Floats,
    width: float,
    shade: Floats | Sequence[float] = WHITE,
    closed: bool = False,
) -> None:
    bgr = [float(channel) for channel in shade]
    thickness = max(1, round(width))
    cv2.polylines(
        canvas, [_fixed_point(points)], closed, bgr, thickness, cv2.LINE_AA, _SUBPIXEL_BITS
    )


def softened(image: Image, sigma: float) -> Image:
    """A Gaussian blur that stays quick when it is wide."""
    if sigma < 3:
        return cv2.GaussianBlur(image, (0, 0), max(sigma, 0.1))
    height, width = image.shape[:2]
    step = int(sigma / 1.5)
    small = cv2.resize(image, (width // step + 1, height // step + 1), interpolation=cv2.INTER_AREA)
    return cv2.resize(cv2.GaussianBlur(small, (0, 0), sigma / step), (width, height))
