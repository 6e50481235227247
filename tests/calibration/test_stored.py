"""A large file of nonsense is refused before it can fill a small computer's memory."""

import tracemalloc

import pytest

from calibration import CalibrationError, read_set, read_tray
from calibration.evaluate.labels import read_labels
from calibration.evaluate.video_labels import read_video_labels

SIZE = 24_000_000
SET = b'{"format": "skulltray-dice-set", "version": 1, '


@pytest.mark.parametrize(
    ("read", "start", "repeated", "end"),
    [
        (read_set, SET + b'"name": "a", "marks": [', b"{},", b"{}]}"),
        (read_set, SET + b'"marks": [], "name": "', b"ab ", b'"}'),
        (read_tray, b"[", b"[],", b"[]]"),
        (read_labels, b'{"source": "a.jpg", "dice": [', b"{},", b"{}]}"),
        (read_labels, b"", b"{}\n", b""),
        (read_video_labels, b'{"source": "a.mp4", "throws": [', b"[],", b"[]]}"),
    ],
)
def test_a_refusal_takes_little_memory(tmp_path, read, start, repeated, end):
    (path := tmp_path / "big.json").write_bytes(start + repeated * (SIZE // len(repeated)) + end)
    tracemalloc.start()
    try:
        with pytest.raises(CalibrationError, match=r"big\.json"):
            read(path)
        assert tracemalloc.get_traced_memory()[1] < 4 * SIZE
    finally:
        tracemalloc.stop()
