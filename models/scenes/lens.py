"""What a room and a cheap camera do to a clean picture."""

import cv2
import numpy as np
from numpy.random import Generator

from models.pixels import Floats, Image
from models.scenes.paint import between, noise, shaded, softened, stroke, turned


def _uneven_light(rng: Generator, shape: tuple[int, ...], die: float) -> Floats:
    light = 1 + between(rng, 0.02, 0.22) * noise(rng, shape, die * between(rng, 3, 10))
    if rng.random() < 0.25:
        edge = noise(rng, shape, die * between(rng, 2, 8)) * between(rng, 2, 40)
        light *= 1 - rng.uniform(0.2, 0.65) * np.clip(edge, 0, 1)
    if rng.random() < 0.06:
        flicker = np.sin(np.arange(shape[0], dtype=np.float32) / (die * between(rng, 0.2, 2)))
        light *= 1 + rng.uniform(0.05, 0.25) * flicker[:, None]
    return light


def _blurred(rng: Generator, image: Image, die: float) -> Image:
    kind = rng.random()
    if kind < 0.11:
        kernel = np.zeros((15, 15), np.uint8)
        smear = np.array([[-1, 0], [1, 0]]) * die * rng.uniform(0.02, 0.13)
        stroke(kernel, turned(smear, rng.uniform(0, 3.2)) + 7, 1)
        return cv2.filter2D(image, -1, kernel / kernel.sum())
    if kind < 0.24:
        shrink = rng.uniform(14, 28) / die
        small = cv2.resize(image, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        return cv2.resize(small, image.shape[1::-1])
    if kind < 0.52:
        return softened(image, die * between(rng, 0.012, 0.05))
    if kind < 0.68:
        amount = rng.uniform(0.3, 1.2)
        return cv2.addWeighted(image, 1 + amount, softened(image, 1.2), -amount, 0)
    return image


def _developed(rng: Generator, image: Image) -> Image:
    exposure = between(rng, 0.3, 0.8) if rng.random() < 0.2 else rng.uniform(0.8, 1.25)
    if rng.random() < 0.08:
        # Over dark felt a camera burns pale dice out.
        exposure = between(rng, 1.25, 2)
    # A camera would not leave a picture all black or all white.
    dim, bright = np.percentile(image[::6, ::6].max(2), (50, 99))
    exposure = max(min(exposure, 235 / max(dim, 1)), min(75 / max(bright, 1), 2.5))
    cast = np.exp(rng.normal(0, 0.25 if rng.random() < 0.15 else 0.05, 3))
    warmth = np.exp(rng.normal(0.03, 0.1) * np.array([-1, 0, 1]))
    haze = between(rng, 0.003, 0.15)
    levels = np.linspace(0, 1, 256)[:, None] ** between(rng, 0.75, 1.4)
    curve = (levels * (1 - haze) + haze) * exposure * cast * warmth
    return cv2.LUT(image, np.clip(curve * 255, 0, 255).astype(np.uint8)[None])


def photograph(rng: Generator, image: Image, die: float) -> Image:
    image = shaded(image, _uneven_light(rng, image.shape, die))
    image = _developed(rng, _blurred(rng, image, die))
    if rng.random() < 0.7:
        grain = cv2.merge([noise(rng, image.shape, 1.4)] * 3)
        grain[..., ::2] += noise(rng, image.shape, 3)[..., None] * np.array([0.6, -0.6], np.float32)
        image = cv2.addWeighted(image, 1, grain, between(rng, 0.7, 8), 0, dtype=0)
    if rng.random() < 0.6:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.triangular(20, 85, 95))]
        image = cv2.imdecode(cv2.imencode(".jpg", image, quality)[1], cv2.IMREAD_COLOR)
    return image
