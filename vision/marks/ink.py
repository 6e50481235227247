"""Compares the ink on two dice pixel by pixel, at whatever turn and shift fits best.

The classifier tolerates blur and tilt, but it learnt from other marks and can overlook the one
stroke by which two of these differ. This sees every stroke, and needs no training.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from models.inputs import EXAMPLE_SIDE
from models.pixels import Floats, Image

# The top of a die is sampled in rings, so that turning it only shifts each ring along.
_TURNS = 64
_RADII = np.arange(0.75, 14, 1.1)
# A ring's share of the area, fading out where the die's edge may show.
_WEIGHTS = (_RADII * np.clip((15 - _RADII) / 4, 0, 1))[:, None].astype(np.float32)
_WEIGHTS /= _WEIGHTS.sum() * _TURNS
_FAINTEST_INK = 0.03


def _circle(points: int) -> Floats:
    return np.exp(2j * np.pi * np.arange(points) / points)


_SHIFTS = (0, *(1.2 * _circle(6)), *(2.3 * _circle(10)))
_ZOOMS = (1, 0.92, 1.09, 0.83, 1.2)
_RINGS = _RADII[:, None] * _circle(_TURNS)
_PLACINGS = [(zoom, shift) for zoom in _ZOOMS for shift in _SHIFTS]
_ROOT_WEIGHTS = np.sqrt(_WEIGHTS)
# For rings this short, a product of matrices is quicker than a fast Fourier transform. Each
# placing has its own, since a large one would set the linear algebra library's threads spinning.
_TO_SPECTRUM = np.fft.rfft(np.eye(_TURNS)).astype(np.complex64).view(np.float32)
_FROM_SPECTRUM = np.fft.irfft(np.eye(_TURNS + 2).view(np.complex128), _TURNS).astype(np.float32)


@dataclass(frozen=True)
class Ink:
    """`spectra` are by frequency, placing and ring. `bareness` nears 1 for a blank side."""

    spectra: Floats
    bareness: float


def ink_of(example: Image, movable: bool = False) -> Ink:
    """`movable` also samples it shifted and zoomed a little, since no die is found exactly."""
    soft = cv2.GaussianBlur(example.astype(np.float32), (0, 0), 0.7)
    colours = _sampled(soft, 1)
    level = (colours * _WEIGHTS[..., None]).sum((0, 1))
    spread = ((colours - level) * _ROOT_WEIGHTS[..., None]).reshape(-1, 3)
    # The direction from the die's colour to its ink's, whichever those are.
    axis = np.linalg.eigh(spread.T @ spread)[1][:, -1]
    placings = len(_PLACINGS) if movable else 1
    rings = _sampled(soft @ axis, placings).reshape(placings, *_RINGS.shape)
    rings -= np.einsum("prt,r->p", rings, _WEIGHTS[:, 0])[:, None, None]
    rings *= _ROOT_WEIGHTS
    faint = _FAINTEST_INK * float(np.linalg.norm(level)) + 2
    strength = np.sqrt(np.einsum("prt,prt->p", rings, rings) + np.float32(faint**2))
    rings /= strength[:, None, None]
    spectra = (rings @ _TO_SPECTRUM).view(np.complex64).transpose(2, 0, 1)
    return Ink(np.ascontiguousarray(spectra), faint / float(strength[0]))


def overlaps(movable: Ink, others: Sequence[Ink]) -> Floats:
    """From 0 to 1 for the same drawing, in any colours, dark on light or light on dark."""
    fixed = np.concatenate([other.spectra for other in others], axis=1).conj()
    products = (movable.spectra @ fixed.transpose(0, 2, 1)).transpose(1, 2, 0)
    fits = np.ascontiguousarray(products).view(np.float32) @ _FROM_SPECTRUM
    bare = movable.bareness * np.array([other.bareness for other in others])
    return np.asarray(np.minimum(1, np.abs(fits).max(0).max(1) + bare))


@cache
def _maps() -> tuple[Image, Image]:
    """Made on first use, since a table with no taught dice needs none."""
    points = np.vstack([_RINGS * zoom + shift for zoom, shift in _PLACINGS])
    xs, ys = (np.array([points.real, points.imag]) + (EXAMPLE_SIDE - 1) / 2).astype("f4")
    return cv2.convertMaps(xs, ys, cv2.CV_16SC2)


def _sampled(picture: Floats, placings: int) -> Floats:
    places, fractions = (each[: placings * len(_RADII)] for each in _maps())
    return cv2.remap(picture, places, fractions, cv2.INTER_LINEAR)
