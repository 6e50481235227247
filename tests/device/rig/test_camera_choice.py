import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from device.cameras import DemoCamera, webcam
from models import BUILT_IN_SETS
from tests.support.hosting import FELT, hosting


@pytest.fixture
def opened(monkeypatch):
    """The numbers of the webcams that were opened."""

    class Capture:
        def __init__(self, number):
            numbers.append(number)

        def read(self):
            return True, FELT

        isOpened = set = release = lambda *_: True

    numbers = []
    monkeypatch.setattr(webcam, "_capture", Capture)
    return numbers


@contextmanager
def started(path, webcams, **options):
    with hosting(path, **options) as host:
        host.site.cameras.webcams = lambda: webcams
        host.site.cameras.restore()
        yield host


def pick(host, camera):
    return host.master.http.post("/master/camera", json={"key": "k", "camera": camera})


def says(host, words):
    host.until(lambda: host.watcher.status.words == words)


def test_a_webcam_is_picked_and_found_again_by_name_under_another_number(tmp_path, opened):
    with started(tmp_path, {0: "Lid cam", 2: "Tray <b>cam"}) as host:
        assert "Tray &lt;b&gt;cam (webcam 2)" in host.master.http.get("/master/camera").text
        pick(host, "usb:2")
        says(host, "Watching the webcam Tray <b>cam.")
        for order, words in ("start", "the demo tray"), ("stop", "the webcam Tray <b>cam"):
            host.master.post("camera", action=f"{order}-demo")
            says(host, f"Watching {words}.")
    with started(tmp_path, {0: "Tray <b>cam", 2: "Lid cam"}) as host:
        says(host, "Watching the webcam Tray <b>cam.")
        in_use = [each.label for each in host.site.cameras.options(False) if each.in_use]
        assert in_use == ["Tray <b>cam (webcam 0)"]
        pick(host, "default")
        says(host, "Watching the test camera.")
    assert opened == [2, 2, 0]
    with started(tmp_path, {}) as host:
        assert host.watcher.home is host.camera


def test_the_webcam_of_a_version_1_file_is_waited_for_and_no_other_stands_in(tmp_path, opened):
    (tmp_path / ".camera").mkdir()
    shutil.copy(Path(__file__).with_name("camera-choice-1.json"), tmp_path / ".camera/choice.json")
    webcams = {0: "Lid cam"}
    with started(tmp_path, webcams) as host:
        says(host, "The webcam Tray cam is not plugged in.")
        webcams |= {2: "Tray cam", 4: "Tray cam"}
        says(host, "Watching the webcam Tray cam.")
    assert opened == [4]


def test_picking_a_camera_ends_a_demo_that_was_the_default(tmp_path, opened):
    with started(tmp_path, {0: "Lid cam"}, camera=DemoCamera(BUILT_IN_SETS["d6"])) as host:
        pick(host, "usb:0")
        says(host, "Watching the webcam Lid cam.")
        assert not host.watcher.status.demo


@pytest.mark.parametrize("camera", ["usb:7", "phone", "none", "/dev/null"])
def test_only_a_camera_that_is_listed_can_be_picked(tmp_path, camera):
    with started(tmp_path, {0: "Lid cam"}) as host:
        assert "not there any more" in pick(host, camera).json["error"]
        assert host.watcher.home is host.camera


def test_a_damaged_choice_is_told_and_the_default_is_used(tmp_path):
    (tmp_path / ".camera").mkdir()
    (tmp_path / ".camera/choice.json").write_text('{"camera": "film.mp4"}')
    with started(tmp_path, {}) as host:
        assert "choice of camera cannot be read" in host.game.now.trouble
        assert host.watcher.home is host.camera
