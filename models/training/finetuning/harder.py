"""Crops with more wrong with them than the first round's: coarse, shaken or partly covered."""

import cv2
import numpy as np
from numpy.random import Generator

from models.inputs import CROP_DIE_WIDTH, CROP_SIDE, EXAMPLE_SIDE, OUTSIDE, Placement, cut
from models.pixels import Image
from models.scenes.paint import between, blended, colour, filled, pick, stroke, turned
from models.training.augment import recoloured
from models.training.samples import Crop, Source

_MIDDLE = (EXAMPLE_SIDE - 1) / 2
_OFFSETS = (np.indices((EXAMPLE_SIDE,) * 2, np.float32)[::-1] - _MIDDLE).transpose(1, 2, 0)
# In die widths from the centre: an edge between the first two hides part of the mark, and one
# between the last two hides none.
_OVER_THE_MARK, _BESIDE_THE_TOP = (-0.15, 0.2), (0.56, 0.8)


def _coarse(rng: Generator, crop: Image) -> Image:
    """As a small die is in a compressed picture."""
    side = round(CROP_SIDE * rng.uniform(17, 28) / CROP_DIE_WIDTH)
    small = cv2.resize(
        crop, (side, side), interpolation=pick(rng, (cv2.INTER_AREA, cv2.INTER_LINEAR))
    )
    if rng.random() < 0.5:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(50, 95))]
        small = cv2.imdecode(cv2.imencode(".jpg", small, quality)[1], cv2.IMREAD_COLOR)
    return cv2.resize(small, crop.shape[:2])


def _shaken(rng: Generator, crop: Image) -> Image:
    kernel = np.zeros((11, 11), np.uint8)
    path = np.array([[-1, 0], [1, 0]]) * CROP_DIE_WIDTH * rng.uniform(0.04, 0.11)
    stroke(kernel, turned(path, rng.uniform(0, np.pi)) + 5, 1)
    return cv2.filter2D(crop, -1, kernel / kernel.sum())


def _covered(rng: Generator, example: Image, edge: float) -> Image:
    """A crop of `example`, with a card or the end of the picture `edge` die widths out."""
    outwards = turned(np.array([1.0, 0]), rng.uniform(0, 2 * np.pi))
    shade = np.array(OUTSIDE) if rng.random() < 0.4 else colour(rng, (0, 1), (0, rng.random()))
    beyond = (_OFFSETS @ outwards - edge * CROP_DIE_WIDTH) / between(rng, 0.6, 2) + 0.5
    example = blended(example, filled(example.shape, shade), beyond)
    # The finder is drawn towards the part that shows, and takes it for a smaller die.
    hidden = max(0.5 - edge, 0)
    x, y = _MIDDLE - outwards * CROP_DIE_WIDTH * hidden * rng.uniform(0, 0.55)
    return cut(example, x, y, CROP_DIE_WIDTH * (1 - hidden * rng.uniform(0, 0.55)))


def _harder(rng: Generator, sample: Crop) -> Crop:
    crop, lean, kind = sample.crop, sample.lean, rng.random()
    if rng.random() < 0.5:
        crop, lean = cv2.flip(crop, 1), lean * (-1, 1)
    if kind < 0.1:
        crop = _coarse(rng, crop)
    elif kind < 0.14:
        crop = _shaken(rng, crop)
    elif kind < 0.19:
        crop = cv2.cvtColor(cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    return sample._replace(crop=crop, lean=lean)


class HarderSource(Source):
    def die(self, rng: Generator, index: int) -> Crop:
        tile, (x, y, size, mark, _, placement, *_) = self.dice[index]
        if placement != Placement.FLAT or rng.random() > 0.06:
            return _harder(rng, super().die(rng, index))
        example = cut(tile.picture, x, y, size, rng.uniform(0, 360), EXAMPLE_SIDE)
        hidden = rng.random() < 0.55
        edge = rng.uniform(*(_OVER_THE_MARK if hidden else _BESIDE_THE_TOP))
        crop = _covered(rng, recoloured(rng, example), edge)
        if hidden:
            return _harder(rng, Crop(crop, placement=Placement.HIDDEN))
        return _harder(rng, Crop(crop, int(mark), Placement.FLAT))

    def decoy(self, rng: Generator, index: int) -> Crop:
        tile, (x, y, size) = self.decoys[index]
        if rng.random() > 0.04 or len(tile.dice):
            return _harder(rng, super().decoy(rng, index))
        example = cut(tile.picture, x, y, size, rng.uniform(0, 360), EXAMPLE_SIDE)
        edge = rng.uniform(_OVER_THE_MARK[0], _BESIDE_THE_TOP[1])
        return _harder(rng, Crop(_covered(rng, recoloured(rng, example), edge)))

    def hard_decoy(self, rng: Generator) -> Crop:
        return _harder(rng, super().hard_decoy(rng))
