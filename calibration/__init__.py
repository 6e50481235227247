"""Measure a tray, teach dice and score a rig, with no camera and no server."""

from calibration.set_files import read_set
from calibration.stored import CalibrationError
from calibration.taught import TaughtSet
from calibration.tray_files import read_tray
from calibration.trays import TraySetup

__all__ = ["CalibrationError", "TaughtSet", "TraySetup", "read_set", "read_tray"]
