"""Checks now and then that the camera still sees what it was calibrated on."""

from collections import deque

from calibration.tray.drift import Drift, resized
from calibration.tray.measure import TraySetup
from vision import Frame, SeenThrow

_SECONDS_BETWEEN_LOOKS = 5.0
# Someone leaning over the tray is not a change of light.
_LOOKS_TO_BE_SURE = 3
_DICE_TO_BE_SURE = 9
_SECONDS_BETWEEN_FIRST_LOOKS = 0.5


class DriftMonitor:
    """Called with each frame, it gives what to tell the table, which is usually nothing."""

    def __init__(self, setup: TraySetup) -> None:
        self._setup = setup
        self._looked: float | None = None
        self._found: Drift | None = None
        self._running = self._looks = 0
        self._sizes: deque[float] = deque(maxlen=_DICE_TO_BE_SURE)
        self._resized = False

    def note_throw(self, seen: SeenThrow) -> None:
        """Sizes are taken from throws, since finding dice at each look would hold up the camera."""
        self._sizes.extend(die.size / seen.picture.shape[1] for die in seen.reading.dice)
        enough = len(self._sizes) == _DICE_TO_BE_SURE
        self._resized = enough and resized(self._setup.tray, list(self._sizes))

    def look_soon(self) -> None:
        """The frames have begun anew, perhaps from another camera or another place."""
        self._looked, self._found = None, None
        self._running = self._looks = 0

    def __call__(self, frame: Frame) -> str:
        first = self._looks < _LOOKS_TO_BE_SURE
        between = _SECONDS_BETWEEN_FIRST_LOOKS if first else _SECONDS_BETWEEN_LOOKS
        if self._looked is None or frame.time < self._looked:
            self._looked = frame.time
        elif frame.time - self._looked >= between:
            self._looked, self._looks = frame.time, self._looks + 1
            self._found = self._setup.drift(frame.picture(), ())
            self._running = self._running + 1 if self._found else 0
        if self._found and self._running >= _LOOKS_TO_BE_SURE:
            return self._found.value
        return Drift.RESIZED.value if self._resized else ""
