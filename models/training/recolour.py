"""Cheap colour changes, so that a tile never looks the same twice."""

import cv2
import numpy as np
from numpy.random import Generator

from models.pixels import Image


def recoloured(rng: Generator, picture: Image) -> Image:
    mix = np.eye(3)[rng.permutation(3)] if rng.random() < 0.5 else np.eye(3)
    greying = rng.uniform(-0.25, 0.35) if rng.random() < 0.93 else 1
    gains = np.exp(rng.normal(0, 0.05, (3, 1)) + rng.normal(0.03, 0.17))
    mix = (mix * (1 - greying) + greying / 3) * gains
    return cv2.transform(picture, np.column_stack([mix, np.full(3, rng.normal(0, 6))]))
