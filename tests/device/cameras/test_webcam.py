import sys
from itertools import count, islice, repeat
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from device.cameras import CameraError
from device.cameras.webcam import Webcam, _on_usb, webcams


class Capture:
    """Gives a picture of each brightness in `levels`, and fails a read for each `None`."""

    def __init__(self, levels, clock):
        self.levels, self.clock, self.released = iter(levels), clock, False

    def isOpened(self):
        return True

    def set(self, *_):
        return True

    def read(self):
        self.clock.sleep(0.1)
        level = next(self.levels, None)
        return (False, None) if level is None else (True, np.full((9, 16, 3), level % 256, "u1"))

    def release(self):
        self.released = True


def webcam(clock, captures, number=None):
    camera = Webcam(number, captures.get, lambda: list(captures), clock)
    camera.open()
    return camera


def test_the_first_device_that_gives_pictures_is_used(clock):
    silent, working = Capture([], clock), Capture(count(), clock)
    camera = webcam(clock, {0: silent, 2: working})
    assert len(list(islice(camera.frames(), 300))) == 300
    assert silent.released and not working.released
    camera.close()
    assert working.released


def test_an_absent_or_busy_webcam_says_what_to_check(clock):
    with pytest.raises(CameraError, match="No webcam"):
        webcam(clock, {})
    with pytest.raises(CameraError, match=r"Webcam 77 .* no other program"):
        webcam(clock, {0: Capture(count(), clock), 77: Capture([], clock)}, 77)


def test_a_dropped_frame_is_forgiven_and_unplugging_is_not(clock):
    frames = webcam(clock, {0: Capture([0, 1, None, 2], clock)}).frames()
    assert [frame.picture()[0, 0, 0] for frame in islice(frames, 2)] == [1, 2]
    with pytest.raises(CameraError, match="stopped sending"):
        next(frames)


def test_a_picture_that_never_changes_is_frozen(clock):
    with pytest.raises(CameraError, match="frozen"):
        list(webcam(clock, {0: Capture(repeat(7), clock)}).frames())


def test_a_stall_is_told_after_one_read_that_blocked(clock):
    capture = Capture([0], clock)
    frames = webcam(clock, {0: capture}).frames()
    capture.read = lambda: (clock.sleep(10), None)
    began = clock.monotonic()
    with pytest.raises(CameraError, match="stopped sending"):
        next(frames)
    assert clock.monotonic() - began == 10


@pytest.mark.parametrize("system", ["darwin", "win32"])
def test_where_a_webcam_needs_permission_that_is_named_first(clock, monkeypatch, system):
    monkeypatch.setattr(sys, "platform", system)
    with pytest.raises(CameraError, match=r"Privacy.*Camera.*cable"):
        webcam(clock, {77: Capture([], clock)})


@pytest.mark.parametrize(
    ("system", "backend"), [("darwin", cv2.CAP_AVFOUNDATION), ("win32", cv2.CAP_MSMF)]
)
def test_every_webcam_of_a_mac_or_windows_is_listed(monkeypatch, system, backend):
    found = [SimpleNamespace(index=0, name="Lid cam"), SimpleNamespace(index=1, name="Tray cam")]
    library = SimpleNamespace(enumerate_cameras={backend: found}.get)
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", library)
    monkeypatch.setattr(sys, "platform", system)
    assert webcams() == {0: "Lid cam", 1: "Tray cam"}


def test_a_pis_own_video_devices_and_a_webcams_second_are_not_listed(tmp_path):
    for name, parent, index in [
        ("video10", "soc/codec", "0"),
        ("video2", "pcie/usb1/1-1", "0"),
        ("video3", "pcie/usb1/1-1", "1"),
    ]:
        (device := tmp_path / parent / name).mkdir(parents=True)
        (device / "index").write_text(f"{index}\n")
        (device / "name").write_text("Tray cam: Tray c\n")
        (tmp_path / name).symlink_to(device)
    assert _on_usb(tmp_path) == {2: "Tray cam"}
