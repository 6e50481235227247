"""Compares small pictures so that things stand out, and shadows and changes of light do not."""

import cv2
import numpy as np

from models.pixels import Image
from vision.video.scene.settings import BLOBS, CHANGE

# Differences of logarithms do not depend on how bright the lamp is.
_BLACK = 24
LEVELS = (np.log1p(np.arange(256) / _BLACK) * 100).round().astype(np.uint8)
_BRIGHTNESS = np.expm1(np.arange(256) / 100) * _BLACK
_TINT_NEEDED = (CHANGE.tint + CHANGE.tint_noise / (_BRIGHTNESS + _BLACK / 2)).astype(np.uint8)
SQUARE = np.ones((3, 3), np.uint8)
_SAMPLE, _SAME_GAIN = np.s_[3::7, 3::7], 0.015

Planes = tuple[Image, ...]
"""Levels; their detail, about 128; and for a colour picture two tints, about 128."""


def planes_of(small: Image) -> Planes:
    soft = cv2.GaussianBlur(small, (3, 3), 0)
    grey, *colours = (
        cv2.split(cv2.cvtColor(soft, cv2.COLOR_BGR2YCrCb)) if soft.ndim == 3 else [soft]
    )
    levels = cv2.LUT(grey, LEVELS)
    broad = cv2.blur(levels, (CHANGE.detail,) * 2)
    planes = [levels, cv2.addWeighted(levels, 1, broad, -1, 128)]
    if colours:
        scale = 100 / (grey + np.float32(_BLACK / 2))
        planes += [cv2.convertScaleAbs((c - np.float32(128)) * scale + 128) for c in colours]
    return tuple(planes)


def grown(mask: Image, by: int) -> Image:
    return cv2.dilate(mask, np.ones((2 * by + 1,) * 2, np.uint8))


def both(mask: Image, other: Image) -> Image:
    return cv2.bitwise_and(mask, other)


def without(mask: Image, other: Image) -> Image:
    return cv2.subtract(mask, other)


def edges(plane: Image) -> Image:
    return cv2.morphologyEx(plane, cv2.MORPH_GRADIENT, SQUARE)


def above(values: Image, limit: Image | float) -> Image:
    """A mask, which like all here is 255 where true."""
    if isinstance(limit, np.ndarray):
        return cv2.compare(values, limit, cv2.CMP_GT)
    return cv2.threshold(values, limit, 255, cv2.THRESH_BINARY)[1]


