import cv2
import numpy as np
import pytest


class FakeClock:
    def __init__(self):
        self.seconds = 100.0

    def monotonic(self):
        return self.seconds

    def sleep(self, seconds):
        self.seconds += seconds


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def clip(tmp_path):
    """Three seconds of red at ten frames a second, each a little bluer."""
    path = tmp_path / "dés: take 1.AVI"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (1280, 720))
    for number in range(30):
        writer.write(np.full((720, 1280, 3), (8 * number, 0, 255), np.uint8))
    writer.release()
    return path


@pytest.fixture(scope="session")
def m4v(tmp_path_factory):
    """Two seconds of red, as raw MPEG-4."""
    path = tmp_path_factory.mktemp("rtsp") / "red.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"FMP4"), 30, (640, 480))
    for _ in range(60):
        writer.write(np.full((480, 640, 3), (0, 0, 255), np.uint8))
    writer.release()
    packets = cv2.VideoCapture(str(path), cv2.CAP_FFMPEG, (cv2.CAP_PROP_FORMAT, -1))
    return b"".join(packets.read()[1].tobytes() for _ in range(60))
