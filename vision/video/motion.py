"""Follows what moves from frame to frame. It runs on every frame, so it uses no network."""

from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from models.pixels import Floats, Image
from vision.resizing import resized

_GRID_SIDE = 320
_FINE_SIDE = 640
_HISTORY_SECONDS = 0.7
_LEAST_CHANGE = 11
_LEAST_MOVING_PIXELS = 3
# Differences of logarithms do not depend on how bright the lamp is.
_LOGARITHM = (np.log1p(np.arange(256) / 24) * 100).astype(np.uint8)


@dataclass(frozen=True)
class MotionStep:
    """`fine` is the grey preview. `levels` and `moving` are on a coarser grid."""

    time: float
    fine: Image
    levels: Image
    moving: Image | None


def relit(levels: Image, now: Image) -> Image:
    """Earlier `levels` as they would be under the lamp of `now`, which dims dark parts least."""
    usual = float(np.median(levels[::8, ::8]))
    shift = float(np.median(now[::8, ::8] - levels[::8, ::8].astype(int)))
    if abs(shift) < 2:
        return levels
    light = np.expm1(np.arange(256) / 100)
    gain = np.expm1(max(usual + shift, 5) / 100) / np.expm1(max(usual, 5) / 100)
    return cv2.LUT(levels, np.minimum(np.log1p(light * gain) * 100 + 0.5, 255).astype(np.uint8))


def sharp_change(first: Image, second: Image) -> Image:
    """How much two `levels` differ, less what a soft shadow or a change of light explains."""
    change = cv2.subtract(first, second, dtype=cv2.CV_16S)
    return cv2.convertScaleAbs(cv2.subtract(change, cv2.blur(change, (9, 9))))


class Motion:
    """The last moments, newest last. Places are given in shares of the picture's width."""

    def __init__(self) -> None:
        self.moments: deque[MotionStep] = deque()
        self.last_moved = -np.inf
        self._noise = 0.0

    @property
    def now(self) -> MotionStep:
        return self.moments[-1]

    def add(self, time: float, preview: Image) -> MotionStep:
        grey = cv2.cvtColor(preview, cv2.COLOR_BGR2GRAY) if preview.ndim == 3 else preview
        fine = resized(grey, min(1, _FINE_SIDE / max(grey.shape))).copy()
        coarse = resized(fine, min(1, _GRID_SIDE / max(fine.shape)))
        levels = cv2.LUT(cv2.blur(coarse, (2, 2)), _LOGARITHM)
        moving = None
        if self.moments:
            change = sharp_change(levels, self.now.levels)
            usual = float(np.median(change[::8, ::8]))
            self._noise += (usual - self._noise) * (0.2 if len(self.moments) > 1 else 1)
            moving = self.standing_out(change)
        if moving is not None:
            self.last_moved = time
        self.moments.append(MotionStep(time, fine, levels, moving))
        while len(self.moments) > 2 and self.moments[1].time < time - _HISTORY_SECONDS:
            self.moments.popleft()
        return self.now

    def standing_out(self, change: Image) -> Image | None:
        """The mask of a change beyond the camera's noise, or None if there is none."""
        mask = cv2.threshold(change, max(_LEAST_CHANGE, self._noise * 8), 1, cv2.THRESH_BINARY)[1]
        return mask if cv2.countNonZero(mask) >= _LEAST_MOVING_PIXELS else None

    def moved_within(self, seconds: float) -> Image:
        mask = np.zeros_like(self.now.levels)
        for moment in self.moments:
            if moment.moving is not None and moment.time > self.now.time - seconds:
                mask |= moment.moving
        return mask

    def still_since(self, x: float, y: float, size: float) -> float:
        """The time of the earliest remembered frame from which a die has looked as it does now."""
        patch, since = _patch(self.now.fine, x, y, size), self.now.time
        for moment in list(self.moments)[-2::-1]:
            if _unlikeness(patch, _patch(moment.fine, x, y, size)) > 0.05:
                break
            since = moment.time
        return since

    def was_there(self, earlier: Image, x: float, y: float, size: float) -> bool:
        """Whether an `earlier` fine picture shows the same thing at this place."""
        now = _patch(self.now.fine, x, y, size)
        return _unlikeness(now, _patch(earlier, x, y, size), forgiving=False) < 0.15


def _patch(fine: Image, x: float, y: float, size: float) -> Floats:
    width = fine.shape[1]
    side = max(6, round(size * width * 1.25))
    patch = cv2.getRectSubPix(fine, (side, side), (x * width, y * width), patchType=cv2.CV_32F)
    patch = cv2.GaussianBlur(patch, (0, 0), max(0.6, side / 30))
    return np.asarray(patch - patch.mean())


def _unlikeness(first: Floats, second: Floats, forgiving: bool = True) -> float:
    """From 0 to 2, whatever the light. `forgiving` lets noise pass on a patch with no contrast."""
    floor = 4.0 * first.size * forgiving
    lengths = np.sqrt((np.vdot(first, first) + floor) * (np.vdot(second, second) + floor))
    return float(1 - (np.vdot(first, second) + floor) / (lengths + 1e-6))
