"""The watcher with real settlers."""

import pytest

from calibration.tray.measure import TraySetup
from tests.support.hosting import hosting
from tests.support.rune_camera import RuneCamera
from tests.support.taught_dice import DIE, SHAPE
from vision import LiveSettler, Reader, Tray
from vision.video.recording.file import read_recording


@pytest.fixture
def camera():
    return RuneCamera()


@pytest.fixture
def host(tmp_path, camera):
    with hosting(tmp_path, camera=camera, readers=(Reader, LiveSettler)) as host:
        yield host


def throw(host, camera, marks):
    before = host.game.now
    camera.throw(marks)
    host.until(lambda: host.game.now is not before)


def test_a_report_holds_the_throws_from_before_a_pause_or_a_change_of_set(host, camera, tmp_path):
    assert host.player.http.get("/api/v1/recording").status_code == 404
    throw(host, camera, "25")
    for action, state in ("pause", "paused"), ("resume", "watching"):
        host.master.post("camera", action=action)
        host.until(lambda state=state: host.watcher.status.state == state)
    throw(host, camera, "6")
    host.rig.choose("d6")
    camera.throw("")

    (path := tmp_path / "misread.zip").write_bytes(host.player.http.get("/api/v1/recording").data)

    thrown = [sorted(die.mark for die in each.dice) for each in read_recording(path).replay()]
    assert [marks for marks in thrown if marks] == [["2", "5"], ["6"]]


def test_with_a_tray_of_another_shape_nothing_is_read_and_every_phone_is_told_why(host, camera):
    host.rig.keep_tray(TraySetup(Tray(*SHAPE, DIE)))
    camera.throw("25")
    assert "480 by 640, and this one is of another" in host.player.http.get("/").text
    assert "another shape" in host.player.post("camera", action="count-tray").json["error"]
    host.master.http.post("/master/lesson", json={"key": "begin"})
    taken = host.master.http.post("/master/lesson/tray", json={"key": "take"})
    assert "another shape" in taken.json["error"]
    host.site.teaching.end()
    assert host.player.get("throws")["throws"] == []

    host.rig.keep_tray(None)
    host.until(lambda: host.watcher.status.words == "Watching the test camera.")
    throw(host, camera, "6")
    assert [die["mark"] for die in host.player.get("throws")["throws"][0]["dice"]] == ["6"]
