"""Proposes large, square patches of one colour, for a picture in which the finder sees no die.

The finder judges a die together with its ground, and can be blind to one on a ground unlike any it
was trained on. The classifier sees little of the ground.
"""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from models.pixels import Floats, Image
from models.spots import merged
from vision.resizing import resized

_SIDE = 128
# In shares of the picture's side.
_SMALLEST, _LARGEST = 0.1, 0.7
_LEVELS, _THIN = 7, np.ones((3, 3), np.uint8)
_LEAST_SQUARENESS = 0.6
_MOST_PATCHES = 8
# Such a spot stands for a middling one of the finder's.
_SCORE = 0.6


def square_patches(image: Image) -> Floats:
    """Rows of x, y, size and score, as the finder gives them."""
    scale = _SIDE / math.sqrt(image.shape[0] * image.shape[1])
    small = resized(image, scale)
    if min(small.shape[:2]) < _SMALLEST * _SIDE:
        return np.zeros((0, 4))
    found = []
    for outline in _outlines(small):
        (x, y), sides, _ = cv2.minAreaRect(outline)
        short, long = sorted(sides)
        if _SMALLEST * _SIDE < short <= long < _LARGEST * _SIDE:
            squareness = cv2.contourArea(outline) / long**2
            place = (x + 0.5) / scale - 0.5, (y + 0.5) / scale - 0.5
            found.append((*place, math.sqrt(short * long) / scale, squareness))
    spots = merged(np.array([each for each in found if each[3] > _LEAST_SQUARENESS]).reshape(-1, 4))
    spots[:, 3] = _SCORE
    return spots[:_MOST_PATCHES]


def _outlines(small: Image) -> Iterator[Image]:
    """Of whatever is above or below each of a few levels, in lightness or in either tint."""
    for channel in cv2.split(cv2.cvtColor(small, cv2.COLOR_BGR2Lab)):
        for level in np.linspace(channel.min(), channel.max(), _LEVELS + 2)[1:-1]:
            for mask in channel > level, channel <= level:
                # Thin lines of the ground would join a patch to others.
                solid = cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, _THIN)
                outlines, _ = cv2.findContours(solid, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
                yield from (each for each in outlines if len(each) >= 4)
