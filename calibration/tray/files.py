"""The tray file."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field

from calibration import stored
from calibration.stored import CalibrationError
from calibration.tray.camera_settings import CameraSettings
from calibration.tray.measure import TraySetup
from vision import Tray

_Side = Annotated[int, Field(ge=16, le=30_000)]


class _TrayFile(BaseModel, allow_inf_nan=False):
    width: _Side
    height: _Side
    die_size: float = Field(ge=4, le=10_000)
    outline: tuple[tuple[float, float], ...] = ()
    camera: CameraSettings | None = None
    empty: Annotated[Any, BeforeValidator(stored.picture_from_text)] = None


def read_tray(path: Path) -> TraySetup:
    file = stored.parse(stored.read_stored(path), str(path), "tray", _TrayFile, "calibrate")
    setup = TraySetup(Tray(file.width, file.height, file.die_size), file.empty, file.camera)
    try:
        return setup.with_outline(file.outline)
    except CalibrationError as error:
        raise CalibrationError(f"{path}: {error}") from None


def tray_to_bytes(setup: TraySetup) -> bytes:
    content = asdict(setup.tray)
    if setup.camera:
        content["camera"] = setup.camera.model_dump(exclude_none=True)
    if setup.empty is not None:
        content["empty"] = stored.picture_to_text(setup.empty)
    return stored.dump("tray", content)
