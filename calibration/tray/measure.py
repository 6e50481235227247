"""Measuring a tray from pictures of dice in it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from calibration.stored import CalibrationError
from calibration.tray.camera_settings import CameraSettings
from calibration.tray.drift import Drift, empty_view, find_drift
from calibration.tray.outline import Outline, View, propose_outline
from calibration.tray.picture_checks import Aspect, PictureCheck, check_pictures, measure_tilt
from models.pixels import Image
from vision import Die, Reading, Tray
from vision.resizing import averaged

MOST_CORNERS = 32
_SIZE_SPREAD = 1.35


@dataclass(frozen=True)
class TraySetup:
    """A measured tray, with a thumbnail of how it looked and the camera's settings if any."""

    tray: Tray
    empty: Image | None = field(default=None, compare=False, repr=False)
    camera: CameraSettings | None = None

    def drift(self, picture: Image, dice: Sequence[Die]) -> Drift | None:
        return None if self.empty is None else find_drift(self.tray, self.empty, picture, dice)

    def scaled(self, factor: float) -> "TraySetup":
        """The same tray in a picture `factor` times as wide."""
        return replace(self, tray=self.tray.scaled(factor, factor))

    def with_outline(self, outline: Outline) -> "TraySetup":
        """Raises `CalibrationError` for an outline that no die could lie in."""
        tray = self.tray
        if outline:
            if not 3 <= len(outline) <= MOST_CORNERS:
                raise CalibrationError(f"An outline needs 3 to {MOST_CORNERS} corners.")
            if not all(0 <= x <= tray.width and 0 <= y <= tray.height for x, y in outline):
                raise CalibrationError("A corner of the outline is outside the picture.")
            if _crosses_itself(outline):
                raise CalibrationError("The outline crosses itself. Untwist its corners.")
            if cv2.contourArea(np.array(outline, np.float32)) < (2 * tray.die_size) ** 2:
                raise CalibrationError("The outline is too small to hold dice. Widen it.")
        return replace(self, tray=replace(tray, outline=outline))


def measure_tray(views: Sequence[View]) -> tuple[TraySetup, tuple[PictureCheck, ...]]:
    """`views` are pictures from one fixed camera, each with the dice that were found in it."""
    views = [view for view in views if view[1]]
    if not views:
        raise CalibrationError(
            "No dice were found. Put a few in the tray, in good light and in focus, and try again."
        )
    (height, width), _ = Counter(picture.shape[:2] for picture, _ in views).most_common(1)[0]
    given, views = views, [same for view in views if (same := _at_size(view, width, height))]
    sizes = [float(np.median([die.size for die in dice])) for _, dice in views]
    die_size = float(np.median([die.size for _, dice in views for die in dice]))
    steady = len(views) == len(given) and bool(
        np.median(np.abs(np.log(np.array(sizes) / die_size))) < np.log(_SIZE_SPREAD) / 2
    )
    outline = propose_outline(views, die_size) if steady else ()
    tray = Tray(width, height, round(die_size, 1), outline, tilt=measure_tilt(views))
    setup = TraySetup(tray, empty_view(views))
    checks = check_pictures(views, Tray(width, height, die_size, outline))
    moved = [setup.drift(*view) in (Drift.MOVED, Drift.RESIZED) for view in views]
    if not steady or (len(views) > 1 and np.mean(moved) >= 0.5):
        words = "The camera moved between pictures. Fix it in place and calibrate again."
        checks += (PictureCheck(Aspect.MOUNT, False, words),)
        setup = TraySetup(replace(setup.tray, outline=(), tilt=None))
    return setup, checks


def _at_size(view: View, width: int, height: int) -> View | None:
    """`None` for a picture of another shape, which the same fixed camera cannot have taken."""
    picture, dice = view
    factor = width / picture.shape[1]
    if not Tray(width, height, 0).has_shape(picture.shape[1], picture.shape[0]):
        return None
    if picture.shape[:2] != (height, width):
        picture = averaged(picture, (width, height))
    return picture, Reading(tuple(dice)).scaled(factor).dice


def _crosses_itself(outline: Outline) -> bool:
    points = [complex(*corner) for corner in outline]
    sides = list(zip(points, points[1:] + points[:1], strict=True))

    def straddles(line: tuple[complex, complex], ends: tuple[complex, complex]) -> bool:
        first, second = (((end - line[0]) * (line[1] - line[0]).conjugate()).imag for end in ends)
        return first * second < -1e-6

    return any(straddles(one, other) and straddles(other, one) for one in sides for other in sides)
