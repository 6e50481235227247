import weakref
from unittest.mock import Mock

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from device.cameras import jpeg_stream
from device.cameras.jpeg_stream import JpegSplitter, jpeg_frame

NOISE = np.random.default_rng(0).integers(0, 256, (32, 48, 3), np.uint8)


def jpeg(picture=NOISE, *options):
    return cv2.imencode(".jpg", picture, options)[1].tobytes()


def frame_from(data):
    return jpeg_frame(data, lambda *_: None, 0)


PLAIN = jpeg()
KINDS = [
    PLAIN,
    jpeg(NOISE, cv2.IMWRITE_JPEG_PROGRESSIVE, 1),
    jpeg(NOISE, cv2.IMWRITE_JPEG_RST_INTERVAL, 1),
    jpeg(NOISE[..., 0]),
    # With a thumbnail.
    PLAIN[:2] + b"\xff\xe1" + (len(PLAIN) + 2).to_bytes(2) + PLAIN + PLAIN[2:],
]


@given(st.integers(1, 3000), st.sampled_from([b"", b"\r\n--x\r\nContent-Length: 1\r\n\r\n"]))
def test_pictures_are_found_however_the_bytes_arrive(size, between):
    stream, splitter = between + between.join(KINDS), JpegSplitter()
    chunks = [stream[at : at + size] for at in range(0, len(stream), size)]
    assert [found for chunk in chunks for found in splitter.feed(chunk)] == KINDS
    assert splitter.pending == 0


def test_a_picture_cut_short_does_not_spoil_the_next():
    assert list(JpegSplitter().feed(PLAIN[-99:] + PLAIN[:-99] + b"\r\n" + PLAIN)) == [PLAIN]


@pytest.mark.parametrize("data", KINDS, ids=range(len(KINDS)))
def test_every_kind_decodes_as_opencv_would(data):
    expected = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    frame = frame_from(data)
    assert cv2.absdiff(frame.preview, expected).mean() < 1
    assert np.array_equal(frame.picture(), expected)


@pytest.mark.parametrize(
    ("shape", "preview"),
    [((1080, 1920), (270, 480)), ((1280, 720), (320, 180)), ((480, 638), (480, 638))],
)
def test_only_a_small_copy_is_decoded_until_the_picture_is_wanted(monkeypatch, shape, preview):
    small, whole = Mock(wraps=jpeg_stream._pixels), Mock(wraps=cv2.imdecode)
    monkeypatch.setattr(jpeg_stream, "_pixels", small)
    monkeypatch.setattr(cv2, "imdecode", whole)
    kept = frame_from(jpeg(np.zeros(shape, np.uint8))).keep()
    assert small.call_args.args[0].size == preview[::-1]
    assert whole.call_count == 0
    assert kept().shape == kept().shape == (*shape, 3)
    assert whole.call_count == 1


def test_kept_frames_hold_only_one_decoded_picture_between_them():
    kept = [frame_from(jpeg(np.full((48, 64), level, np.uint8))).keep() for level in (9, 99, 199)]

    pictures = [weakref.ref(picture()) for picture in kept]

    assert [each() is not None for each in pictures] == [False, False, True]
    assert kept[0]().max() == 9


@given(st.integers(2, len(PLAIN) - 1), st.integers(0, 255))
def test_a_damaged_picture_is_no_frame_or_a_whole_one(at, byte):
    frame = frame_from(PLAIN[:at] + bytes([byte]) + PLAIN[at + 1 :])
    assert frame is None or frame.picture().shape[2] == 3
