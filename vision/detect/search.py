"""Decides where and at what sizes a picture is searched, and when to stop."""

import math
from statistics import median

import cv2
import numpy as np

from models.inputs import MARKS
from models.pixels import Floats
from vision.detect.candidates import Candidate, accepted, revised
from vision.detect.cascade import Cascade
from vision.detect.finder import Pyramid, find_at_size
from vision.detect.patches import square_patches
from vision.tray import Tray

SURE_PROBABILITY = 0.9
_WORTH_A_SECOND_SEARCH = 0.12
_PLAIN_PROBABILITY, _PLAIN_MARK = 0.97, 0.95
_SUSPICIOUS_SCORE = 0.3
_KNOWN_MARKS, _KNOWN_MARK = ~np.isin(MARKS, ("blank", "other")), 0.9
# In die widths. The finder judges a die by about so much of its surroundings.
_CONTEXT = 2.5


def in_tray(cascade: Cascade, tray: Tray) -> list[Candidate]:
    """`tray` is in pixels of the picture, and only the part round its outline is searched."""
    if not tray.outline:
        return at_size(cascade, tray.die_size)
    outline, margin = np.array(tray.outline, np.float32), _CONTEXT * tray.die_size
    left, top = (outline.min(0) - margin).clip(0, [tray.width - 1, tray.height - 1]).astype(int)
    right, bottom = (outline.max(0) + margin).clip(min=1).astype(int)
    spots = find_at_size(cascade.image[top:bottom, left:right], tray.die_size)
    spots[:, :2] += left, top
    inside = [cv2.pointPolygonTest(outline, (x, y), False) >= 0 for x, y, _, _ in spots]
    return accepted(cascade.all_passes(spots[inside]))


def at_size(cascade: Cascade, die_size: float) -> list[Candidate]:
    return accepted(cascade.all_passes(find_at_size(cascade.image, die_size)))


def at_any_size(cascade: Cascade) -> list[Candidate]:
    """Finds the dice's size, and then searches again at that size, where the finder is best."""
    pyramid = Pyramid(cascade.image)
    return (
        _plain_dice(cascade, pyramid.large())
        or _thoroughly(cascade, pyramid)
        or _marked_patches(cascade)
    )


def _plain_dice(cascade: Cascade, spots: Floats) -> list[Candidate]:
    """Empty unless a quick search and a closer one find the same dice, and leave no doubt."""
    rough = cascade.first_pass(spots)
    first = accepted(rough)
    if not first or not all(map(_is_plain, first)):
        return []
    closer = find_at_size(cascade.image, median(each.size for each in first))
    dice = accepted(revised(rough, cascade.all_passes(closer)))
    agreed = len(dice) == len(first) and all(map(_is_plain, dice))
    explained = all(
        any(math.hypot(x - die.x, y - die.y) < die.size for die in dice)
        for x, y, _, score in closer.tolist()
        if score > _SUSPICIOUS_SCORE
    )
    return dice if agreed and explained else []


def _is_plain(die: Candidate) -> bool:
    return die.probability > _PLAIN_PROBABILITY and die.marks.max() > _PLAIN_MARK


def _thoroughly(cascade: Cascade, pyramid: Pyramid) -> list[Candidate]:
    rough = cascade.all_passes(pyramid.usual())
    if not _sure_sizes(rough) and len(tiny := pyramid.tiny()):
        rough = cascade.all_passes(tiny)
    if not (sizes := _sure_sizes(rough)):
        likeliest = max(rough, key=lambda each: each.evidence, default=None)
        if likeliest is None or likeliest.probability < _WORTH_A_SECOND_SEARCH:
            return accepted(rough)
        sizes = [likeliest.size]
    closer = find_at_size(cascade.image, median(sizes))
    return accepted(revised(rough, cascade.all_passes(closer)))


def _marked_patches(cascade: Cascade) -> list[Candidate]:
    """Tiles, cards and trays are square patches too, so only a mark that is known makes a die."""
    seen = cascade.all_passes(square_patches(cascade.image))
    return accepted([each for each in seen if each.marks[_KNOWN_MARKS].max() > _KNOWN_MARK])


def _sure_sizes(candidates: list[Candidate]) -> list[float]:
    return [each.size for each in accepted(candidates) if each.probability > SURE_PROBABILITY]
