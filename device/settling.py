"""The settler that a camera's frames go to, from its first frame until it is let go."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Protocol, runtime_checkable

from vision import Frame, SeenThrow, Settler

_log = logging.getLogger(__name__)
# Long enough for the settler to know that it missed something.
_SHORTEST_GAP = 0.5


class Settling(Protocol):
    def feed(self, frame: Frame) -> SeenThrow | None: ...


@runtime_checkable
class Tracking(Settling, Protocol):
    """What `vision.LiveSettler` adds. A program's own settler need only have `feed`."""

    def finish(self) -> SeenThrow | None: ...

    def close(self) -> None: ...

    def expect(self, dice: int) -> None: ...

    def count_tray(self) -> None: ...

    def recording(self) -> bytes: ...


class CurrentSettler:
    """Made when first fed. After a fault `failed` is set until a throw gets through.

    `count_tray` and `recording` are for any thread, and the rest for the camera's.
    """

    def __init__(self, new_settler: Callable[[], Settling]) -> None:
        self.new_settler = new_settler
        self.failed = False
        self._settler: Settling | None = None
        self._tracking: Tracking | None = None
        self._recorded: Tracking | None = None
        self._time = self._offset = 0.0
        self._gap: float | None = None

    @property
    def can_go_on(self) -> bool:
        """A program's own settler may not expect a gap in its frames."""
        return isinstance(self._settler, Settler)

    @property
    def busy(self) -> bool:
        return isinstance(self._settler, Settler) and self._settler.busy

    def go_on_after(self, seconds: float) -> None:
        """The next frames follow the last after a gap, wherever their own times begin."""
        self._gap = max(seconds, _SHORTEST_GAP)

    def feed(self, frame: Frame, expected: int, on_throw: Callable[[SeenThrow], None]) -> None:
        if self._gap is not None:
            self._offset, self._gap = self._time + self._gap - frame.time, None
        if self._offset:
            frame = replace(frame, time=frame.time + self._offset)
        self._time = frame.time

        def throws() -> Iterable[SeenThrow]:
            if self._settler is None:
                settler = self._settler = self.new_settler()
                self._recorded = self._tracking = settler if isinstance(settler, Tracking) else None
            if self._tracking:
                self._tracking.expect(expected)
            return filter(None, [self._settler.feed(frame)])

        self._hand_over(throws, on_throw)

    def finish(self, on_throw: Callable[[SeenThrow], None]) -> None:
        """The frames have ended, but a slow reader may still have throws to give."""
        if tracking := self._tracking:
            self._hand_over(lambda: iter(tracking.finish, None), on_throw)

    def drop(self) -> None:
        """Its recording stays to hand until there is another."""
        if self._tracking:
            self._tracking.close()
        self._settler = self._tracking = self._gap = None
        self._offset = 0.0

    def count_tray(self) -> bool:
        """Whether there was a settler to ask."""
        if tracking := self._tracking:
            tracking.count_tray()
        return tracking is not None

    def recording(self) -> bytes | None:
        recorded = self._recorded
        return recorded.recording() if recorded else None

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
