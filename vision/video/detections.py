"""Reads a kept picture, and looks for die-sized changes that the dice in it do not explain."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from models.dice_sets import DiceSet
from models.inputs import CROP_DIE_WIDTH, CROP_SIDE, cut
from models.pixels import Image
from vision.reader import Reader
from vision.reading import Die, Doubt
from vision.video import settings
from vision.video.observation import Box, Detection, Region

_FROM_MIDDLE = np.hypot(*(np.indices((CROP_SIDE,) * 2) - (CROP_SIDE - 1) / 2)) / CROP_DIE_WIDTH
_RIM = (_FROM_MIDDLE > 0.4) & (_FROM_MIDDLE < 0.68)
_LEAST_SQUARENESS = 0.08
_PIXELS_A_DIE = 12


def detect(reader: Reader, picture: Image, box: Box, size: float | None) -> tuple[Detection, ...]:
    left, top, right, bottom = box
    whole = (right - left, bottom - top) == picture.shape[1::-1]
    dice = reader.read(picture if whole else picture[top:bottom, left:right], size).dice
    placed = (replace(die, x=die.x + left, y=die.y + top) for die in dice)
    return tuple(Detection(die, angle_of(picture, die)) for die in placed)


def angle_of(picture: Image, die: Die) -> float | None:
    """From the edges around the top only, so that the mark does not affect it."""
    patch = cv2.GaussianBlur(cut(picture, die.x, die.y, die.size), (3, 3), 0)
    across, down = (cv2.Sobel(patch, cv2.CV_32F, *way)[_RIM] for way in ((1, 0), (0, 1)))
    slopes = across + 1j * down
    strength = np.abs(slopes) ** 2 + 1e-3
    fourfold = complex((slopes**4 / strength).sum() / strength.sum())
    if abs(fourfold) < _LEAST_SQUARENESS:
        return None
    return round(float(np.degrees(np.angle(fourfold)) / 4 % 90), 1)


def unexplained(
    picture: Image,
    regions: Sequence[Region],
    dice: Sequence[complex],
    size: float,
    dice_set: DiceSet,
) -> list[Detection]:
    """A doubtful die for each part of `regions` that is as large as one, away from `dice`."""
    names = [mark.name for mark in dice_set.marks]
    mark = "blank" if "blank" in names else names[0]
    guess = Die(0, 0, size, mark, dice_set.face_of(mark), 0, Doubt.MAYBE_NOT_A_DIE)
    return [
        Detection(replace(guess, x=place.real, y=place.imag), read=False)
        for region in regions
        for place in remains(region, dice, size)
        if not _is_table(picture, place, size, shaded=any(map(region.near, dice)))
    ]


def _is_table(picture: Image, place: complex, size: float, shaded: bool) -> bool:
    """Whether a spot looks like the table around it, or if it may be `shaded`, a darker piece."""
    patch = np.log(
        cv2.blur(cut(picture, place.real, place.imag, size * 3), (2, 2)) + np.float32(24)
    )
    inside, around = _FROM_MIDDLE < 0.35 / 3, _FROM_MIDDLE > 0.5
    change = 100 * (np.median(patch[inside], 0) - np.median(patch[around], 0))
    detail = 100 * np.abs(cv2.Laplacian(patch.mean(2), cv2.CV_32F))
    plain = detail[inside].mean() < 2 * np.median(detail[around]) + settings.SHADOW_DETAIL
    grey = np.ptp(change) < settings.SHADOW_TINT + settings.TINT_FADE * 2 * abs(change.mean())
    lit_alike = change.mean() < settings.CHANGE and (shaded or change.mean() > -settings.CHANGE)
    return bool(plain and grey and lit_alike)


def remains(region: Region, dice: Sequence[complex], size: float) -> list[complex]:
    """The centres of the die-sized parts of `region` that are left once `dice` are cut out."""
    least, most = settings.DIE_AREA
    if region.area < least * size**2:
        return []
    left, top, right, bottom = region.box
    scale, corner = _PIXELS_A_DIE / size, complex(left, top) - size / 4 * (1 + 1j)
    mask = np.zeros(
        [int((side + size / 2) * scale) for side in (bottom - top, right - left)], np.uint8
    )
    outline = (region.contour - (corner.real, corner.imag)) * scale
    cv2.fillPoly(mask, [outline.round().astype(np.int32)], (1,))
    for place in dice:
        at, reach = (place - corner) * scale, settings.DIE_REACH * _PIXELS_A_DIE
        cv2.circle(mask, (round(at.real), round(at.imag)), round(reach), (0,), cv2.FILLED)
    side = round(2 * settings.DIE_THICKNESS * _PIXELS_A_DIE) | 1
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))
    _, _, stats, centres = cv2.connectedComponentsWithStats(
        cv2.morphologyEx(mask, cv2.MORPH_OPEN, disc)
    )
    areas = stats[:, cv2.CC_STAT_AREA] / _PIXELS_A_DIE**2
    return [
        corner + complex(*centre) / scale
        for centre, area in zip(centres[1:], areas[1:], strict=True)
        if least <= area <= most
    ]
