"""What calibration tells the reader about a fixed camera's view."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from models.pixels import Image
from vision.detect.tilt import Tilt
from vision.photos import PhotoError

_SAME_SHAPE = 0.02


class TrayError(PhotoError):
    """A picture cannot be of the view that the tray was calibrated on."""


@dataclass(frozen=True)
class Tray:
    """`die_size` and `outline` are in pixels of a `width` by `height` picture.

    Dice outside the outline are ignored; an empty outline means the whole picture. `tilt` is
    the camera's slant, if it was measured.
    """

    width: int
    height: int
    die_size: float
    outline: tuple[tuple[float, float], ...] = ()
    tilt: Tilt | None = field(default=None, compare=False, kw_only=True)

    def scaled(self, across: float, down: float) -> "Tray":
        """The same tray in a picture so many times as wide and as high."""
        outline = tuple((x * across, y * down) for x, y in self.outline)
        size = round(self.width * across), round(self.height * down)
        return Tray(*size, self.die_size * across, outline, tilt=self.tilt)

    def scaled_to(self, image: Image) -> "Tray":
        """For a thumbnail or a crop, whose shape may be a little off."""
        return self.scaled(image.shape[1] / self.width, image.shape[0] / self.height)

    def has_shape(self, width: float, height: float) -> bool:
        return abs(width / height * self.height / self.width - 1) <= _SAME_SHAPE

    def in_picture(self, image: Image) -> "Tray":
        """The same tray in pixels of `image`. Raises `TrayError` if that is of another shape."""
        height, width = image.shape[:2]
        if not self.has_shape(width, height):
            raise TrayError(
                f"The tray was calibrated on a picture of {self.width} by {self.height}, and this "
                f"one is of another shape, {width} by {height}. Put the camera back as it was, "
                "or calibrate again."
            )
        return self.scaled_to(image)

    def mask(self) -> Image:
        """True at each pixel where dice count."""
        if not self.outline:
            return np.ones((self.height, self.width), bool)
        corners = np.round(self.outline).astype(np.int32)
        return cv2.fillPoly(np.zeros((self.height, self.width), np.uint8), [corners], (1,)) > 0
