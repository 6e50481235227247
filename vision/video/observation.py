"""What the tracker is told about one frame. It is plain data, with no pixels.

Places are complex numbers, x + yj, in pixels of the full-size picture.
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from models.pixels import Image
from vision.reading import Die

Box = tuple[int, int, int, int]
"""Left, top, right and bottom."""


def place_of(die: Die) -> complex:
    return complex(die.x, die.y)


@dataclass(frozen=True)
class Region:
    """A connected part of the view that differs from the background."""

    outline: tuple[tuple[int, int], ...]
    area: float
    thickness: float
    """The radius of the largest circle that fits in it."""
    moving: bool = False
    at_edge: bool = False
    attached: bool = False
    """It is close to something large, and may be a finger of it."""
    ghost: bool = False
    """It looks more like the place where something was than like a thing."""
    learned: bool = False
    """It is background from the next frame on."""

    @cached_property
    def contour(self) -> Image:
        return np.array(self.outline, np.int32)

    @cached_property
    def box(self) -> Box:
        left, top, width, height = cv2.boundingRect(self.contour)
        return left, top, left + width, top + height

    @cached_property
    def centre(self) -> complex:
        left, top, right, bottom = self.box
        return complex(left + right, top + bottom) / 2

    @cached_property
    def centroid(self) -> complex:
        moments = cv2.moments(self.contour)
        if not moments["m00"]:
            return self.centre
        return complex(moments["m10"], moments["m01"]) / moments["m00"]

    def near(self, place: complex, within: float = 0) -> bool:
        """Whether `place` is inside, or no further out than `within`."""
        left, top, right, bottom = self.box
        x, y = float(place.real), float(place.imag)
        boxed = left - within <= x <= right + within and top - within <= y <= bottom + within
        return boxed and cv2.pointPolygonTest(self.contour, (x, y), True) >= -within


@dataclass(frozen=True)
class Shift:
    """How the camera's moving has moved the view. `turn` is also a change of scale."""

    turn: complex = 1
    offset: complex = 0

    def __call__(self, place: complex) -> complex:
        return self.turn * place + self.offset

    def then(self, other: "Shift") -> "Shift":
        return Shift(other.turn * self.turn, other(self.offset))

    @property
    def undone(self) -> "Shift":
        return Shift(1 / self.turn, -self.offset / self.turn)


@dataclass(frozen=True)
class Detection:
    """`angle` is that of the die's edges, from 0 to 90 degrees, if they show.

    A die that is not `read` is a die-sized thing in which the reader saw none.
    """

    die: Die
    angle: float | None = None
    read: bool = True


@dataclass(frozen=True)
class Detections:
    """The dice within `box`. Only in older recordings is that less than the whole picture."""

    box: Box
    dice: tuple[Detection, ...] = ()


@dataclass(frozen=True)
class Observation:
    """`shift` is since the last observation. Few frames are read, and have `detections`."""

    time: float
    regions: tuple[Region, ...] = ()
    shift: Shift = Shift()
    steady: bool = True
    blind: bool = False
    """The light was out, or frames were missing, just before."""
    moved: bool = False
    """Most of the view has changed for good, by no known shift."""
    whole_view: bool = False
    """The tray's outline no longer fits, so dice count wherever they lie."""
    detections: Detections | None = None
    expected: int = 0
    """How many dice the request needs, or 0."""
    count: bool = False
    """Whatever lies there is to be counted."""
    initial: tuple[Detection, ...] = ()
    """Dice that lay in the first frame."""
