import json

import cv2
import pytest
from click.testing import CliRunner

from calibration.tray.files import tray_to_bytes
from calibration.tray.measure import TraySetup
from device.cli import skulltray
from models import BUILT_IN_SETS
from models.scenes import DemoTray
from vision import Tray


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """A video of one throw, and its marks."""
    path = tmp_path_factory.mktemp("video") / "a.avi"
    tray = DemoTray(BUILT_IN_SETS["d6"], seed=3)
    video = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"MJPG"), 30, (800, 600))
    for picture in [*tray.throw(3), *[tray.picture] * 10]:
        video.write(picture)
    video.release()
    return str(path), tray.marks


def score(folder, videos, *flags):
    lines = [json.dumps({"source": source, "throws": throws}) for source, throws in videos]
    (folder / "videos.jsonl").write_text("\n".join(lines))
    return CliRunner().invoke(skulltray, ["score", str(folder / "videos.jsonl"), *flags])


def test_each_video_is_judged_and_all_are_summed(recorded, tmp_path):
    video, marks = recorded

    result = score(tmp_path, [(video, [["6"], marks]), (video, [])], "--json")

    figures = json.loads(result.stdout)
    first, second = figures.pop("by_video")
    assert figures == {
        "videos": 2,
        "throws": 2,
        "right": 1,
        "asked": 0,
        "wrong": 0,
        "lost": 1,
        "phantoms": 1,
        "needless_questions": 0,
    }
    assert first["verdicts"][0] == {"verdict": "lost", "label": ["6"], "read": None, "time": None}
    assert second["verdicts"][0]["read"] == sorted(marks)


def test_a_person_is_told_which_throw_went_wrong(recorded, tmp_path):
    video, marks = recorded

    result = score(tmp_path, [(video, [["rune"]])])

    assert result.exit_code == 0 and result.stdout.startswith("1 video, 1 throw\n")
    assert f"throw 1 (rune) was read as {' '.join(sorted(marks))} at " in result.stdout
    assert "no mark rune" in result.stderr


def test_a_missing_video_is_named_with_its_line(recorded, tmp_path):
    result = score(tmp_path, [(recorded[0], []), ("gone.mp4", [])])

    assert result.exit_code == 1 and not result.stdout
    assert "line 2" in result.stderr and "gone.mp4 does not exist" in result.stderr


def test_a_report_is_refused_for_videos(tmp_path):
    result = score(tmp_path, [("a.mp4", [])], "--report", str(tmp_path / "report.html"))

    assert result.exit_code == 2 and "--report is for photos" in result.stderr


@pytest.mark.parametrize("command", ["read a.png", "watch a.avi", "score a.png", "score a.avi"])
def test_every_command_refuses_a_tray_of_another_shape(recorded, tmp_path, command):
    verb, name = command.split()
    source = recorded[0] if name == "a.avi" else str(tmp_path / name)
    cv2.imwrite(str(tmp_path / "a.png"), cv2.VideoCapture(recorded[0]).read()[1])
    (tray := tmp_path / "tray.json").write_bytes(tray_to_bytes(TraySetup(Tray(1280, 720, 40))))
    if verb == "score":
        labels = {"source": source, "throws" if name == "a.avi" else "dice": []}
        (source := tmp_path / "labels.jsonl").write_text(json.dumps(labels))

    result = CliRunner().invoke(skulltray, [verb, str(source), "--tray", str(tray), "--json"])

    assert (result.exit_code, result.stdout) == (1, "")
    assert f"{source}" in result.stderr
    assert "1280 by 720, and this one is of another shape, 800 by 600" in result.stderr
