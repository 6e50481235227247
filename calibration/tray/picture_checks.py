"""Whether a camera's pictures are good enough to read, and what to change if not."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import cv2
import numpy as np

from calibration.tray.outline import View, dice_mask
from models.pixels import Image
from vision import Die, Tray
from vision.detect.tilt import Tilt, place_in
from vision.resizing import averaged, shrink

_FEWEST_PIXELS = 30
# A d20's numerals are a quarter as high as a cube is wide, and its sides only 42° apart.
_FEWEST_PIXELS_FOR_D20S, _MOST_DEGREES_FOR_D20S = 40, 20
_FEWEST_LEANS = 2
_PATCH = 96
_PATCH_IN_DICE = 1.5
_WIDEST_EDGE_IN_DICE = 0.11
_DIMMEST = 80
_CLIPPED = 250


class Aspect(StrEnum):
    """What a check looks at."""

    SIZE = "Size"
    FOCUS = "Focus"
    LIGHT = "Light"
    GLARE = "Glare"
    NUMBERS = "Numbered dice"
    MOUNT = "Mount"


@dataclass(frozen=True)
class PictureCheck:
    """`words` gives the finding and, unless it is `good`, what to change."""

    name: Aspect
    good: bool
    words: str


def check_pictures(views: Sequence[View], tray: Tray) -> tuple[PictureCheck, ...]:
    patches = [_patch(picture, die) for picture, dice in views for die in dice]
    return (
        _size(tray.die_size),
        _focus(patches, tray.die_size),
        _exposure(patches),
        _glare(views, patches, tray),
        _numbers(tray.die_size, measure_tilt(views)),
    )


def measure_tilt(views: Sequence[View]) -> Tilt | None:
    """The camera's slant, if there are enough cubes to show it."""
    leans = [
        (place_in(picture.shape, die.x, die.y), die.lean)
        for picture, dice in views
        for die in dice
        if die.lean is not None
    ]
    return Tilt.fitted(*np.array(leans).T) if len(leans) >= _FEWEST_LEANS else None


def sharpness(picture: Image) -> float:
    """Rises as one scene comes into focus. It needs no dice, which a blurred picture hides."""
    grey = cv2.GaussianBlur(cv2.cvtColor(shrink(picture, 1280), cv2.COLOR_BGR2GRAY), (3, 3), 0)
    steepest = np.percentile(
        cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), "u1")), 99.9
    )
    return float(100 * steepest / (grey.mean() + 10))


def _size(die_size: float) -> PictureCheck:
    words = f"A die is {die_size:.0f} pixels wide."
    if die_size >= _FEWEST_PIXELS:
        return PictureCheck(Aspect.SIZE, True, words)
    remedy = f"Move the camera closer, until it is {_FEWEST_PIXELS} or more."
    return PictureCheck(Aspect.SIZE, False, f"{words} {remedy}")


def _numbers(die_size: float, tilt: Tilt | None) -> PictureCheck:
    degrees = round(math.degrees(math.asin(min(abs(tilt.lean), 1)))) if tilt else 0
    faults = []
    if degrees > _MOST_DEGREES_FOR_D20S:
        faults.append(
            f"The camera looks down at a slant of about {degrees}°, which is too much for d20s. "
            "If you throw them, move it until it is straight above the tray."
        )
    if die_size < _FEWEST_PIXELS_FOR_D20S:
        faults.append(
            "The camera is too far away for d20s. If you throw them, move it closer, until a die "
            f"is {_FEWEST_PIXELS_FOR_D20S} pixels wide."
        )
    fine = (
        "The camera is near and upright enough for d20s."
        if tilt
        else "The camera is near enough for d20s. Add two dice with pips to check its slant."
    )
    return PictureCheck(Aspect.NUMBERS, not faults, " ".join(faults) or fine)


def _focus(patches: Sequence[Image], die_size: float) -> PictureCheck:
    edge = float(np.median([_edge_width(patch) for patch in patches]))
    # No lens makes an edge narrower than the pixels, and tiny dice have their own check.
    allowed = max(_WIDEST_EDGE_IN_DICE, 3 / die_size)
    sharpness = f"sharpness {min(999, 50 * allowed / edge):.0f}; 50 is enough"
    if edge <= allowed:
        return PictureCheck(Aspect.FOCUS, True, f"The dice are sharp ({sharpness}).")
    return PictureCheck(
        Aspect.FOCUS,
        False,
        f"The dice are blurred ({sharpness}). Wipe the lens and turn it to focus, or move the "
        "camera further away.",
    )


