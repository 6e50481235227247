"""Measure a tray, teach dice and score a rig, with no camera and no server."""

from calibration.dice.files import read_set
from calibration.dice.sets import TaughtSet
from calibration.stored import CalibrationError
from calibration.tray.files import read_tray
from calibration.tray.measure import TraySetup

__all__ = ["CalibrationError", "TaughtSet", "TraySetup", "read_set", "read_tray"]
