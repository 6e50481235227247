"""What every source of frames looks like to the watcher."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Protocol

from calibration.tray.camera_settings import CameraSettings
from models.pixels import Image
from vision import Frame
from vision.resizing import halved

PREVIEW_SIDE = 320
# For video that comes in real time. Each thread beyond the first holds the picture back by one
# frame, and takes some 9 MB at 1080p.
DECODING_THREADS = 2

Undecoded = Callable[[float], Frame | None]
"""A picture that has arrived. Given its time it makes the frame, or `None` if it is damaged."""


class CameraError(Exception):
    """A camera gives no pictures. The message says what to check."""


class CutOffError(CameraError):
    """The view was cut off, perhaps with dice still to land, so an open throw is no throw."""


class Clock(Protocol):
    """The part of the `time` module that cameras use."""

    def monotonic(self) -> float: ...

    def sleep(self, seconds: float, /) -> None: ...


class Camera(ABC):
    """Making one touches no hardware. One thread opens, reads and closes it, again and again."""

    name: str
    demo = False
    settings: CameraSettings | None = None
    """Put back each time the camera opens."""
    longest_retry = 8.0
    """The most seconds between tries at opening it."""
    notice = ""
    """Something that the table should be told while frames are coming."""

    @abstractmethod
    def open(self) -> None:
        """Raises `CameraError`, and then holds nothing."""

    @abstractmethod
    def frames(self) -> Iterator[Frame]:
        """One session of unbroken frames, as they happen. Raises `CameraError` if they stop.

        It ends where the picture jumps, as when a video loops, and may then be asked for again.
        """

    def close(self) -> None:  # noqa: B027 - most cameras hold nothing between sessions
        """Free the hardware."""

    def find_settings(self) -> CameraSettings | None:
        """Focus and expose for the present view and stay so, if this kind of camera can."""
        return None


class Pace:
    """Plays frames that could come faster at the speed they were meant for."""

    def __init__(self, clock: Clock = time) -> None:
        self._clock = clock
        self._start = clock.monotonic()

    def wait_until(self, seconds: float) -> None:
        late = self._clock.monotonic() - self._start - seconds
        if late < 0:
            self._clock.sleep(-late)
        else:
            # After a slow reading carry on from here, rather than rush to catch up.
            self._start += late


def frame_of(seconds: float, picture: Image) -> Frame:
    return Frame(seconds, halved(picture, PREVIEW_SIDE), lambda: picture, lasting=True)
