"""Focus, exposure and white balance, as found for one installation."""

from typing import Annotated

from pydantic import BaseModel, Field

_Gain = Annotated[float, Field(gt=0, le=256)]


class CameraSettings(BaseModel, frozen=True):
    """`lens_position` is in 1/metres, and absent for a lens with no motor."""

    exposure_microseconds: int = Field(gt=0, le=1_000_000)
    gain: _Gain
    colour_gains: tuple[_Gain, _Gain] | None = None
    lens_position: float | None = Field(default=None, ge=0, le=100)
