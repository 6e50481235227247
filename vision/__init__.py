"""Pixels to marks. Knows no game, file store or web."""

from vision.frames import Frame, SeenThrow
from vision.photos import Photo, PhotoError, decode_photo, read_photo
from vision.reader import Reader
from vision.reading import Die, Doubt, Reading
from vision.tray import Tray
from vision.video.live import LiveSettler
from vision.video.settler import Settler

__all__ = [
    "Die",
    "Doubt",
    "Frame",
    "LiveSettler",
    "Photo",
    "PhotoError",
    "Reader",
    "Reading",
    "SeenThrow",
    "Settler",
    "Tray",
    "decode_photo",
    "read_photo",
]
