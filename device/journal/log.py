"""SQLite's write-ahead log, read before SQLite does.

SQLite takes the first frame that fails its checksum for the end of the log, and says nothing of
the commits after it. The format is at https://sqlite.org/fileformat.html#the_write_ahead_log.
"""

import struct
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

PAGE_BYTES = 4096
_HEADER, _FRAME_HEADER = struct.Struct(">I12x8sII"), struct.Struct(">II8sII")
_FRAME_BYTES = _FRAME_HEADER.size + PAGE_BYTES

Checksum = tuple[int, int]


class LogFrame(NamedTuple):
    """A new version of one page. It is `accepted` if SQLite would read as far as this."""

    page: int
    commits: bool
    content: bytes
    sound: bool
    accepted: bool


def log_of(journal: Path) -> Path:
    return journal.with_name(f"{journal.name}-wal")


def read(journal: Path) -> bytes:
    try:
        return log_of(journal).read_bytes()
    except FileNotFoundError:
        return b""


def lost_commits(log: bytes) -> int:
    """A stop in the middle of a write can leave one, which nobody was told of, but never two."""
    return sum(frame.commits and not frame.accepted for frame in frames(log))


def frames(log: bytes) -> Iterator[LogFrame]:
    """Those written since the log last began again. Older ones lie beyond, with another salt."""
    if len(log) < _HEADER.size + _FRAME_HEADER.size:
        return
    magic, salt, *sums = _HEADER.unpack_from(log)
    order = ">" if magic == 0x377F0683 else "<"
    # Damage may be in a stored checksum or in what it covers, so the next may go on from either.
    stored, found = tuple(sums), _checksum(log[:24], (0, 0), order)
    accepted = ours = stored == found
    if not accepted:
        salt = _FRAME_HEADER.unpack_from(log, _HEADER.size)[2]
    for start in range(_HEADER.size, len(log) - _FRAME_HEADER.size + 1, _FRAME_BYTES):
        page, size, own_salt, *sums = _FRAME_HEADER.unpack_from(log, start)
        content = log[start + _FRAME_HEADER.size : start + _FRAME_BYTES]
        before, stored = {stored, found}, tuple(sums)
        if own_salt != salt and not ours:
            continue
        covered = (log[start : start + 8] + content).ljust(8 + PAGE_BYTES, b"\0")
        tried = {_checksum(covered, (each[0], each[1]), order) for each in before}
        sound = stored in tried and len(content) == PAGE_BYTES
        found = (stored[0], stored[1]) if sound else tried.pop()
        accepted = accepted and sound and own_salt == salt
        if ours := own_salt == salt or sound:
            yield LogFrame(page, size > 0, content, sound, accepted)


def _checksum(data: bytes, start: Checksum, order: str) -> Checksum:
    a, b = start
    for x, y in struct.iter_unpack(f"{order}II", data):
        a = (a + x + b) & 0xFFFFFFFF
        b = (b + y + a) & 0xFFFFFFFF
    return a, b
