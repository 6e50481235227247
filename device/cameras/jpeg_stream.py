"""From a stream of JPEGs to frames, decoding no more than is looked at."""

import io
import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

import cv2
import numpy as np
from PIL.JpegImagePlugin import JpegImageFile

from device.cameras.camera import PREVIEW_SIDE
from models.pixels import Image
from vision import Frame
from vision.resizing import halved

_START, _END = 0xD8, 0xD9
# Inside compressed data, 0xFF is followed only by 0x00 or a restart marker (0xD0 to 0xD7).
_MARKER = re.compile(rb"\xff[\xc0-\xcf\xd8-\xfe]")
_MOST_REDUCTION = 8


class JpegSplitter:
    """Goes by JPEG's own markers, since cameras get multipart's boundaries and lengths wrong.

    A picture is also whole sooner that way: a boundary comes only with the next.
    """

    def __init__(self) -> None:
        self._data = bytearray()
        self._searched = 0
        self._in_picture = False

    @property
    def pending(self) -> int:
        """How many bytes are held that are not yet a picture."""
        return len(self._data)

    def feed(self, chunk: bytes) -> Iterator[bytes]:
        data = self._data
        data += chunk
        while marker := _MARKER.search(data, self._searched):
            kind, after = marker[0][1], marker.end()
            if kind == _START:
                # This also drops a picture that was cut short.
                del data[: marker.start()]
                self._searched, self._in_picture = 2, True
            elif not self._in_picture:
                self._searched = after
            elif kind == _END:
                jpeg = bytes(data[:after])
                del data[:after]
                self._searched, self._in_picture = 0, False
                yield jpeg
            elif len(data) >= after + 2:
                # A segment is passed by its length, as it may hold a thumbnail with markers.
                self._searched = after + int.from_bytes(data[after : after + 2])
            else:
                self._searched = marker.start()
                return
        self._searched = max(self._searched, len(data) - 1)


def jpeg_frame(jpeg: bytes, check_size: Callable[[int, int], None], seconds: float) -> Frame | None:
    """`None` for a damaged picture. `check_size` sees its width and height before any decoding."""
    try:
        image = JpegImageFile(io.BytesIO(jpeg))
        check_size(*image.size)
        step = max(1, min(max(image.size) // PREVIEW_SIDE, *image.size, _MOST_REDUCTION))
        image.draft(None, (image.width // step, image.height // step))
        preview = halved(_pixels(image), PREVIEW_SIDE)
    except (OSError, SyntaxError, ValueError):
        return None
    return Frame(seconds, preview, partial(_whole, jpeg, object()), lasting=True)


# A frame that is kept stays a JPEG, at a twentieth of the size.
@lru_cache(maxsize=1)
def _whole(jpeg: bytes, _frame: object) -> Image:
    """By OpenCV, which at full size is three times as fast. Pillow forgives more damage.

    `_frame` keeps two frames with equal bytes from sharing an array.
    """
    # The last picture goes first, since OpenCV holds this one twice for a moment.
    _whole.cache_clear()
    flags = cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION
    picture: Image | None = cv2.imdecode(np.frombuffer(jpeg, np.uint8), flags)
    return _pixels(JpegImageFile(io.BytesIO(jpeg))) if picture is None else picture


def _pixels(image: JpegImageFile) -> Image:
    """By Pillow, since OpenCV's decoder prints a line for every flawed frame of a cheap camera."""
    colour = image if image.mode == "RGB" else image.convert("RGB")
    return cv2.cvtColor(np.asarray(colour), cv2.COLOR_RGB2BGR)
