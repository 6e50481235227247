"""What the watcher relies on, tried on every kind of camera in the registry."""

import sys
import threading
from contextlib import contextmanager, suppress
from itertools import count, islice
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from calibration.tray.camera_settings import CameraSettings
from device.cameras import CameraError, choose_camera, pi, webcam
from device.cameras.camera import PREVIEW_SIDE
from device.cameras.choosing import KINDS, kind_of
from device.cameras.phone import Absence, SessionOverError
from tests.device.cameras.fake_picamera2 import Board
from tests.device.cameras.rtsp_server import rtsp_server
from tests.support.mjpeg_server import in_real_time, mjpeg_server
from vision.photos import encode_jpeg

RED = np.full((480, 640, 3), (0, 0, 255), np.uint8)

# Each rig yields the words for its camera, and a function that takes the source away, if any can.


@contextmanager
def pi_rig(bench):
    board = Board()
    bench.patch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=board))
    bench.patch.setattr(pi, "_tidied", lambda library: library)
    yield "pi", lambda: setattr(board, "cable", False)
    assert board.holder is None


@contextmanager
def usb_rig(bench, words="usb:3"):
    class Capture:
        def __init__(self, number, _backend):
            assert number == 3
            held.append(self)

        def read(self):
            return (True, RED.copy()) if plugged else (False, None)

        def release(self):
            held.remove(self)

        isOpened = set = lambda *_: True

    held, plugged = [], {3: "Tray cam"}
    bench.patch.setattr(cv2, "VideoCapture", Capture)
    bench.patch.setattr(webcam, "_on_usb", lambda: plugged)
    yield words, plugged.clear
    assert not held


@contextmanager
def phone_rig(bench):
    def film():
        session = bench.camera.begin()
        for number, jpeg in enumerate(red_jpegs()):
            with suppress(SessionOverError):
                bench.camera.deliver(session, [(number / 30, jpeg)])
            filming.set()
            if done.is_set():
                return

    filming, done, thread = threading.Event(), threading.Event(), threading.Thread(target=film)
    bench.connect = lambda: (thread.start(), filming.wait())
    yield "phone", lambda: bench.camera.end(Absence.HIDDEN)
    done.set()
    thread.join()


@contextmanager
def mjpeg_rig(_bench):
    with mjpeg_server(red_jpegs) as server:
        yield server.url, server.closing.set


@contextmanager
def rtsp_rig(bench):
    with rtsp_server(bench.fixture("m4v")) as server:
        # This server cannot hang up. tests/device/cameras/test_network.py has it stall.
        yield server.url, None


@contextmanager
def video_rig(bench):
    yield str(bench.fixture("clip")), None


@contextmanager
def demo_rig(_bench):
    yield "demo", None


def red_jpegs():
    jpeg = encode_jpeg(RED)
    return in_real_time((number / 30, jpeg) for number in count())


RIGS = {
    "auto": lambda bench: usb_rig(bench, "auto"),
    "pi": pi_rig,
    "usb": usb_rig,
    "phone": phone_rig,
    "demo": demo_rig,
    "mjpeg": mjpeg_rig,
    "rtsp": rtsp_rig,
    "video": video_rig,
}


def assert_gives_frames(camera):
    frames, kept = camera.frames(), []
    for frame in islice(frames, 4):
        picture, preview = frame.picture(), frame.preview
        assert (picture.dtype, picture.shape[2], preview.dtype) == (np.uint8, 3, np.uint8)
        assert PREVIEW_SIDE <= max(preview.shape) <= max(picture.shape)
        shapes = [each.shape[1] / each.shape[0] for each in (preview, picture)]
        assert shapes[0] == pytest.approx(shapes[1], rel=0.01)
        assert camera.demo or picture[0, 0].tolist() == pytest.approx((0, 0, 255), abs=40)
        kept.append((frame.time, frame.keep(), picture.copy()))
    times = [time for time, *_ in kept]
    assert len(times) == 4 and times == sorted(times)
    assert all(np.array_equal(later(), then) for _, later, then in kept)
    return frames


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "none"])
def test_every_kind_keeps_the_contract(kind, request, monkeypatch):
    bench = SimpleNamespace(patch=monkeypatch, fixture=request.getfixturevalue, connect=list)
    with RIGS[kind](bench) as (words, take_away):
        assert kind_of(words) == kind
        camera = bench.camera = choose_camera(words)
        camera.close()
        bench.connect()
        for _ in range(2):
            camera.close()
            camera.open()
            assert camera.name.startswith("the ")
            frames = assert_gives_frames(camera)
        assert isinstance(camera.find_settings(), CameraSettings | None)
        if take_away:
            take_away()
            with pytest.raises(CameraError, match=r"^The .*\. [A-Z].*\.$"):
                for _ in frames:
                    pass
        camera.close()
        camera.close()


def test_no_camera_says_so_and_closes():
    camera = choose_camera("none")
    with pytest.raises(CameraError, match="no camera"):
        camera.open()
    camera.close()
