"""Measure a tray, teach dice and score a rig, with no camera and no server."""

from calibration.dice.files import read_set
from calibration.stored import CalibrationError
from calibration.tray.files import read_tray

__all__ = ["CalibrationError", "read_set", "read_tray"]
