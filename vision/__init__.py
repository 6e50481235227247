"""Pixels to marks. Knows no game, file store or web."""

from vision.frames import Frame, SeenThrow
from vision.photos import PhotoError as PhotoError
from vision.photos import decode_photo as decode_photo
from vision.photos import read_photo
from vision.reader import Reader
from vision.reading import Die as Die
from vision.reading import Doubt
from vision.reading import Reading as Reading
from vision.tray import Tray as Tray
from vision.video.live import LiveSettler
from vision.video.settler import Settler

# What the manual shows. The other names are for this project's own use.
__all__ = ["Doubt", "Frame", "LiveSettler", "Reader", "SeenThrow", "Settler", "read_photo"]
