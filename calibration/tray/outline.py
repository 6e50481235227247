"""Proposing a tray's outline from pictures of dice in it.

Dice outside an outline are ignored with no warning, so any uncertainty here widens it, up to the
whole picture.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from models.pixels import Floats, Image
from vision import Die
from vision.resizing import averaged

Outline = tuple[tuple[float, float], ...]
View = tuple[Image, Sequence[Die]]

_DIE_PIXELS = 20
_LONGEST_SIDE = 640
# A die against the wall has its top beyond the floor's edge, seen from above the middle.
_MARGIN_IN_DICE = 1.0
_SMALLEST_SHARE = 0.15
_LARGEST_SHARE = 0.92
_MOST_CORNERS = 8


def propose_outline(views: Sequence[View], die_size: float) -> Outline:
    """Empty, for the whole picture, unless every view shows the dice on one enclosed floor."""
    height, width = views[0][0].shape[:2]
    factor = min(1, _DIE_PIXELS / die_size, _LONGEST_SIDE / max(height, width))
    floors = []
    for picture, dice in views:
        if (floor := _floor(picture, dice, factor, die_size * factor)) is None:
            return ()
        floors.append(floor)
    hull = cv2.convexHull(np.vstack(floors) / np.float32(factor))
    if cv2.contourArea(hull) < max(_SMALLEST_SHARE * width * height, (5 * die_size) ** 2):
        return ()
    corners = np.clip(_corners(hull, _MARGIN_IN_DICE * die_size), 0, (width, height))
    corners = corners.astype(np.float32)
    if cv2.contourArea(corners) > _LARGEST_SHARE * width * height:
        return ()
    for _, dice in views:
        for die in dice:
            outside = cv2.pointPolygonTest(corners, (die.x, die.y), False) < 0
            if outside and not _is_spare(die, views):
                return ()
    return tuple((round(float(x)), round(float(y))) for x, y in corners)


def dice_mask(shape: Sequence[int], dice: Sequence[Die], factor: float, reach: float) -> Image:
    """True within `reach` die widths of any die, in a picture `factor` times the size."""
    mask = np.zeros(shape[:2], np.uint8)
    for die in dice:
        centre = round(die.x * factor), round(die.y * factor)
        cv2.circle(mask, centre, round(reach * die.size * factor), (1,), -1)
    return mask > 0


def _is_spare(die: Die, views: Sequence[View]) -> bool:
    """Lying in the same place in every picture, it was not thrown."""
    return len(views) > 1 and all(
        any(np.hypot(die.x - other.x, die.y - other.y) < die.size / 4 for other in dice)
        for _, dice in views
    )


def _floor(picture: Image, dice: Sequence[Die], factor: float, die: float) -> Floats | None:
    """The corners of the smooth area round the dice and its shadows, if it is enclosed."""
    small = averaged(picture, factor)
    smooth = cv2.GaussianBlur(cv2.medianBlur(small, int(die / 8) * 2 + 3), (0, 0), 1)
    colours = smooth.astype(np.float32) + 20
    # Logarithms, so that an edge is as strong in shade as in light.
    logs = np.log(colours)
    slope = np.hypot(*(cv2.Sobel(logs, -1, *axis) for axis in ((1, 0), (0, 1)))).max(axis=2) / 8
    near = dice_mask(small.shape, dice, factor, 2) & ~dice_mask(small.shape, dice, factor, 1)
    if not near.any():
        return None
    flat = (slope < max(0.025, 4 * float(np.median(slope[near])))).astype(np.uint8)
    flat = cv2.morphologyEx(flat, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    _, areas = cv2.connectedComponents(flat, connectivity=4)
    votes = np.bincount(areas[near], minlength=2)[1:]
    if votes.max() < 0.3 * near.sum():
        return None
    floor = areas == votes.argmax() + 1
    floor |= _same_floor_in_other_light(areas, floor, logs)
    if sum(side.any() for side in (floor[0], floor[-1], floor[:, 0], floor[:, -1])) > 2:
        return None
    return np.asarray(cv2.convexHull(cv2.findNonZero(floor.astype(np.uint8)))[:, 0], np.float32)


def _same_floor_in_other_light(areas: Image, floor: Image, logs: Floats) -> Image:
    beside = cv2.dilate(floor.astype(np.uint8), np.ones((15, 15), np.uint8)) > 0
    at_the_edge = {*areas[[0, -1]].ravel(), *areas[:, [0, -1]].ravel()}
    colour = logs[floor].mean(axis=0)
    kept = []
    for area in np.unique(areas[beside & ~floor & (areas > 0)]):
        change = logs[areas == area].mean(axis=0) - colour
        same_hue = np.ptp(change) < 0.12 + 0.25 * abs(change.mean())
        if same_hue and (area not in at_the_edge or -1.2 < change.mean() < 0):
            kept.append(area)
    return np.isin(areas, kept)


def _corners(hull: Floats, margin: float) -> Floats:
    """Few enough to drag, and `margin` outside the hull."""
    centre, (across, along), angle = cv2.minAreaRect(hull)
    if cv2.contourArea(hull) > 0.88 * across * along:
        return cv2.boxPoints((centre, (across + 2 * margin, along + 2 * margin), angle))
    turns = np.radians(angle) + np.arange(_MOST_CORNERS) * 2 * np.pi / _MOST_CORNERS
    normals = np.column_stack([np.cos(turns), np.sin(turns)])
    reach = (hull[:, 0] @ normals.T).max(axis=0) + margin
    neighbours = [[side - 1, side] for side in range(_MOST_CORNERS)]
    return np.array([np.linalg.solve(normals[pair], reach[pair]) for pair in neighbours])
