"""Noticing that the camera has moved, or the light has changed, since calibration."""

from collections.abc import Sequence
from enum import Enum

import cv2
import numpy as np

from calibration.tray.outline import View, dice_mask
from models.pixels import Floats, Image
from vision import Die, Tray
from vision.resizing import averaged

_LONG_SIDE = 160
_DIE_REACH = 1.4
_STRONG_SLOPE = 0.03
_FEWEST_EDGE_PIXELS = 40
_SIZE_CHANGE = 1.25
_LIGHT_CHANGE = 1.45
_COLOUR_CHANGE = 1.3


class Drift(Enum):
    MOVED = "The camera or the tray has moved, so dice may be missed. Calibrate again."
    RESIZED = "The dice are not the size they were at calibration. Calibrate again."
    DARKER = "It is much darker than at calibration. Bring the light back, or calibrate again."
    BRIGHTER = "It is much brighter than at calibration. Calibrate again."
    TINTED = "The light has changed colour since calibration. Calibrate again."


def empty_view(views: Sequence[View]) -> Image:
    """A thumbnail of the tray with its dice painted out, to compare later pictures with."""
    height, width = views[0][0].shape[:2]
    factor = _LONG_SIDE / max(height, width)
    size = max(16, round(width * factor)), max(16, round(height * factor))
    cleared = []
    for picture, dice in views:
        small = averaged(picture, size)
        covered = dice_mask(small.shape, dice, factor, _DIE_REACH).astype(np.uint8)
        cleared.append(cv2.inpaint(small, covered, 3, cv2.INPAINT_TELEA))
    return np.asarray(np.median(cleared, axis=0), np.uint8)


def find_drift(tray: Tray, empty: Image, picture: Image, dice: Sequence[Die]) -> Drift | None:
    """`dice` are those in `picture`. A view with no edges at all cannot be seen to move."""
    width = picture.shape[1]
    if len(dice) >= 3 and resized(tray, [die.size / width for die in dice]):
        return Drift.RESIZED
    now = averaged(picture, (empty.shape[1], empty.shape[0]))
    small = tray.scaled_to(now)
    clear = ~dice_mask(now.shape, dice, now.shape[1] / width, _DIE_REACH)
    inside = small.mask() & clear
    if inside.mean() < 0.05:
        return None
    # Light first: in the dark, edges fade as if they had moved.
    return _light_drift(empty[inside], now[inside]) or (
        Drift.MOVED if _edges_have_moved(empty, now, inside, small.die_size) else None
    )


def resized(tray: Tray, sizes: Sequence[float]) -> bool:
    """`sizes` are the widths of dice, as shares of their picture's."""
    return bool(abs(np.log(np.median(sizes) * tray.width / tray.die_size)) > np.log(_SIZE_CHANGE))


def _light_drift(before: Image, now: Image) -> Drift | None:
    # The offset keeps the noise of a black floor from counting as a large change.
    change = np.log((np.median(now, axis=0) + 15) / (np.median(before, axis=0) + 15))
    if abs(change.mean()) > np.log(_LIGHT_CHANGE):
        return Drift.BRIGHTER if change.mean() > 0 else Drift.DARKER
    return Drift.TINTED if np.ptp(change) > np.log(_COLOUR_CHANGE) else None


def _edges_have_moved(before: Image, now: Image, inside: Image, die: float) -> bool:
    """Whether most edges of one direction are gone. New ones, such as a hand's, are ignored."""
    span = 2 * max(1, round(die / 3)) + 1
    nearby = np.ones((span, span), np.uint8)
    for was, found in zip(_slopes(before), _slopes(now), strict=True):
        edges = inside & (was > _STRONG_SLOPE)
        if edges.sum() >= _FEWEST_EDGE_PIXELS:
            kept = cv2.dilate(found, nearby)[edges] > 0.5 * was[edges]
            if np.average(kept, weights=was[edges]) < 0.4:
                return True
    return False


def _slopes(picture: Image) -> list[Floats]:
    """How fast it brightens rightwards, leftwards, downwards and upwards."""
    grey = cv2.GaussianBlur(picture.mean(axis=2, dtype=np.float32), (0, 0), 0.8)
    logs = np.log(grey + 20)
    return [
        sign * cv2.Sobel(logs, -1, *axis) for axis in ((1, 0), (0, 1)) for sign in (1 / 8, -1 / 8)
    ]
