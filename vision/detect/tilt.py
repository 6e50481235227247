"""Works out from the dice of one picture which way is up, to tell a cocked die from a slanted view.

A lean is where a top faces: the x and y, in the picture, of a unit vector out of it. Leans and
places are complex numbers here. Places are in shares of the picture's longer side, from its middle.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]

# A `Tilt.misfit` below the one is flat, and above the other is cocked.
PLAINLY_FLAT, PLAINLY_COCKED = 0.2, 0.34

# Upright things lean outwards, by next to nothing through a long lens and most through a wide one.
_SPREADS = np.linspace(0, 1.5, 7)
_USUAL_SPREAD = 0.6
_SPREAD_COST = 0.08
_STEEPEST, _STEEPEST_UPWARDS = 0.45, 0.68


def place_in(shape: tuple[int, ...], x: float, y: float) -> complex:
    height, width = shape[:2]
    return complex(x - width / 2, y - height / 2) / max(height, width)


@dataclass(frozen=True)
class Tilt:
    """How a flat die leans in the middle of the picture, and how much more towards its edges."""

    lean: complex
    spread: float

    @classmethod
    def fitted(cls, places: Points, leans: Points) -> "Tilt":
        """The view that most of one or more dice agree on."""
        upright = leans - _SPREADS[:, None] * places
        middles = _middles(upright)
        misfits = np.abs(upright - middles[:, None]).clip(max=PLAINLY_COCKED).sum(1)
        best = (misfits + _SPREAD_COST * np.abs(_SPREADS - _USUAL_SPREAD)).argmin()
        return cls(complex(middles[best]), float(_SPREADS[best]))

    @property
    def is_unlikely(self) -> bool:
        """Whether it is too steep for a camera. A tilted camera mostly leans things upwards."""
        upwards = -self.lean.imag > abs(self.lean.real)
        return abs(self.lean) > (_STEEPEST_UPWARDS if upwards else _STEEPEST)

    def lean_at(self, place: complex) -> complex:
        return self.lean + self.spread * place

    def misfit(self, place: complex, lean: complex) -> float:
        """About the angle, in radians, between a die's top and the table."""
        return abs(lean - self.lean_at(place))


def _middles(leans: Points) -> Points:
    """The median of each row."""
    if leans.shape[1] % 2 == 0:
        # A tie is broken in favour of a camera that looks straight down.
        leans = np.hstack([leans, np.zeros((len(leans), 1))])
    x, y = np.sort([leans.real, leans.imag])[..., leans.shape[1] // 2]
    return np.asarray(x + 1j * y)
