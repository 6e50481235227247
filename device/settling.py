"""The settler that a camera's frames go to, from its first frame until it is let go."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import replace

from vision import Frame, SeenThrow, Settler
from vision.tray import TrayError
from vision.video.recording.recorder import Recorder

_log = logging.getLogger(__name__)
# Long enough for the settler to know that it missed something.
_SHORTEST_GAP = 0.5
NewSettler = Callable[[bool, Recorder], Settler]
"""Is told whether the frames are the demo's."""


class CurrentSettler:
    """Made when first fed. After a fault `failed` is set until a throw gets through.

    `refusal` says why frames are not being looked at. `count_tray` and the `recorder`, which
    outlasts each settler, are for any thread, and the rest for the camera's.
    """

    def __init__(self, new_settler: NewSettler) -> None:
        self._new_settler = new_settler
        self.failed, self.refusal = False, ""
        self.recorder = Recorder()
        self._settler: Settler | None = None
        self._time = self._offset = 0.0
        self._gap: float | None = None

    @property
    def busy(self) -> bool:
        return self._settler is not None and self._settler.busy

    def go_on_after(self, seconds: float) -> None:
        """The next frames follow the last after a gap, wherever their own times begin."""
        self._gap = max(seconds, _SHORTEST_GAP)

    def feed(
        self, frame: Frame, demo: bool, expected: int, on_throw: Callable[[SeenThrow], None]
    ) -> None:
        if self._gap is not None:
            self._offset, self._gap = self._time + self._gap - frame.time, None
        if self._offset:
            frame = replace(frame, time=frame.time + self._offset)
        self._time = frame.time

        def throws() -> Iterable[SeenThrow]:
            if self._settler is None:
                self._settler = self._new_settler(demo, self.recorder)
            self._settler.expect(expected)
            try:
                seen, self.refusal = self._settler.feed(frame), ""
            except TrayError as error:
                seen, self.refusal = None, f"No dice are being read. {error}"
            return [seen] if seen else []

        self._hand_over(throws, on_throw)

    def finish(self, on_throw: Callable[[SeenThrow], None]) -> None:
        """The frames have ended, but a slow reader may still have throws to give."""
        if settler := self._settler:
            self._hand_over(lambda: iter(settler.finish, None), on_throw)

    def drop(self) -> None:
        if self._settler:
            self._settler.close()
        self._settler = self._gap = None
        self._offset, self.refusal = 0.0, ""

    def count_tray(self) -> bool:
        """Whether there was a settler to ask."""
        if settler := None if self.refusal else self._settler:
            settler.count_tray()
        return settler is not None

    def _hand_over(
        self, throws: Callable[[], Iterable[SeenThrow]], on_throw: Callable[[SeenThrow], None]
    ) -> None:
        try:
            for seen in throws():
                on_throw(seen)
                self.failed = False
        except Exception:
            if not self.failed:
                _log.exception("A throw could not be read")
            self.failed = True
            self.drop()
