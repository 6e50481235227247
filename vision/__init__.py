"""Pixels to marks. Knows no game, file store or web."""

from vision.frames import Frame, SeenThrow
from vision.reading import Die, Doubt, Reading
from vision.tray import Tray

__all__ = ["Die", "Doubt", "Frame", "Reading", "SeenThrow", "Tray"]
