"""Decides where and at what sizes a picture is searched, and when to stop."""

import math
from statistics import median

import cv2
import numpy as np

from models.inputs import MARKS
from models.pixels import Floats
from vision.detect.candidates import Candidate, believed, revised
from vision.detect.examiner import Examiner
from vision.detect.finder import Pyramid, find_at_size
from vision.detect.patches import square_patches
from vision.tray import Tray

SURE_BELIEF = 0.9
_WORTH_A_SECOND_SEARCH = 0.12
_PLAIN_BELIEF, _PLAIN_MARK = 0.97, 0.95
_SUSPICIOUS_SCORE = 0.3
_KNOWN_MARKS, _KNOWN_MARK = ~np.isin(MARKS, ("blank", "other")), 0.9
# In die widths. The finder judges a die by about so much of its surroundings.
_CONTEXT = 2.5


def in_tray(examiner: Examiner, tray: Tray) -> list[Candidate]:
    """`tray` is in pixels of the picture, and only the part round its outline is searched."""
    if not tray.outline:
        return at_size(examiner, tray.die_size)
    outline, margin = np.array(tray.outline, np.float32), _CONTEXT * tray.die_size
    left, top = (outline.min(0) - margin).clip(0, [tray.width - 1, tray.height - 1]).astype(int)
    right, bottom = (outline.max(0) + margin).clip(min=1).astype(int)
    spots = find_at_size(examiner.image[top:bottom, left:right], tray.die_size)
    spots[:, :2] += left, top
    inside = [cv2.pointPolygonTest(outline, (x, y), False) >= 0 for x, y, _, _ in spots]
    return believed(examiner.examined(spots[inside]))


def at_size(examiner: Examiner, die_size: float) -> list[Candidate]:
    return believed(_examined_at(examiner, die_size))


def at_any_size(examiner: Examiner) -> list[Candidate]:
    """Finds the dice's size, and then searches again at that size, where the finder is best."""
    pyramid = Pyramid(examiner.image)
    return (
        _plain_dice(examiner, pyramid.large())
        or _thoroughly(examiner, pyramid)
        or _marked_patches(examiner)
    )


def _plain_dice(examiner: Examiner, spots: Floats) -> list[Candidate]:
    """Empty unless a quick search and a closer one find the same dice, and leave no doubt."""
    rough = examiner.glanced(spots)
    first = believed(rough)
    if not first or not all(map(_is_plain, first)):
        return []
    closer = find_at_size(examiner.image, median(each.size for each in first))
    dice = believed(revised(rough, examiner.examined(closer)))
    agreed = len(dice) == len(first) and all(map(_is_plain, dice))
    explained = all(
        any(math.hypot(x - die.x, y - die.y) < die.size for die in dice)
        for x, y, _, score in closer.tolist()
        if score > _SUSPICIOUS_SCORE
    )
    return dice if agreed and explained else []


def _is_plain(die: Candidate) -> bool:
    return die.belief > _PLAIN_BELIEF and die.marks.max() > _PLAIN_MARK


def _thoroughly(examiner: Examiner, pyramid: Pyramid) -> list[Candidate]:
    rough = examiner.examined(pyramid.usual())
    if not _sure_sizes(rough) and len(tiny := pyramid.tiny()):
        rough = examiner.examined(tiny)
    if not (sizes := _sure_sizes(rough)):
        likeliest = max(rough, key=lambda each: each.evidence, default=None)
        if likeliest is None or likeliest.belief < _WORTH_A_SECOND_SEARCH:
            return believed(rough)
        sizes = [likeliest.size]
    return believed(revised(rough, _examined_at(examiner, median(sizes))))


def _marked_patches(examiner: Examiner) -> list[Candidate]:
    """Tiles, cards and trays are square patches too, so only a mark that is known makes a die."""
    seen = examiner.examined(square_patches(examiner.image))
    return believed([each for each in seen if each.marks[_KNOWN_MARKS].max() > _KNOWN_MARK])


def _examined_at(examiner: Examiner, die_size: float) -> list[Candidate]:
    return examiner.examined(find_at_size(examiner.image, die_size))


def _sure_sizes(candidates: list[Candidate]) -> list[float]:
    return [each.size for each in believed(candidates) if each.belief > SURE_BELIEF]
