"""What a video file's container says of itself, which OpenCV does not pass on."""

import os
import struct
from collections.abc import Iterator
from math import inf
from pathlib import Path
from typing import BinaryIO

_MP4_FIRST_BOXES = (b"ftyp", b"moov", b"mdat", b"wide", b"free")
_MATROSKA = b"\x1a\x45\xdf\xa3"


def longest_play(path: Path) -> float | None:
    """For a file whose frame count promises more than was played: the seconds that are meant to
    be, or infinity if it does not say. `None` means that the count stands, or the file is cut.

    An editor trims an MP4 by marking frames as unplayed. Most other kinds have no count, so
    OpenCV guesses one from the longest track, which may be the sound.
    """
    with path.open("rb") as file:
        start, size = file.read(12), os.fstat(file.fileno()).st_size
        try:
            if start[4:8] in _MP4_FIRST_BOXES:
                return _mp4_seconds(file, size)
            if start[:4] == _MATROSKA:
                return inf if _matroska_end(file) <= size else None
        except (struct.error, EOFError):
            return None
    return None if start[:4] == b"RIFF" else inf


def _mp4_seconds(file: BinaryIO, size: int) -> float:
    boxes = dict(_boxes(file, 0, size))
    header = dict(_boxes(file, *boxes.get(b"moov", (0, 0)))).get(b"mvhd")
    # The header of a file that was written in fragments covers only the first.
    if not header or b"moof" in boxes:
        return inf
    file.seek(header[0])
    data = file.read(32)
    a_second, ticks = struct.unpack_from(">20xIQ" if data[:1] == b"\1" else ">12xII", data)
    return float(ticks / a_second) if ticks and a_second else inf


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
