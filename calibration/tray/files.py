"""The tray file."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field

from calibration import stored
from calibration.stored import CalibrationError
from calibration.tray.camera_settings import CameraSettings
from calibration.tray.measure import TraySetup
from vision import Tray
from vision.detect.tilt import Tilt

_Side = Annotated[int, Field(ge=16, le=30_000)]


class _Slant(BaseModel):
    """As `Tilt`, whose lean is `x` and `y`."""

    x: float = Field(ge=-2, le=2)
    y: float = Field(ge=-2, le=2)
    spread: float = Field(ge=0, le=2)


class _TrayFile(BaseModel, allow_inf_nan=False):
    width: _Side
    height: _Side
    die_size: float = Field(ge=4, le=10_000)
    outline: tuple[tuple[float, float], ...] = ()
    slant: _Slant | None = None
    camera: CameraSettings | None = None
    empty: Annotated[Any, BeforeValidator(stored.picture_from_text)] = None


def read_tray(path: Path) -> TraySetup:
    file = stored.parse(stored.read_stored(path), str(path), "tray", _TrayFile, "calibrate")
    tilt = Tilt(complex(file.slant.x, file.slant.y), file.slant.spread) if file.slant else None
    tray = Tray(file.width, file.height, file.die_size, tilt=tilt)
    setup = TraySetup(tray, file.empty, file.camera)
    try:
        return setup.with_outline(file.outline)
    except CalibrationError as error:
        raise CalibrationError(f"{path}: {error}") from None


def tray_as_json(tray: Tray) -> dict[str, Any]:
    content = {name: getattr(tray, name) for name in ("width", "height", "die_size", "outline")}
    if tilt := tray.tilt:
        x, y = round(tilt.lean.real, 3), round(tilt.lean.imag, 3)
        content["slant"] = {"x": x, "y": y, "spread": tilt.spread}
    return content


def tray_to_bytes(setup: TraySetup) -> bytes:
    content = tray_as_json(setup.tray)
    if setup.camera:
        content["camera"] = setup.camera.model_dump(exclude_none=True)
    if setup.empty is not None:
        content["empty"] = stored.picture_to_text(setup.empty)
    return stored.dump("tray", content)
