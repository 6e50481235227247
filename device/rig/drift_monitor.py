"""Checks now and then that the camera still sees what it was calibrated on."""

from calibration.tray.drift import Drift
from calibration.tray.measure import TraySetup
from vision import Frame

_SECONDS_BETWEEN_LOOKS = 5.0
# Someone leaning over the tray is not a change of light.
_LOOKS_TO_BE_SURE = 3


class DriftMonitor:
    """Called with each frame, it gives what to tell the table, which is usually nothing."""

    def __init__(self, setup: TraySetup) -> None:
        self._setup = setup
        self._looked: float | None = None
        self._found: Drift | None = None
        self._running = 0

    def __call__(self, frame: Frame) -> str:
        if self._looked is None or frame.time < self._looked:
            self._looked = frame.time
        elif frame.time - self._looked >= _SECONDS_BETWEEN_LOOKS:
            self._looked = frame.time
            self._found = self._setup.drift(frame.picture(), ())
            self._running = self._running + 1 if self._found else 0
        return self._found.value if self._found and self._running >= _LOOKS_TO_BE_SURE else ""
