"""The Raspberry Pi's ribbon camera, through picamera2."""

import atexit
import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

import cv2

from calibration.stored import CalibrationError
from calibration.tray.camera_settings import CameraSettings
from device.cameras import pi_settings
from device.cameras.camera import Camera, CameraError
from models.pixels import Image
from vision import Frame

_log = logging.getLogger(__name__)

# Each sensor's binned mode that sees the whole view. Left to choose, libcamera may take a cropped
# one, and asking the camera for its modes exhausts a Zero 2 W's buffer memory.
_FULL_VIEW = {
    "imx219": (1640, 1232),
    "imx708": (2304, 1296),
    "imx477": (2028, 1520),
    "ov5647": (1296, 972),
}
_LARGEST_WIDTH = 2400
_PREVIEW_WIDTH = 640
_FRAME_RATE = 30
_WAIT_SECONDS = 2.0
_RESEAT = "Switch the Pi off, reseat the ribbon cable at both ends, and switch it on."


def _import_picamera2() -> Any:
    try:
        from picamera2 import Picamera2
    except ImportError:
        raise CameraError(
            "The Pi camera's library is not installed. On a Pi, run 'sudo apt install "
            "python3-picamera2' and make the virtual environment with --system-site-packages."
        ) from None
    except ValueError:
        raise CameraError(
            "The Pi camera's library clashes with a NumPy that pip installed. Run 'pip uninstall "
            "numpy' in the virtual environment, so that the system's is used."
        ) from None
    return _tidied(Picamera2)


@cache
def _tidied(picamera2: Any) -> Any:
    class Tidied(picamera2):  # type: ignore[misc]
        def __init__(self, number: int) -> None:
            try:
                super().__init__(number)
            except RuntimeError:
                # Each try at a busy camera would leave a pipe open, until no file could be opened.
                if hasattr(self, "notifymeread") and not self.notifymeread.closed:
                    self.notifymeread.close()
                    os.close(self.notifyme_w)
                raise
            # At exit it would close the camera from another thread, which hangs once frames stop.
            atexit.unregister(self.close)

    return Tidied


class PiCamera(Camera):
    """Motion is watched on the small stream; the large one is copied only when asked for."""

    name = "the Pi camera"

    def __init__(self, library: Callable[[], Any] = _import_picamera2) -> None:
        self._library = library
        self._camera: Any = None
        self._request: Any = None

    def open(self) -> None:
        picamera2 = self._library()
        try:
            # libcamera lists webcams too, and they have no second stream.
            listed = picamera2.global_camera_info()
            ribbons = [place for place, each in enumerate(listed) if "/usb" not in each["Id"]]
            # picamera2 numbers cameras by their place in its list, and not by their "Num".
            self._camera = picamera2(ribbons[0])
            self._configure(listed[ribbons[0]]["Model"])
            if self.settings:
                pi_settings.apply(self._camera, self.settings)
            self._camera.start()
            if not self.settings:
                pi_settings.focus_continuously(self._camera)
        except (IndexError, RuntimeError, OSError) as error:
            self.close()
            raise CameraError(_explain(error)) from error

    def frames(self) -> Iterator[Frame]:
        while True:
            preview, metadata = self._look()
            picture: Callable[[], Image] = cache(partial(self._request.make_array, "main"))
            yield Frame(metadata["SensorTimestamp"] / 1e9, preview, picture)

    def find_settings(self) -> CameraSettings | None:
        with _losing_the_camera():
            self._release()
            try:
                return pi_settings.find(self._camera, self._look)
            except CalibrationError:
                if self.settings:
                    pi_settings.apply(self._camera, self.settings)
                raise

    def close(self) -> None:
        if self._camera is None:
            return
        # After a time-out `stop` hangs unless waiting jobs are cancelled, and only `close` frees
        # the camera, so each step is tried whatever became of the last.
        camera = self._camera
        for step in (self._release, camera.cancel_all_and_flush, camera.stop, camera.close):
            try:
                step()
            except (RuntimeError, OSError) as error:
                _log.warning("Closing the Pi camera: %s", error)
        self._camera = None

    def _configure(self, model: str) -> None:
        width, height = _FULL_VIEW.get(model.split("_")[0]) or self._halved_sensor()
        asked = self._camera.create_video_configuration(
            # picamera2's names are reversed: this one gives blue, green, red.
            main={"size": (width, height), "format": "RGB888"},
            lores={
                "size": (_PREVIEW_WIDTH, 2 * round(_PREVIEW_WIDTH * height / width / 2)),
                "format": "YUV420",
            },
            sensor={"output_size": (width, height), "bit_depth": 10},
            buffer_count=4,
            queue=False,
            controls={"FrameRate": _FRAME_RATE},
        )
        self._camera.configure(asked)
        given = self._camera.camera_configuration()
        for stream, wanted in ("main", "RGB888"), ("lores", "YUV420"):
            if given[stream]["format"] != wanted:
                raise RuntimeError(f"it gives {given[stream]['format']} and not {wanted}")

    def _halved_sensor(self) -> tuple[int, int]:
        width, height = self._camera.camera_properties["PixelArraySize"]
        while width > _LARGEST_WIDTH:
            width, height = width // 4 * 2, height // 4 * 2
        return width, height

    def _look(self) -> tuple[Image, dict[str, Any]]:
        """Give back the last frame's buffers, and take the next frame's preview and metadata."""
        with _losing_the_camera():
            self._release()
            # With no `wait`, a dropped cable blocks this call for ever.
            self._request = self._camera.capture_request(wait=_WAIT_SECONDS)
        width, height = self._camera.camera_configuration()["lores"]["size"]
        # In grey, a hand or a die can match the tray. Every plane keeps its rows' padding.
        padded = cv2.cvtColor(self._request.make_array("lores"), cv2.COLOR_YUV2BGR_I420)
        return padded[:height, :width], self._request.get_metadata()

    def _release(self) -> None:
        request, self._request = self._request, None
        if request is not None:
            request.release()


@contextmanager
def _losing_the_camera() -> Iterator[None]:
    try:
        yield
    except (RuntimeError, OSError) as error:
        raise CameraError(f"The Pi camera has stopped sending pictures. {_RESEAT}") from error


def _explain(error: Exception) -> str:
    causes = f"{error} {error.__cause__}".lower()
    if isinstance(error, IndexError) or "no camera" in causes:
        return f"No Pi camera was found. {_RESEAT}"
    if "busy" in causes:
        return "Another program is using the Pi camera. Close it, or the other copy of Skulltray."
    if getattr(error, "errno", None) == 12 or "memory" in causes:
        return "The Pi has no memory left for the camera. Close other programs, or restart it."
    return f"The Pi camera would not start ({error}). Close other programs, or restart the Pi."
