"""Finding and fixing a Pi camera's focus, exposure and white balance.

Left automatic, they shift whenever a hand enters the picture, just as the dice come to rest.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from calibration.stored import CalibrationError
from calibration.tray.camera_settings import CameraSettings
from models.pixels import Image

Look = Callable[[], tuple[Image, dict[str, Any]]]
"""Takes the next frame, and gives its preview and its metadata."""

_MANUAL_FOCUS, _CONTINUOUS_FOCUS = 0, 2
_FOCUS_SECONDS = 8.0
_FOCUS_IN_WINDOWS = 1
_SETTLING_FRAMES = 30
# White balance goes a twentieth of its way at each frame, so a small step leaves far to go.
_MOST_SETTLING_FRAMES = 150
_SETTLED_FRAMES, _SETTLED_CHANGE = 15, 0.003
_FLICKER_FRAMES = 9
# Lamps pulse at twice the mains frequency: 60 Hz, then 50 Hz.
_FLICKER_MICROSECONDS = 8333, 10000


def focus_continuously(camera: Any) -> None:
    """Until it is calibrated. A Camera Module 3 otherwise stays focused at a metre."""
    if "AfMode" in camera.camera_controls:
        camera.set_controls({"AfMode": _CONTINUOUS_FOCUS} | _whole_view(camera))


def _whole_view(camera: Any) -> dict[str, object]:
    """Autofocus otherwise looks only at the middle, which may be bare felt."""
    if not {"AfMetering", "AfWindows", "ScalerCrop"} <= camera.camera_controls.keys():
        return {}
    # A window is in pixels of the largest crop.
    *_, width, height = camera.camera_controls["ScalerCrop"][1]
    window = width // 10, height // 10, width * 8 // 10, height * 8 // 10
    return {"AfMetering": _FOCUS_IN_WINDOWS, "AfWindows": [window]}


def apply(camera: Any, settings: CameraSettings) -> None:
    wanted: dict[str, object] = {
        "ExposureTime": settings.exposure_microseconds,
        "AnalogueGain": settings.gain,
    }
    if settings.colour_gains:
        wanted["ColourGains"] = settings.colour_gains
    if settings.lens_position is not None:
        wanted |= {"AfMode": _MANUAL_FOCUS, "LensPosition": settings.lens_position}
    # The settings may come from another kind of camera, and a control it lacks is an error.
    camera.set_controls({k: v for k, v in wanted.items() if k in camera.camera_controls})


def find(camera: Any, look: Look) -> CameraSettings | None:
    """Let the automatic controls settle on the present view, then fix them there, if it has any."""
    if "ExposureTime" not in camera.camera_controls:
        return None
    automatic = {"ExposureTime": 0, "AnalogueGain": 0, "ColourGains": (0, 0)}
    camera.set_controls({k: v for k, v in automatic.items() if k in camera.camera_controls})
    if "AfMode" in camera.camera_controls:
        camera.set_controls(_whole_view(camera))
        if not camera.autofocus_cycle(wait=_FOCUS_SECONDS):
            focus_continuously(camera)
            raise CalibrationError(
                "The camera could not focus. Spread more dice about, add light, keep the lens "
                "10 cm or more above them, and measure again."
            )
    metadata = _settled(look)
    found = CameraSettings(
        exposure_microseconds=metadata["ExposureTime"],
        gain=metadata["AnalogueGain"],
        colour_gains=metadata.get("ColourGains"),
        lens_position=metadata.get("LensPosition"),
    )
    choices = [_in_whole_periods(found, period) for period in _FLICKER_MICROSECONDS]
    flicker = [_flicker(camera, look, choice) for choice in choices]
    # At 30 frames a second, 60 Hz bands stand still and go unseen, so 50 Hz must clearly win.
    best = choices[1] if flicker[1] < 0.5 * flicker[0] else choices[0]
    _apply_and_wait(camera, look, best)
    return best


def _settled(look: Look) -> dict[str, Any]:
    """The metadata once the colour has stopped changing, or has had long enough to."""
    gains = []
    for number in range(1, _MOST_SETTLING_FRAMES + 1):
        metadata = look()[1]
        gains.append(metadata.get("ColourGains", (1, 1)))
        change = np.ptp(np.log(gains[-_SETTLED_FRAMES:]), axis=0).max()
        if number >= _SETTLING_FRAMES and change < _SETTLED_CHANGE:
            break
    return metadata


def _in_whole_periods(settings: CameraSettings, period: int) -> CameraSettings:
    """As bright, but with an exposure that takes in whole pulses of the lamp, if gain allows."""
    light = settings.exposure_microseconds * settings.gain
    exposure = max(1, settings.exposure_microseconds // period) * period
    if light < exposure:
        return settings
    return settings.model_copy(update={"exposure_microseconds": exposure, "gain": light / exposure})


def _flicker(camera: Any, look: Look, settings: CameraSettings) -> float:
    """How much each row's brightness varies from frame to frame."""
    _apply_and_wait(camera, look, settings)
    rows = [look()[0].mean(axis=1) for _ in range(_FLICKER_FRAMES)]
    return float(np.median(np.std(rows, axis=0)))


def _apply_and_wait(camera: Any, look: Look, settings: CameraSettings) -> None:
    """Controls travel with later requests, so the next few frames are still the old ones."""
    apply(camera, settings)
    for _ in range(_SETTLING_FRAMES):
        if math.isclose(look()[1]["ExposureTime"], settings.exposure_microseconds, rel_tol=0.02):
            return
