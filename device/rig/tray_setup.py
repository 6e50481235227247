"""Calibrating the tray on the live camera."""

import threading
from dataclasses import dataclass, replace

from calibration.dice.examples import clear_dice
from calibration.stored import CalibrationError
from calibration.tray.measure import TraySetup, measure_tray
from calibration.tray.outline import Outline
from calibration.tray.picture_checks import PictureCheck
from device.rig.rig import Rig
from models.pixels import Image
from vision import Die, Tray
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
        self._rig, self._watcher = rig, rig.watcher
        self.draft: Measurement | None = None
        # The tray whose outline was last dragged or saved. Measuring does not replace that.
        self._drawn: Tray | None = None
        self._measuring, self._measured = threading.Lock(), ""

    @property
    def under_way(self) -> bool:
        return self._watcher.paused_by is self

    def begin(self) -> None:
        self.picture()
        if not self.under_way:
            self._drawn = self._rig.setup.tray if self._rig.setup else None
        self.draft = None
        self._watcher.pause(_PAUSED, owner=self)

    def picture(self) -> Image:
        if self._watcher.status.demo:
            raise CalibrationError("The demo tray needs no calibrating. Stop it to use a camera.")
        return self._watcher.picture()

    def measure(self, key: str) -> None:
        """Focusing can outlast a phone's patience, so a repeated `key` waits for the first try."""
        with self._measuring:
            if self.draft is None or key != self._measured:
                self.draft, self._measured = self._new_draft(), key

    def _new_draft(self) -> Measurement:
        settings = self._watcher.find_settings(_FOCUSING_SECONDS)
        picture = self.picture()
        dice = clear_dice(picture)
        setup, checks = measure_tray([(picture, dice)])
        jpeg = encode_jpeg(picture, SHOWN_SIDE)
        return Measurement(replace(setup, camera=settings), checks, tuple(dice), jpeg)

    @property
    def kept_outline(self) -> Outline:
        """In pixels of the draft. There is none if the picture is now of another shape."""
        drawn, draft = self._drawn, self.draft
        if not drawn or not draft:
            return ()
        now = draft.setup.tray
        if not drawn.has_shape(now.width, now.height):
            return ()
        corners = drawn.scaled(now.width / drawn.width, now.height / drawn.height).outline
        return tuple((min(x, now.width), min(y, now.height)) for x, y in corners)

    def draw(self, outline: Outline) -> None:
        """Keep an outline that is being dragged, or with none go back to the one that was found."""
        tray = self._open().setup.tray
        if not all(0 <= x <= tray.width and 0 <= y <= tray.height for x, y in outline):
            raise CalibrationError("A corner of the outline is outside the picture.")
        self._drawn = replace(tray, outline=outline if len(outline) > 2 else ())

    def _open(self) -> Measurement:
        if (draft := self.draft) is None:
            raise CalibrationError("There is no measurement to save. Reload the page.")
        return draft

    def finish(self, outline: Outline) -> None:
        self._rig.keep_tray(self._open().setup.with_outline(outline))
        self.end()

    def end(self) -> None:
        self.draft = None
        self._watcher.hold_settings(self._rig.setup.camera if self._rig.setup else None)
        if self.under_way:
            self._watcher.resume()
