"""A USB webcam, or a laptop's own."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np

from device.cameras.camera import Camera, CameraError, Clock, frame_of
from vision import Frame

_WANTED_SIZE = 1920, 1080
_WARM_UP_READS = 5
_MISSES_ALLOWED = 2
# A live sensor's noise changes every frame, so a picture that repeats this long is stuck.
_FROZEN_SECONDS = 20.0
_CHECK = "Check its cable, and that no other program is using it."


def _capture(number: int) -> cv2.VideoCapture:
    return cv2.VideoCapture(number, cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY)


def _plugged_in(devices: Path = Path("/sys/class/video4linux")) -> list[int]:
    """A Pi lists a dozen codecs and image processors as video devices; webcams are on USB."""
    if sys.platform != "linux":
        return [0]
    return sorted(
        int(device.name.removeprefix("video"))
        for device in devices.glob("video[0-9]*")
        if any(part.startswith("usb") for part in device.resolve().parts)
    )


class Webcam(Camera):
    """With no `number`, the first that works: replugging a webcam often changes its number."""

    name = "the webcam"

    def __init__(
        self,
        number: int | None = None,
        capture: Callable[[int], cv2.VideoCapture] = _capture,
        plugged_in: Callable[[], list[int]] = _plugged_in,
        clock: Clock = time,
    ) -> None:
        self._number, self._plugged_in = number, plugged_in
        self._new_capture, self._clock = capture, clock
        self._capture: cv2.VideoCapture | None = None

    def open(self) -> None:
        numbers = self._plugged_in() if self._number is None else [self._number]
        if not numbers:
            raise CameraError("No webcam is plugged in.")
        for number in numbers:
            capture = self._new_capture(number)
            if capture.isOpened() and _start(capture):
                self._capture = capture
                return
            capture.release()
        node = Path(f"/dev/video{numbers[0]}")
        if node.exists() and not os.access(node, os.R_OK | os.W_OK):
            raise CameraError(
                "This user may not use the webcam. Run 'sudo usermod -aG video $USER' and log in "
                "again."
            )
        raise CameraError(f"Webcam {numbers[0]} gives no picture. {_CHECK}")

    def frames(self) -> Iterator[Frame]:
        assert self._capture is not None
        misses, changed, last = 0, self._clock.monotonic(), np.empty(0, np.uint8)
        while misses <= _MISSES_ALLOWED:
            worked, picture = self._capture.read()
            if not worked:
                misses += 1
                continue
            misses, frame = 0, frame_of(self._clock.monotonic(), picture)
            if not np.array_equal(frame.preview, last):
                changed, last = frame.time, frame.preview
            elif frame.time - changed > _FROZEN_SECONDS:
                raise CameraError("The webcam's picture has frozen. Uncover it, or replug it.")
            yield frame
        raise CameraError(f"The webcam has stopped sending pictures. {_CHECK}")

    def close(self) -> None:
        if self._capture is not None:
            self._capture.release()
            self._capture = None


def _start(capture: cv2.VideoCapture) -> bool:
    # Uncompressed, USB 2 carries only about five full-size frames a second.
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, _WANTED_SIZE[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _WANTED_SIZE[1])
    capture.set(cv2.CAP_PROP_FPS, 30)
    return any(capture.read()[0] for _ in range(_WARM_UP_READS))
