"""The colours of a side, for marks that have one drawing and differ only in colour."""

from enum import IntEnum

import numpy as np

from models.inputs import EXAMPLE_SIDE
from models.pixels import Floats, Image
from vision.colours import NOISE, VEIL_SHARE, body_pixel

_INNER = np.hypot(*(np.indices((EXAMPLE_SIDE,) * 2) - (EXAMPLE_SIDE - 1) / 2)) < 11.5
_FAINT_INK = 0.15
# The least difference, of each kind, that makes another colour.
_OTHER_DYE, _OTHER_TINT, _OTHER_SHADE = 0.2, 0.22, 1.0
# A cue's distance beyond `_NOTICED` adds to that of two marks, by at most `_MOST_ADDED`.
_NOTICED, _STEEPNESS, _MOST_ADDED = 0.5, 0.3, 0.5


class Cue(IntEnum):
    """A colour of a side that may be the same on every die with that mark."""

    DYE = 0
    """The ratio of ink to body, which no lamp changes."""
    PAINT = 1
    """The colour of the ink, whatever die it is on."""
    BODY = 2


def tints_of(example: Image) -> Floats:
    """A point for each `Cue`. Two sides differ in colour if their points are over 1 apart."""
    body = body_pixel(example)
    veil = VEIL_SHARE * body.max() + NOISE
    pixels = example[_INNER].astype(np.float32)
    changes = np.log((pixels + veil) / (body + veil))
    # Blur mixes the body into all but the boldest of the ink.
    boldness = (changes**2).sum(1) ** 2 + 1e-9
    dye, ink = (boldness @ each / boldness.sum() for each in (changes, pixels))
    dye /= np.hypot(np.linalg.norm(dye), _FAINT_INK) * _OTHER_DYE
    return np.array([dye, _point(ink), _point(body)])


def added_distance(apart: Floats) -> Floats:
    """What a difference in one cue adds to the distance between two marks."""
    return np.asarray(np.clip((apart - _NOTICED) * _STEEPNESS, 0, _MOST_ADDED))


def _point(colour: Floats) -> Floats:
    levels = np.log(colour + VEIL_SHARE * colour.max() + NOISE)
    return np.asarray(
        (levels - levels.mean()) / _OTHER_TINT + levels.mean() / _OTHER_SHADE / 3**0.5
    )
