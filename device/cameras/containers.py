"""What a video file's container says of itself, which OpenCV does not pass on."""

import os
import struct
from collections.abc import Iterator
from math import inf
from pathlib import Path
from typing import BinaryIO

_MP4_FIRST_BOXES = (b"ftyp", b"moov", b"mdat", b"wide", b"free")
_MATROSKA = b"\x1a\x45\xdf\xa3"
_TAIL_BYTES = 1024
_HEADER_BYTES = 128


def stated_seconds(path: Path) -> float | None:
    """How long the picture is meant to play, or infinity in a whole file that does not say.

    `None` is for an AVI, whose frame count is exact, and for a file that is cut short.
    """
    with path.open("rb") as file:
        start, size = file.read(12), os.fstat(file.fileno()).st_size
        # A copy that was broken off may have its full size, and zeros for the rest.
        file.seek(max(0, size - _TAIL_BYTES))
        unstated = inf if any(file.read()) else None
        try:
            if start[4:8] in _MP4_FIRST_BOXES:
                return _mp4_seconds(file, size) or unstated
            if start[:4] == _MATROSKA and _matroska_end(file) > size:
                return None
        except (struct.error, EOFError, KeyError):
            return None
    return None if start[:4] == b"RIFF" else unstated


def _mp4_seconds(file: BinaryIO, size: int) -> float:
    """0 for a file in fragments, whose headers cover only the first."""
    boxes = dict(_boxes(file, 0, size))
    movie = list(_boxes(file, *boxes[b"moov"]))
    header = _content(file, *dict(movie)[b"mvhd"])
    (a_second,) = struct.unpack_from(">20xI" if header[:1] == b"\1" else ">12xI", header)
    for track in (place for kind, place in movie if kind == b"trak"):
        header = _content(file, *dict(_boxes(file, *track))[b"tkhd"])
        (ticks,) = struct.unpack_from(">28xQ" if header[:1] == b"\1" else ">20xI", header)
        # It ends with a width and a height, which sound has not.
        if any(header[-8:]) and a_second and b"moof" not in boxes:
            return float(ticks / a_second)
    return 0


def _content(file: BinaryIO, begin: int, end: int) -> bytes:
    file.seek(begin)
    return file.read(min(end - begin, _HEADER_BYTES))


def _boxes(file: BinaryIO, at: int, end: int) -> Iterator[tuple[bytes, tuple[int, int]]]:
    """Each box's kind, and where its content begins and ends."""
    while at + 8 <= end:
        file.seek(at)
        size, kind = struct.unpack(">I4s", file.read(8))
        if not kind.isalnum():
            return  # Some phones add data of their own after the last box.
        size = struct.unpack(">Q", file.read(8))[0] if size == 1 else size or end - at
        if size < 8 or at + size > end:
            raise EOFError
        yield kind, (file.tell(), at + size)
        at += size


def _matroska_end(file: BinaryIO) -> int:
    """The file is two elements, a header and a segment. A live recording's has no stated size."""
    end = 0
    for _ in range(2):
        file.seek(end + 4)
        (first,) = struct.unpack("B", file.read(1))
        width = 9 - first.bit_length()
        unstated = 2 ** (7 * width) - 1
        size = int.from_bytes(bytes([first]) + file.read(width - 1)) & unstated
        end = file.tell() + (0 if size == unstated else size)
    return end
