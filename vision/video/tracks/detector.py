"""Reads a picture, and looks for die-sized changes that the dice in it do not explain."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from math import inf
from statistics import median

import cv2
import numpy as np

from models.inputs import CROP_DIE_WIDTH, CROP_SIDE, cut
from models.pixels import Image
from vision.reader import Reader
from vision.reading import Die, Doubt
from vision.tray import Tray
from vision.video.observation import Detection, Detections, Observation, Region, place_of
from vision.video.tracks.settings import READING, REGIONS

_FROM_MIDDLE = np.hypot(*(np.indices((CROP_SIDE,) * 2) - (CROP_SIDE - 1) / 2)) / CROP_DIE_WIDTH
_RIM = (_FROM_MIDDLE > 0.4) & (_FROM_MIDDLE < 0.68)
# Of a crop three dice wide.
_SPOT, _SURROUNDINGS = _FROM_MIDDLE < 0.35 / 3, _FROM_MIDDLE > 0.5
_PIXELS_A_DIE, _BLACK = 12, np.float32(24)


class Detector:
    """Is told of every observation. `in_doubt` says that another reading may be of use."""

    def __init__(self, reader: Reader, tray: Tray) -> None:
        self._reader, self._tray, self._size = reader, tray, tray.die_size
        self._guess = READING.guessed_die * (tray.width * tray.height) ** 0.5
        self._things: list[Region] = []
        self._places: list[complex] = []
        self._searched_at, self.in_doubt = -inf, False

    def note(self, seen: Observation) -> None:
        """Keeps the things that have come to rest since the last reading."""
        self._places = [seen.shift(place) for place in self._places]
        left = [region for region in seen.regions if region.moving or region.ghost]
        self._things = [t for t in self._things if not any(r.near(t.centre) for r in left)]
        self._things += [r for r in seen.regions if r.learned and not (r.ghost or r.at_edge)]

    def first(self, picture: Image) -> tuple[Detection, ...]:
        return self._detections(picture, self._reader.read(picture).dice)

    def read(self, seen: Observation, picture: Image) -> Detections:
        reader, widest = self._reader, max((thing.thickness for thing in self._things), default=0)
        if seen.whole_view:
            reader = copy(reader)
            reader.tray = None
        new_size = 2 * widest / READING.region_over_die
        size = self._size or (new_size if new_size >= READING.smallest_die else self._guess)
        dice = reader.read(picture, None if seen.count else size).dice
        unread = self._unread(picture, dice, _size_of(dice) or size)
        still = seen.regions and not any(region.moving for region in seen.regions)
        hinted = new_size >= READING.smallest_die or (still and not self._size)
        amiss = unread or (hinted and not _size_of(dice))
        if amiss and not reader.tray and seen.time - self._searched_at > READING.between_searches:
            # The guess may be wrong, or the dice or the camera changed.
            self._searched_at, dice = seen.time, reader.read(picture).dice
            unread = self._unread(picture, dice, _size_of(dice) or size)
        unsettled = [region for region in seen.regions if not region.learned]
        self.in_doubt = any(
            die.confidence < READING.plain
            or not die.sure
            or any(region.near(place_of(die)) for region in unsettled)
            for die in (*dice, *(each.die for each in unread))
        )
        self._things, found = [], self._detections(picture, dice)
        return Detections((0, 0, self._tray.width, self._tray.height), (*found, *unread))

    def _detections(self, picture: Image, dice: Sequence[Die]) -> tuple[Detection, ...]:
        self._size, self._places = _size_of(dice) or self._size, [place_of(die) for die in dice]
        return tuple(Detection(die, _angle_of(picture, die)) for die in dice)

    def _unread(self, picture: Image, dice: Sequence[Die], size: float) -> list[Detection]:
        """A doubtful die for each new thing that is as large as one, where none is or just was."""
        places, dice_set = [*map(place_of, dice), *self._places], self._reader.dice_set
        names = [mark.name for mark in dice_set.marks]
        mark = "blank" if "blank" in names else names[0]
        guess = Die(0, 0, size, mark, dice_set.face_of(mark), 0, Doubt.MAYBE_NOT_A_DIE)
        reach = READING.shadow_reach * size
        return [
            Detection(replace(guess, x=place.real, y=place.imag), read=False)
            for thing in self._things
            for place in _remains(thing, places, size)
            if not _is_table(picture, place, size, any(abs(place - at) < reach for at in places))
        ]


def _size_of(dice: Sequence[Die]) -> float:
    return median([die.size for die in dice if die.sure] or [0])


def _angle_of(picture: Image, die: Die) -> float | None:
    """From the edges around the top only, so that the mark does not affect it."""
    patch = cv2.GaussianBlur(cut(picture, die.x, die.y, die.size), (3, 3), 0)
    across, down = (cv2.Sobel(patch, cv2.CV_32F, *way)[_RIM] for way in ((1, 0), (0, 1)))
    slopes = across + 1j * down
    strength = np.abs(slopes) ** 2 + 1e-3
    fourfold = complex((slopes**4 / strength).sum() / strength.sum())
    if abs(fourfold) < READING.least_squareness:
        return None
    return round(float(np.degrees(np.angle(fourfold)) / 4 % 90), 1)


def _is_table(picture: Image, place: complex, size: float, shaded: bool) -> bool:
    """Whether a spot looks like the table around it, or if it may be `shaded`, a darker piece."""
    patch = 100 * np.log(cv2.blur(cut(picture, place.real, place.imag, size * 3), (2, 2)) + _BLACK)
    change = np.median(patch[_SPOT], 0) - np.median(patch[_SURROUNDINGS], 0)
    detail, lighter = np.abs(cv2.Laplacian(patch.mean(2), cv2.CV_32F)), change.mean()
    # The edge of a hard shadow may cross the spot.
    plain = (np.median if shaded else np.mean)(detail[_SPOT]) < 2 * np.median(
        detail[_SURROUNDINGS]
    ) + READING.shadow_detail
    grey = np.ptp(change) < READING.shadow_tint + READING.tint_fade * abs(lighter)
    return bool(plain and grey and (lighter if shaded else abs(lighter)) < READING.shadow_level)


def _remains(region: Region, dice: Sequence[complex], size: float) -> list[complex]:
    """The centres of the die-sized parts of `region` that are left once `dice` are cut out."""
    (least, most), (left, top, right, bottom) = READING.die_area, region.box
    if region.area < least * size**2:
        return []
    scale, corner = _PIXELS_A_DIE / size, complex(left, top) - size / 4 * (1 + 1j)
    shape = [int((side + size / 2) * scale) for side in (bottom - top, right - left)]
    outline = (region.contour - (corner.real, corner.imag)) * scale
    mask = cv2.fillPoly(np.zeros(shape, np.uint8), [outline.round().astype(np.int32)], (1,))
    for place in dice:
        at, reach = (place - corner) * scale, READING.die_reach * _PIXELS_A_DIE
        cv2.circle(mask, (round(at.real), round(at.imag)), round(reach), (0,), cv2.FILLED)
    side = round(2 * REGIONS.die_thickness * _PIXELS_A_DIE) | 1
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))
    *_, stats, centres = cv2.connectedComponentsWithStats(
        cv2.morphologyEx(mask, cv2.MORPH_OPEN, disc)
    )
    return [
        corner + complex(*centre) / scale
        for centre, area in zip(centres[1:], stats[1:, cv2.CC_STAT_AREA], strict=True)
        if least <= area / _PIXELS_A_DIE**2 <= most
    ]