def _exposure(patches: Sequence[Image]) -> PictureCheck:
    tops = [_top(patch) for patch in patches]
    # The brightest part, since dark dice are read by their pale marks.
    if np.median([np.percentile(top.max(axis=2), 97) for top in tops]) < _DIMMEST:
        return PictureCheck(
            Aspect.LIGHT, False, "The picture is too dark. Add a lamp, or bring it closer."
        )
    burnt = np.array([(top.min(axis=2) >= _CLIPPED).mean() > 0.5 for top in tops])
    faint = np.array([np.percentile(top.min(axis=2), 3) > 130 for top in tops])
    # A blank white side looks burnt and faint by nature, so a few such prove nothing.
    if (burnt & faint).mean() > 0.5:
        return PictureCheck(
            Aspect.LIGHT,
            False,
            "The picture is too bright, and the marks are washed out. Dim the lamp, or use a "
            "paler tray so that the camera exposes less.",
        )
    return PictureCheck(Aspect.LIGHT, True, "The dice are well lit.")


def _glare(views: Sequence[View], patches: Sequence[Image], tray: Tray) -> PictureCheck:
    on_floor = np.median([_has_hot_spot(*view, tray) for view in views]) >= 0.5
    on_dice = np.mean([_has_reflection(_top(patch)) for patch in patches]) > 0.3
    if not on_floor and not on_dice:
        return PictureCheck(Aspect.GLARE, True, "There is no glare.")
    return PictureCheck(
        Aspect.GLARE,
        False,
        f"There is glare on the {'dice' if on_dice else 'tray'}. Move the lamp to one side, or "
        "soften it with paper.",
    )


def _has_hot_spot(picture: Image, dice: Sequence[Die], tray: Tray) -> bool:
    small = shrink(picture, 480)
    factor = small.shape[1] / picture.shape[1]
    tray = tray.scaled_to(small)
    floor = tray.mask() & ~dice_mask(small.shape, dice, factor, 1.1)
    levels = small.min(axis=2)
    if not floor.any() or np.median(levels[floor]) > 210:
        return False
    span = max(2, round(0.8 * tray.die_size))
    spots = cv2.erode(((levels >= _CLIPPED) & floor).astype(np.uint8), np.ones((span, span), "u1"))
    return bool(spots.any())


def _has_reflection(top: Image) -> bool:
    """A burnt-out patch too broad to be a white mark, on a die that is not white."""
    burnt = (top.min(axis=2) >= _CLIPPED).astype(np.uint8)
    span = round(0.5 * len(top))
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (span, span))
    rim = np.concatenate([top[[0, -1]].reshape(-1, 3), top[:, [0, -1]].reshape(-1, 3)])
    broad = cv2.erode(burnt, disc, borderValue=(0,)).any()
    return bool(broad and np.median(rim.min(axis=1)) < 190)


def _edge_width(patch: Image) -> float:
    """In die widths: the contrast, over the steepest slope that crosses it."""
    grey = cv2.GaussianBlur(cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY).astype("f4"), (0, 0), 0.8)
    slope = np.hypot(cv2.Sobel(grey, -1, 1, 0), cv2.Sobel(grey, -1, 0, 1)) / 8
    darkest, brightest = np.percentile(grey, (1, 99))
    pixels = (brightest - darkest + 1) / (np.percentile(slope, 99.5) + 0.01)
    return float(pixels * _PATCH_IN_DICE / _PATCH)


def _patch(picture: Image, die: Die) -> Image:
    span = max(2, round(_PATCH_IN_DICE * die.size))
    cut = cv2.getRectSubPix(picture, (span, span), (die.x, die.y))
    if span > _PATCH:
        return averaged(cut, (_PATCH, _PATCH))
    return cv2.resize(cut, (_PATCH, _PATCH), interpolation=cv2.INTER_CUBIC)


def _top(patch: Image) -> Image:
    border = round(_PATCH * (1 - 0.75 / _PATCH_IN_DICE) / 2)
    return patch[border:-border, border:-border]
