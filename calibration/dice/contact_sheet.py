"""One picture of a lesson's groups, to name them by."""

import cv2
import numpy as np

from calibration.dice.lessons import Lesson
from models.inputs import turned_crop
from models.pixels import Image

SHEET_ENDING = "-groups.png"
_TILE = 96
_GAP = 8
_CAPTION = 20
_HEADING = 40
_ACROSS = 10
_PAPER, _INK = (245, 248, 250), (40, 30, 30)


def close_up(example: Image) -> Image:
    """A die from its example, without the margin, large enough to judge."""
    return cv2.resize(turned_crop(example, 0), (_TILE, _TILE), interpolation=cv2.INTER_CUBIC)


def contact_sheet(lesson: Lesson) -> bytes:
    """A PNG with each group under its number, and each die over its own."""
    strips = []
    for group, dice in lesson.groups.items():
        strips.append(_strip(_HEADING))
        _write(strips[-1], f"Group {group}", _GAP, _HEADING - 10, 0.8)
        for first in range(0, len(dice), _ACROSS):
            strips.append(_strip(_TILE + _CAPTION))
            for place, die in enumerate(dice[first : first + _ACROSS]):
                left = _GAP + place * (_TILE + _GAP)
                strips[-1][:_TILE, left : left + _TILE] = close_up(lesson.examples[die])
                _write(strips[-1], f"die {die}", left, _TILE + 14, 0.45)
    return cv2.imencode(".png", np.vstack([*strips, _strip(_GAP)]))[1].tobytes()


def _strip(height: int) -> Image:
    return np.full((height, _GAP + _ACROSS * (_TILE + _GAP), 3), _PAPER, np.uint8)


def _write(strip: Image, words: str, x: int, y: int, scale: float) -> None:
    cv2.putText(strip, words, (x, y), cv2.FONT_HERSHEY_DUPLEX, scale, _INK, 1, cv2.LINE_AA)
