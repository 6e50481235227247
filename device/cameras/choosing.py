"""The kinds of camera, and the words of `--camera` that name each."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from calibration.tray.camera_settings import CameraSettings
from device.cameras.address import parse_address
from device.cameras.camera import Camera, CameraError
from device.cameras.demo import DemoCamera
from device.cameras.network import NetworkCamera
from device.cameras.phone import PhoneCamera
from device.cameras.pi import PiCamera
from device.cameras.video import VideoCamera, video_frames
from device.cameras.webcam import Webcam
from vision import Frame


class FirstCamera(Camera):
    """The first of `choices` that opens. With no choices, it is no camera."""

    def __init__(self, choices: Sequence[Camera]) -> None:
        self.name = "the camera"
        self._choices = choices
        self._chosen: Camera | None = None

    def open(self) -> None:
        if not self._choices:
            raise CameraError("Skulltray was started with no camera.")
        reasons = []
        # Once one has worked, wait for it: a laptop's own camera is no stand-in for the tray's.
        for camera in [self._chosen] if self._chosen else self._choices:
            camera.settings = self.settings
            try:
                camera.open()
            except CameraError as error:
                reasons.append(str(error))
            else:
                self._chosen, self.name = camera, camera.name
                return
        raise CameraError(" ".join(reasons))

    def frames(self) -> Iterator[Frame]:
        assert self._chosen is not None
        return self._chosen.frames()

    def close(self) -> None:
        if self._chosen is not None:
            self._chosen.close()

    def find_settings(self) -> CameraSettings | None:
        return self._chosen.find_settings() if self._chosen else None


@dataclass(frozen=True)
class Kind:
    """`pattern` matches the words that name it. `make` is given them."""

    usage: str
    pattern: str
    make: Callable[[str], Camera]


def _automatic(_spec: str) -> Camera:
    return FirstCamera([PiCamera(), Webcam()] if is_a_pi() else [Webcam()])


def _webcam(spec: str) -> Camera:
    number = spec.partition(":")[2]
    return Webcam(int(number) if number else None)


def _stream(spec: str) -> Camera:
    return NetworkCamera(parse_address(spec))


def _video(spec: str) -> Camera:
    # It may be an address with a slip in it, and hold a password.
    like_an_address = re.search("[@=]", spec)
    flag = "--camera" if like_an_address else f"--camera {spec}"
    try:
        if Path(spec).is_file():
            return VideoCamera(video_frames(Path(spec)).path)
    except OSError as error:
        raise CameraError(f"{flag} cannot be opened: {error.strerror}.") from None
    remedy = "an address begins http:// or rtsp://" if like_an_address else f"use {usage()}"
    raise CameraError(f"{flag} is not a camera or a file; {remedy}.")


KINDS = {
    "auto": Kind("auto", "auto", _automatic),
    "pi": Kind("pi", "pi", lambda _: PiCamera()),
    "usb": Kind("usb, usb:N", "usb(:[0-9]{1,3})?", _webcam),
    "phone": Kind("phone", "phone", lambda _: PhoneCamera()),
    "demo": Kind("demo", "demo", lambda _: DemoCamera()),
    "none": Kind("none", "none", lambda _: FirstCamera([])),
    "mjpeg": Kind("an MJPEG stream (http://...)", "https?://.*", _stream),
    # It takes every other scheme too, for `parse_address` to refuse.
    "rtsp": Kind("an RTSP stream (rtsp://...)", ".*://.*", _stream),
    "video": Kind("a video's name", ".*", _video),
}
"""Tried in order. tests/device/cameras/test_contract.py needs a rig for each."""


def usage() -> str:
    *most, last = (kind.usage for kind in KINDS.values())
    return f"{', '.join(most)} or {last}"


def kind_of(spec: str) -> str:
    word = spec.strip().lower()
    return next(name for name, kind in KINDS.items() if re.fullmatch(kind.pattern, word, re.DOTALL))


def choose_camera(spec: str) -> Camera:
    """Opens no hardware. Raises `CameraError` for unknown words, a bad address or a bad video."""
    return KINDS[kind_of(spec)].make(spec)


def is_a_pi() -> bool:
    """On any other computer, advice about ribbon cables would only mislead."""
    with suppress(OSError):
        if b"Raspberry Pi" in Path("/proc/device-tree/model").read_bytes():
            return True
    return "picamera2" in sys.modules or find_spec("picamera2") is not None
