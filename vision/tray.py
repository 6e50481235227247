"""What calibration tells the reader about a fixed camera's view."""

from dataclasses import dataclass

import cv2
import numpy as np

from models.pixels import Image


@dataclass(frozen=True)
class Tray:
    """`die_size` and `outline` are in pixels of a `width` by `height` picture.

    Dice outside the outline are ignored; an empty outline means the whole picture.
    """

    width: int
    height: int
    die_size: float
    outline: tuple[tuple[float, float], ...] = ()

    def scaled(self, across: float, down: float) -> "Tray":
        """The same tray in a picture so many times as wide and as high."""
        outline = tuple((x * across, y * down) for x, y in self.outline)
        size = round(self.width * across), round(self.height * down)
        return Tray(*size, self.die_size * across, outline)

    def in_picture(self, image: Image) -> "Tray":
        """The same tray in pixels of `image`, which shows the same view at any size."""
        return self.scaled(image.shape[1] / self.width, image.shape[0] / self.height)

    def mask(self) -> Image:
        """True at each pixel where dice count."""
        if not self.outline:
            return np.ones((self.height, self.width), bool)
        corners = np.round(self.outline).astype(np.int32)
        return cv2.fillPoly(np.zeros((self.height, self.width), np.uint8), [corners], (1,)) > 0
