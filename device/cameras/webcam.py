"""A USB webcam, or a laptop's own."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np

from device.cameras.camera import Camera, CameraError, Clock, frame_of
from vision import Frame

_WANTED_SIZE = 1920, 1080
_WARM_UP_READS = 5
_MISSES_ALLOWED = 2
# A read of a stalled webcam itself blocks for seconds, and then one miss is enough.
_STALL_SECONDS = 2.0
# A live sensor's noise changes every frame, so a picture that repeats this long is stuck.
_FROZEN_SECONDS = 20.0
_CHECK = "Check its cable, and that no other program is using it."
# On these a webcam that this program may not use looks just like one that is broken.
_PERMISSIONS = {
    "darwin": "Allow your terminal under System Settings > Privacy & Security > Camera, and start "
    "Skulltray again.",
    "win32": "Let desktop apps use the camera, under Settings > Privacy & security > Camera.",
}
_BACKENDS = {"linux": cv2.CAP_V4L2, "darwin": cv2.CAP_AVFOUNDATION, "win32": cv2.CAP_MSMF}


def _capture(number: int) -> cv2.VideoCapture:
    return cv2.VideoCapture(number, _BACKENDS.get(sys.platform, cv2.CAP_ANY))


def webcams() -> dict[int, str]:
    """The name of each, by the number that opens it."""
    if sys.platform == "linux":
        return _on_usb()
    from cv2_enumerate_cameras import enumerate_cameras

    found = enumerate_cameras(_BACKENDS.get(sys.platform, cv2.CAP_ANY))
    return {camera.index: camera.name for camera in found}


def _on_usb(devices: Path = Path("/sys/class/video4linux")) -> dict[int, str]:
    """A Pi lists a dozen codecs as video devices, and each webcam has a second for its metadata."""
    found = {}
    for device in devices.glob("video[0-9]*"):
        with suppress(OSError):  # Unplugged meanwhile.
            on_usb = any(part.startswith("usb") for part in device.resolve().parts)
            if on_usb and int((device / "index").read_bytes()) == 0:
                name = (device / "name").read_bytes().decode(errors="replace")
                # Such as "HD Webcam: HD Webcam", cut at 31 letters.
                found[int(device.name.removeprefix("video"))] = name.partition(":")[0].strip()
    return dict(sorted(found.items()))


class Webcam(Camera):
    """With no `number`, the first that works: replugging a webcam often changes its number."""

    name = "the webcam"

    def __init__(
        self,
        number: int | None = None,
        capture: Callable[[int], cv2.VideoCapture] = _capture,
        plugged_in: Callable[[], Iterable[int]] = webcams,
        clock: Clock = time,
    ) -> None:
        self._number, self._plugged_in = number, plugged_in
        self._new_capture, self._clock = capture, clock
        self._capture: cv2.VideoCapture | None = None

    def open(self) -> None:
        numbers = list(self._plugged_in()) if self._number is None else [self._number]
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
        permission = _PERMISSIONS.get(sys.platform)
        advice = f"{permission} If it is allowed: {_CHECK.lower()}" if permission else _CHECK
        raise CameraError(f"Webcam {numbers[0]} gives no picture. {advice}")

    def frames(self) -> Iterator[Frame]:
        assert self._capture is not None
        misses, changed, last = 0, self._clock.monotonic(), np.empty(0, np.uint8)
        while misses <= _MISSES_ALLOWED:
            asked = self._clock.monotonic()
            worked, picture = self._capture.read()
            if not worked:
                if self._clock.monotonic() - asked > _STALL_SECONDS:
                    break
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


def named_webcam(name: str, number: int, listed: Callable[[], Mapping[int, str]]) -> Webcam:
    """The webcam of that name and no other. Of two alike, the one that still has that number."""

    def plugged_in() -> list[int]:
        alike = [each for each, called in listed().items() if called == name]
        if not alike:
            raise CameraError(f"The webcam {name} is not plugged in.")
        return [number] if number in alike else alike

    camera = Webcam(capture=_capture, plugged_in=plugged_in)
    camera.name = f"the webcam {name}"
    return camera


def _start(capture: cv2.VideoCapture) -> bool:
    # Uncompressed, USB 2 carries only about five full-size frames a second.
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, _WANTED_SIZE[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _WANTED_SIZE[1])
    capture.set(cv2.CAP_PROP_FPS, 30)
    return any(capture.read()[0] for _ in range(_WARM_UP_READS))
