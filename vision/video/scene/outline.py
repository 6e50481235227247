"""Notices when a calibrated outline no longer fits the tray."""

import cv2
import numpy as np

from models.pixels import Floats, Image
from vision.tray import Tray
from vision.video.scene.difference import grown
from vision.video.scene.settings import CAMERA, FRAMES


class Outline:
    """`tray` is in pixels of the grid, and `levels` are those of the first frame."""

    def __init__(self, tray: Tray, levels: Image) -> None:
        self._die, self.fits = max(tray.die_size, FRAMES.least_die), True
        inside, reach = np.uint8(255) * tray.mask(), round(2 * self._die)
        self._inside, self._rim = grown(inside, 2), grown(inside, reach) & grown(~inside, reach) > 0
        self._first = self._slopes(levels)

    @property
    def mask(self) -> Image:
        """Where dice count."""
        return self._inside if self.fits else np.full_like(self._inside, 255)

    def check(self, levels: Image) -> None:
        """It fits unless most of the rim's edges of one direction are gone."""
        if self._rim.any():
            self.fits = True
            for was, now in zip(self._first, self._slopes(levels), strict=True):
                edges = np.abs(was) > CAMERA.rim_slope
                if edges.mean() > CAMERA.least_rim:
                    self.fits &= bool(np.mean(now[edges] / was[edges] > 0.5) > CAMERA.rim_kept)

    def _slopes(self, levels: Image) -> list[Floats]:
        soft = cv2.GaussianBlur(levels.astype(np.float32), (0, 0), self._die / 3)
        return [slope[self._rim] for slope in np.gradient(soft)]
