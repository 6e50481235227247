"""Draws a hand and its shadow, coarsely: it is nearer than the focus, and a shadow is soft."""

import cv2
import numpy as np

from models.pixels import Floats, Image
from models.scenes.play.hands import UNIT
from models.scenes.play.layers import Patch, smeared
from models.scenes.play.reaches import Reach
from models.scenes.play.tables import MIDDLE, Table

_HAND_STEP, _SHADOW_STEP = 2, 8
# Round the arm and the hand, in pixels of a hand's picture.
_OUTLINE = UNIT * np.array(
    [[0, 2.6], [29, 2.6], [30, 1], [40, 1], [40, 11.6], [30, 11.6], [29, 9.4], [0, 9.4]]
)
_FLOOR = np.array([[0, 0], [2, 0], [2, 2], [0, 2]], np.float32) * MIDDLE.astype(np.float32)
_HULL = cv2.convexHull(_OUTLINE.astype(np.float32))[:, 0]


def draw_shadow(canvas: Image, table: Table, reach: Reach, time: float) -> None:
    palm, lamp = reach.at(time), table.renderer.lamps[0]
    matrix = reach.matrix(palm)
    matrix[:, 2] -= lamp[:2] / lamp[2] * palm[2] * table.die * 0.8
    sigma = table.die * (0.1 + table.renderer.softness * (0.5 + palm[2] * 0.5))
    if window := _window(matrix, _SHADOW_STEP, 2 * sigma):
        x, y, size, matrix = window
        cover = cv2.extractChannel(
            cv2.warpAffine(reach.hand.picture(reach.grips.at(time)), matrix, size), 3
        )
        depth = (1.05 - table.renderer.ambient) / (1 + 0.06 * palm[2])
        soft = cv2.GaussianBlur(cover, (0, 0), max(sigma / _SHADOW_STEP, 0.8))
        keep = _enlarged(cv2.convertScaleAbs(soft, alpha=-depth, beta=255), _SHADOW_STEP)
        Patch(x, y, cv2.cvtColor(keep, cv2.COLOR_GRAY2BGR)).lay_on(canvas)


def draw_hand(canvas: Image, table: Table, reach: Reach, time: float) -> None:
    palm = reach.at(time)
    smear = (palm - reach.at(time - table.shutter))[:2]
    if window := _window(reach.matrix(palm), _HAND_STEP, float(np.abs(smear).max()) / 2):
        x, y, size, matrix = window
        small = smeared(reach.hand.picture(reach.grips.at(time)), matrix, size, smear / _HAND_STEP)
        left, top, width, height = cv2.boundingRect(cv2.extractChannel(small, 3))
        if width:
            left, top = max(left - 1, 0), max(top - 1, 0)
            large = _enlarged(small[top : top + height + 2, left : left + width + 2], _HAND_STEP)
            Patch.of(x + left * _HAND_STEP, y + top * _HAND_STEP, large).lay_on(canvas)


def _window(
    matrix: Floats, step: int, margin: float
) -> tuple[int, int, tuple[int, int], Floats] | None:
    """The corner of what a hand may cover; and its size and matrix at one pixel in `step`."""
    outline = (_HULL @ matrix[:, :2].T + matrix[:, 2]).astype(np.float32)
    reach = _FLOOR + np.sign(_FLOOR - 1) * np.float32(margin)
    area, common = cv2.intersectConvexConvex(outline, reach)
    if area <= 0:
        return None
    low = np.maximum(common[:, 0].min(0) - margin, 0).astype(int) // step
    high = np.minimum(common[:, 0].max(0) + margin, 2 * MIDDLE).astype(int) // step + 1
    if (high <= low).any():
        return None
    shrunk = matrix / step
    shrunk[:, 2] -= low + 0.5 - 0.5 / step
    return low[0] * step, low[1] * step, tuple(high - low), shrunk


def _enlarged(picture: Image, step: int) -> Image:
    return cv2.resize(picture, None, fx=step, fy=step)
