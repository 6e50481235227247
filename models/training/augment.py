"""Cheap ways to vary a sample as it is drawn, for real tiles as much as rendered ones."""

import cv2
import numpy as np
from numpy.random import Generator

from models.inputs import CROP_DIE_WIDTH
from models.pixels import Image
from models.scenes.paint import between, blended, filled, shaded


def _under_shadow(rng: Generator, picture: Image) -> Image:
    rows, columns = np.indices(picture.shape[:2], np.float32) - len(picture) / 2
    angle, offset = rng.uniform(0, 2 * np.pi), rng.normal(0, len(picture) / 6)
    beyond = columns * np.cos(angle) + rows * np.sin(angle) - offset
    shadow = np.clip(beyond / between(rng, 0.7, 8), 0, 1)
    return shaded(picture, 1 - rng.uniform(0.3, 0.72) * shadow)


def spoiled(rng: Generator, picture: Image, die: float) -> Image:
    """Now and then with a shadow's edge across it, or out of focus. `die` is a width in it."""
    if rng.random() < 0.07:
        picture = _under_shadow(rng, picture)
    if rng.random() < 0.05:
        picture = cv2.GaussianBlur(picture, (0, 0), die * rng.uniform(0.025, 0.055))
    return picture


def camouflaged(rng: Generator, crop: Image) -> Image:
    """The die in the middle of a crop, as if the table were nearly its colour."""
    reach = np.hypot(*(np.indices(crop.shape[:2]) - (len(crop) - 1) / 2)) / CROP_DIE_WIDTH
    body = np.median(crop[reach < 0.48], axis=0)
    share = np.clip((reach - 0.42) * 12, 0, 1) * rng.uniform(0.6, 0.88)
    return blended(crop, filled(crop.shape, body), share)


def recoloured(rng: Generator, picture: Image) -> Image:
    """Cheap colour changes, so that a tile never looks the same twice."""
    mix = np.eye(3)[rng.permutation(3)] if rng.random() < 0.5 else np.eye(3)
    greying = rng.uniform(-0.25, 0.35) if rng.random() < 0.93 else 1
    gains = np.exp(rng.normal(0, 0.05, (3, 1)) + rng.normal(0.03, 0.17))
    mix = (mix * (1 - greying) + greying / 3) * gains
    return cv2.transform(picture, np.column_stack([mix, np.full(3, rng.normal(0, 6))]))
