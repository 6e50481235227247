"""Tells an arm reaching into the picture from dice moving on their own."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from models.pixels import Floats, Image
from vision.video.motion import MotionStep, relit

_DIFFERENT_LEVEL = 11
_DIFFERENT_TINT = 0.22
_BRIGHTER = 0.2
_NOISE_FLOOR = 15
_CLEARLY_SHARPER = 1.25
_CLEARLY_ROUGHER = 1.4
_LEAST_ARM_AREA = 3
_LARGEST_LOOSE_SPAN = 7
_LEAST_LOOSE_AREA = 0.06


def grown(mask: Image, by: float) -> Image:
    side = 2 * max(1, round(by)) + 1
    return cv2.dilate(mask, np.ones((side, side), np.uint8))


def _edges(levels: Image) -> Image:
    return cv2.morphologyEx(levels, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))


def _at_border(mask: Image, left: int, top: int, width: int, height: int) -> bool:
    return min(left, top, mask.shape[1] - left - width, mask.shape[0] - top - height) <= 1


def _has_come(part: Image, levels: Image, before: Image) -> bool:
    """Whether a changed part is something arrived, rather than the table where something was."""
    # Skin is smoother than a carpet or a weave, so their grain tells which picture shows the table.
    around = grown(part, 6) - part
    grain_now, grain_then = (cv2.mean(_edges(each), part)[0] for each in (levels, before))
    smoother, rougher = sorted((grain_now, grain_then))
    grain_around = cv2.mean(_edges(levels), around)[0]
    if min(rougher, grain_around) > max(_CLEARLY_ROUGHER * smoother, _DIFFERENT_LEVEL):
        return grain_now < grain_then
    outline = _edges(part)
    # Blurred, or a busy cloth would have more edges than the arm that covers it.
    now, then = (cv2.mean(_edges(cv2.blur(each, (7, 7))), outline)[0] for each in (levels, before))
    if max(now, then) > _CLEARLY_SHARPER * min(now, then):
        return now > then
    # A soft shadow has no outline to speak of, but it darkens.
    return cv2.mean(levels, part)[0] < cv2.mean(before, part)[0]


def _reaching_in(mask: Image, die: float, levels: Image, before: Image) -> Image:
    """The large parts of a mask that touch the border and are there now, not just gone."""
    solid = cv2.morphologyEx(cv2.medianBlur(mask, 3), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    count, parts, stats, _ = cv2.connectedComponentsWithStats(solid)
    arms = np.zeros_like(mask)
    for index in range(1, count):
        if stats[index, 4] > _LEAST_ARM_AREA * die**2 and _at_border(mask, *stats[index, :4]):
            part = (parts == index).astype(np.uint8)
            if _has_come(part, levels, before):
                arms |= part
    return arms


@dataclass(frozen=True)
class Backdrop:
    """The tray when nothing was last going on. `levels` and `colours` are on the motion grid."""

    time: float
    fine: Image
    levels: Image
    colours: Floats

    @classmethod
    def of(cls, moment: MotionStep, picture: Image) -> "Backdrop":
        step = max(1, picture.shape[1] // moment.levels.shape[1] // 2)
        small = cv2.resize(picture[::step, ::step], moment.levels.shape[::-1])
        return cls(moment.time, moment.fine, moment.levels, cv2.blur(small, (3, 3)) + np.float32(1))

    def arms_and_shadows(self, levels: Image, die: float) -> Image:
        """Needs no colour, and so can run on every frame. `die` is a width on the grid."""
        before = relit(self.levels, levels)
        changed = cv2.absdiff(levels, before) > _DIFFERENT_LEVEL
        return _reaching_in(changed.astype(np.uint8), die, levels, before)

    def arms(self, now: "Backdrop", die: float, dice: Sequence[complex]) -> Image:
        """A shadow darkens all colours alike; an arm changes the tint, or is brighter.

        The `dice` are left out, or a few of them against the picture's edge would make an arm.
        """
        lamp = np.median(now.colours[::8, ::8] / self.colours[::8, ::8], axis=(0, 1))
        change = np.log((now.colours + _NOISE_FLOOR) / (self.colours * lamp + _NOISE_FLOOR))
        blue, green, red = cv2.split(change)
        most, least = cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red)
        foreign = (most - least > _DIFFERENT_TINT - 0.25 * most.clip(max=0)) | (most > _BRIGHTER)
        mask = foreign.astype(np.uint8)
        for place in dice:
            cv2.circle(mask, (round(place.real), round(place.imag)), round(die * 0.95), (0,), -1)
        return _reaching_in(mask, die, now.levels, relit(self.levels, now.levels))


def loose_movers(moving: Image, arms: Image, die: float) -> list[complex]:
    """The places, on the grid, of small things that move well clear of any arm."""
    count, parts, stats, centres = cv2.connectedComponentsWithStats(grown(moving, die * 0.25))
    moved = np.bincount(parts[moving > 0], minlength=count)
    held = set(np.unique(parts[grown(arms, die * 0.5) > 0]).tolist())
    return [
        complex(*centres[index])
        for index in range(1, count)
        if index not in held
        and moved[index] > max(4, _LEAST_LOOSE_AREA * die**2)
        and stats[index, 2:4].max() < _LARGEST_LOOSE_SPAN * die
        and not _at_border(moving, *stats[index, :4])
    ]
