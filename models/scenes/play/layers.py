"""Quick compositing: small patches, in whole bytes, laid over a picture in place."""

from dataclasses import dataclass

import cv2
import numpy as np

from models.pixels import Floats, Image
from models.scenes.paint import overlap


@dataclass(frozen=True)
class Patch:
    """Laid at `x`, `y`, it keeps `keep` 255ths of what is under it, and adds `colours`."""

    x: int
    y: int
    keep: Image
    colours: Image | None = None

    @classmethod
    def of(cls, x: int, y: int, picture: Image) -> "Patch":
        """From colours that are already multiplied by the opacity in the fourth channel."""
        keep = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(picture, 3)), cv2.COLOR_GRAY2BGR)
        return cls(x, y, keep, cv2.cvtColor(picture, cv2.COLOR_BGRA2BGR))

    def lay_on(self, canvas: Image) -> None:
        covered, part = overlap(canvas, self.x, self.y, self.keep)
        if not (window := canvas[covered]).size:
            return
        cv2.multiply(window, self.keep[part], window, 1 / 255)
        if self.colours is not None:
            cv2.add(window, self.colours[part], window)


def smeared(picture: Image, matrix: Floats, size: tuple[int, int], smear: Floats) -> Image:
    """`cv2.warpAffine`, with the motion blur of moving by `smear` pixels.

    Each averaging with a shifted copy doubles the samples, which is far quicker than a kernel.
    """
    shifts = [(round(smear[0] / part), round(smear[1] / part)) for part in (2, 4, 8)]
    wider, taller = (sum(abs(shift[axis]) for shift in shifts) for axis in (0, 1))
    padded = matrix + np.array([[0, 0, wider / 2], [0, 0, taller / 2]])
    warped = cv2.warpAffine(picture, padded, (size[0] + wider, size[1] + taller))
    for x, y in shifts:
        if x or y:
            height, width = warped.shape[0] - abs(y), warped.shape[1] - abs(x)
            first = warped[max(y, 0) :, max(x, 0) :][:height, :width]
            second = warped[max(-y, 0) :, max(-x, 0) :][:height, :width]
            warped = cv2.addWeighted(first, 0.5, second, 0.5, 0)
    return warped
