"""Calibrating the tray on the live camera."""

import threading
from dataclasses import dataclass, replace

from calibration.dice.examples import clear_dice
from calibration.stored import CalibrationError
from calibration.tray.measure import TraySetup, measure_tray
from calibration.tray.outline import Outline
from calibration.tray.picture_checks import PictureCheck
from device.cameras import CameraError
from device.rig.rig import Rig
from models.pixels import Image
from vision import Die
from vision.photos import encode_jpeg

_PAUSED = "The game master is calibrating the tray."
_FOCUSING_SECONDS = 25.0
SHOWN_SIDE = 1000


@dataclass(frozen=True)
class Measurement:
    """A measurement that is not saved yet, with the picture it was made from."""

    setup: TraySetup
    checks: tuple[PictureCheck, ...]
    dice: tuple[Die, ...]
    jpeg: bytes


class TrayCalibration:
    """The camera is paused meanwhile, so that dice laid out to be measured are no throw."""

    def __init__(self, rig: Rig) -> None:
        self._rig, self._watcher = rig, rig.intake.watcher
        self.draft: Measurement | None = None
        self._measuring, self._measured = threading.Lock(), ""

    @property
    def under_way(self) -> bool:
        return self._watcher.paused_by is self

    def begin(self) -> None:
        self.picture()
        self.draft = None
        self._watcher.pause(_PAUSED, owner=self)

    def picture(self) -> Image:
        if self._watcher.status.demo:
            raise CalibrationError("The demo tray needs no calibrating. Stop it to use a camera.")
        picture = self._watcher.picture()
        if picture is None:
            raise CalibrationError(f"The camera gives no picture. {self._watcher.status.words}")
        return picture

    def measure(self, key: str) -> None:
        """Focusing can outlast a phone's patience, so a repeated `key` waits for the first try."""
        with self._measuring:
            if self.draft is None or key != self._measured:
                self.draft, self._measured = self._new_draft(), key

    def _new_draft(self) -> Measurement:
        try:
            settings = self._watcher.find_settings(_FOCUSING_SECONDS)
        except CameraError as error:
            raise CalibrationError(str(error)) from None
        picture = self.picture()
        dice = clear_dice(picture)
        setup, checks = measure_tray([(picture, dice)])
        jpeg = encode_jpeg(picture, SHOWN_SIDE)
        return Measurement(replace(setup, camera=settings), checks, tuple(dice), jpeg)

    def finish(self, outline: Outline) -> None:
        if (draft := self.draft) is None:
            raise CalibrationError("There is no measurement to save. Reload the page.")
        self._rig.keep_tray(draft.setup.with_outline(outline))
        self.end()

    def end(self) -> None:
        self.draft = None
        self._watcher.hold_settings(self._rig.setup.camera if self._rig.setup else None)
        if self.under_way:
            self._watcher.resume()