def middle(values: Image) -> float:
    """The median, for a fraction of what `np.median` costs on a few numbers."""
    return float(np.partition(values.ravel(), values.size // 2)[values.size // 2])


class Difference:
    """Masks of how `now` differs from `then`, which is under the same lamp.

    `things` is what no shadow explains. `shade` is all that is lighter or darker. `crisp` is
    fine detail or vivid colour, which every die has some of.
    """

    def __init__(self, now: Planes, then: Planes, least: float, slack: float) -> None:
        self._now, self._then = now, then
        level, self._darker = cv2.absdiff(now[0], then[0]), above(then[0], now[0])
        contrast = edges(then[0])
        needed = cv2.convertScaleAbs(contrast, alpha=slack, beta=least)
        self.shade = above(level, needed)
        self.crisp = above(cv2.absdiff(now[1], then[1]), needed) & self.shade
        self.things = self.crisp | (above(level, CHANGE.strong) & self.shade)
        if len(now) > 2:
            in_the_dark = cv2.LUT(cv2.min(now[0], then[0]), _TINT_NEEDED)
            in_the_dark = cv2.addWeighted(in_the_dark, 1, contrast, slack / 3, 0)
            for tint, before in zip(now[2:], then[2:], strict=True):
                # A shadow pales a tint, and its going deepens it.
                faded = cv2.absdiff(before, np.full_like(before, 128)) & self.shade
                needed = cv2.addWeighted(in_the_dark, 1, faded, CHANGE.tint_fade, 0)
                if slack > CHANGE.edge_slack:
                    needed = cv2.addWeighted(needed, 1, edges(before), slack, 0)
                beyond = cv2.subtract(cv2.absdiff(tint, before), needed)
                self.things |= above(beyond, 0)
                self.crisp |= above(beyond, CHANGE.vivid)

    def solid(self) -> Image:
        """`things`, broad `tinted` patches, and any `shade` with too steep a rim for a shadow."""
        broad = cv2.morphologyEx(self.tinted(), cv2.MORPH_OPEN, np.ones(CHANGE.broad, np.uint8))
        solid: Image = np.maximum(self.things, broad)
        if cv2.countNonZero(without(self.shade, solid)) < 4 * BLOBS.least:
            return solid
        height, width = solid.shape
        steepness = edges(cv2.addWeighted(self._now[0], 1, self._then[0], -1, 128))
        for patches, steep in (
            (both(self.shade, self._darker), CHANGE.steep_if_darker),
            (without(self.shade, self._darker), CHANGE.steep_if_lighter),
        ):
            for contour in cv2.findContours(patches, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
                if len(contour) < 2 * CHANGE.detail:
                    continue
                x, y = contour[:, 0].T
                outline = steepness[y, x][(x > 0) & (y > 0) & (x < width - 1) & (y < height - 1)]
                if np.count_nonzero(outline > steep) > CHANGE.sharp_outline * len(outline):
                    filled = cv2.drawContours(np.zeros_like(patches), [contour], 0, (255,), -1)
                    solid = solid | both(filled, patches)
        return solid

    def tinted(self) -> Image:
        """What is no darker than before, and of a slightly different colour: skin on wood."""
        tinted, window = np.zeros_like(self.shade), (CHANGE.detail,) * 2
        needed = cv2.LUT(self._now[0], _TINT_NEEDED // 2)
        for now, then in zip(self._now[2:], self._then[2:], strict=True):
            change = cv2.blur(cv2.addWeighted(now, 1, then, -1, 128), window)
            tinted |= above(cv2.convertScaleAbs(change, beta=-128), needed)
        return without(tinted, both(self.shade, self._darker))


def relit(planes: Planes, now: Planes, covered: Image, gain: float = 1) -> tuple[Planes, float]:
    """`planes` under the lamp and exposure of `now`, judged outside `covered`; and the gain.

    `gain` is the likeliest, and places that have kept their colour are trusted first, since an arm
    and its shadow can fill more than half of the view.
    """
    levels, detail, *tints = planes
    shifts = [a[_SAMPLE].astype(int) - b[_SAMPLE] for a, b in zip(now[2:], tints, strict=True)]
    free = covered[_SAMPLE] == 0
    same = np.abs(shifts).max(0) <= CHANGE.same_tint if shifts else free
    choices = [each for each in (free & same, same, free) if each.mean() > CHANGE.least_table]
    if choices:
        chosen = choices[0]
        new, old = (_BRIGHTNESS[each[0][_SAMPLE][chosen]] + 1 for each in (now, planes))
        gains = new / old
        alike = np.abs(gains - gain) < CHANGE.same_lamp * gain
        gain = middle(gains[alike] if alike.mean() > CHANGE.lit_alike else gains)
        alike = np.abs(gains - gain) <= CHANGE.same_lamp * gain
        for index, shift in enumerate(shifts):
            if by := middle(shift[chosen][alike]):
                tints[index] = cv2.convertScaleAbs(tints[index], beta=by)
    if abs(gain - 1) > _SAME_GAIN:
        table = np.interp(_BRIGHTNESS * gain, _BRIGHTNESS, np.arange(256))
        levels = cv2.LUT(levels, table.round().astype(np.uint8))
    return (levels, detail, *tints), gain


def patched(planes: Planes, patches: Planes, mask: Image) -> Planes:
    return tuple(cv2.copyTo(a, mask, b.copy()) for a, b in zip(patches, planes, strict=True))
