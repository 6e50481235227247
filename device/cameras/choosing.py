"""From the words of `--camera` to a camera."""

import re
import sys
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

from calibration.tray.camera_settings import CameraSettings
from device.cameras.address import parse_address
from device.cameras.camera import Camera, CameraError
from device.cameras.network import NetworkCamera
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


def choose_camera(spec: str, demo: Camera) -> Camera:
    """Opens no hardware. Raises `CameraError` for unknown words, a bad address or a bad video."""
    word = spec.strip().lower()
    if word == "auto":
        return FirstCamera([PiCamera(), Webcam()] if _is_a_pi() else [Webcam()])
    if word == "none":
        return FirstCamera([])
    if word == "pi":
        return PiCamera()
    if word == "demo":
        return demo
    if usb := re.fullmatch(r"usb(?::([0-9]{1,3}))?", word):
        return Webcam(int(usb[1]) if usb[1] else None)
    if "://" in word:
        return NetworkCamera(parse_address(spec))
    # It may be an address with a slip in it, and hold a password.
    flag = "--camera" if re.search("[@=]", spec) else f"--camera {spec}"
    try:
        if Path(spec).is_file():
            return VideoCamera(video_frames(Path(spec)).path)
    except OSError as error:
        raise CameraError(f"{flag} cannot be opened: {error.strerror}.") from None
    raise CameraError(
        f"{flag} is not a camera or a file; use auto, pi, usb, usb:N, demo, none, a video's name "
        "or an address that begins http:// or rtsp://."
    )


def _is_a_pi() -> bool:
    """On any other computer, advice about ribbon cables would only mislead."""
    try:
        if b"Raspberry Pi" in Path("/proc/device-tree/model").read_bytes():
            return True
    except OSError:
        pass
    return "picamera2" in sys.modules or find_spec("picamera2") is not None
