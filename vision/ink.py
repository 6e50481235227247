"""Compares the ink on two dice pixel by pixel, at whatever turn and shift fits best.

The classifier sees past blur and tilt, but it learnt from other marks and can overlook the one
stroke by which two of these differ. This sees every stroke, and needs no training.
"""

import cv2
import numpy as np

from models.inputs import EXAMPLE_SIDE
from models.pixels import Floats, Image

_TURNS = 64
_RADII = np.arange(0.75, 14, 1.1)
# A ring's share of the area, fading out where the die's edge may show.
_WEIGHTS = (_RADII * np.clip((15 - _RADII) / 4, 0, 1))[:, None].astype(np.float32)
_WEIGHTS /= _WEIGHTS.sum() * _TURNS
_RINGS = _RADII[:, None] * np.exp(2j * np.pi * np.arange(_TURNS) / _TURNS)
_SHIFTS = [
    0,
    *(1.2 * np.exp(2j * np.pi * np.arange(6) / 6)),
    *(2.3 * np.exp(2j * np.pi * (np.arange(10) + 0.5) / 10)),
]
_PLACES = np.array([_RINGS * zoom + shift for zoom in (1, 0.93, 1.075) for shift in _SHIFTS])
_MAP = (np.stack([_PLACES.real, _PLACES.imag], -1) + (EXAMPLE_SIDE - 1) / 2).astype(np.float32)
_FAINTEST = 0.03


def ink_of(example: Image, placings: int = len(_PLACES)) -> Floats:
    """Spectra by frequency, placing and ring. The first placing is the die as it was found."""
    soft = cv2.GaussianBlur(example.astype(np.float32), (0, 0), 0.7)
    colours = cv2.remap(soft, _MAP[0], None, cv2.INTER_LINEAR)
    level = (colours * _WEIGHTS[..., None]).sum((0, 1))
    spread = ((colours - level) * np.sqrt(_WEIGHTS)[..., None]).reshape(-1, 3)
    # The direction from the die's colour to its ink's, whichever those are.
    axis = np.linalg.eigh(spread.T @ spread)[1][:, -1]
    rings = cv2.remap(soft @ axis, _MAP[:placings].reshape(-1, _TURNS, 2), None, cv2.INTER_LINEAR)
    rings = rings.reshape(placings, -1, _TURNS)
    rings = (rings - (rings * _WEIGHTS).sum((1, 2), keepdims=True)) * np.sqrt(_WEIGHTS)
    faint = _FAINTEST * np.linalg.norm(level) + 2
    strength = np.sqrt((rings**2).sum((1, 2), keepdims=True) + faint**2)
    return np.fft.rfft(rings / strength).astype(np.complex64).transpose(2, 0, 1), float(
        faint / strength[0, 0, 0]
    )


def overlaps(die, examples):
    known = np.concatenate([each[0] for each in examples], axis=1).conj()
    fits = np.fft.irfft(die[0] @ known.transpose(0, 2, 1), _TURNS, axis=0)
    return np.abs(fits).max((0, 1)) + die[1] * np.array([each[1] for each in examples])
