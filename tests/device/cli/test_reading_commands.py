import json
import subprocess
import sys

import cv2
import pytest

from models import BUILT_IN_SETS
from models.scenes import DemoTray
from tests.support.laid_out import laid_out
from tests.vision.video.test_real_clips import CLIPS


def skulltray(*arguments):
    command = [sys.executable, "-c", "from device.cli import main; main()", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def photo(tmp_path):
    cv2.imwrite(str(tmp_path / "dice.jpg"), laid_out(list("1256"))[0])
    return tmp_path / "dice.jpg"


def test_read_prints_the_fixed_form(photo):
    (reading,) = lines(skulltray("read", photo, "--dice", "D6", "--json"))

    assert reading["source"] == str(photo)
    assert reading["counts"] == {"skull": 2, "shield": 1, "special": 1}
    assert " ".join(reading["dice"][0]) == "x y size mark face confidence sure colour"


def test_dice_of_one_colour_are_one_group(photo):
    (reading,) = lines(skulltray("read", photo, "--colours", 2, "--json"))

    assert [die["group"] for die in reading["dice"]] == [0] * 4
    assert "Group 0, #" in skulltray("read", photo, "--colours", 2).stdout
    assert "--colours" in skulltray("read", photo, "--colours", 0).stderr


def test_red_and_yellow_dice_are_told_apart_in_every_real_photo(shared):
    labels = shared / "photos/catan/labels.jsonl"
    photos = [json.loads(line) for line in labels.read_text().splitlines()]
    paths = [labels.parent / each["source"] for each in photos]

    readings = lines(skulltray("read", *paths, "--colours", 2, "--json"))

    def groups(line):
        return [die["group"] for die in sorted(line["dice"], key=lambda die: die["x"])]

    assert len(photos) == 40
    assert list(map(groups, readings)) == list(map(groups, photos))


def test_a_bad_photo_is_named_and_the_rest_are_still_read(photo, tmp_path):
    (tmp_path / "empty.jpg").touch()

    result = skulltray("read", tmp_path / "empty.jpg", photo)

    assert result.returncode == 1
    assert result.stderr.count("\n") == 1 and "empty.jpg" in result.stderr
    assert "(1 2 5 6)" in result.stdout


def test_annotating_beside_a_photo_never_overwrites_it(photo):
    before = photo.read_bytes()

    skulltray("read", photo, "--annotate", photo.parent)

    assert photo.read_bytes() == before
    assert (
        cv2.absdiff(cv2.imread(str(photo.with_stem("dice-2"))), cv2.imread(str(photo))).max() > 99
    )


def test_an_unknown_set_gets_one_line_with_the_choices(photo):
    result = skulltray("read", photo, "--dice", "d20")

    assert result.returncode and not result.stdout
    assert (
        result.stderr.count("\n") == 1 and "d20" in result.stderr and "heroquest" in result.stderr
    )


def test_a_reading_is_a_label_file_and_score_lists_what_differs(photo, tmp_path):
    labels = tmp_path / "labels.jsonl"
    labels.write_text(
        skulltray("read", photo, "--json").stdout.replace('"mark": "5"', '"mark": "4"')
    )

    (figures,) = lines(skulltray("score", labels, "--json"))

    assert (figures["dice_right"], figures["silently_wrong"]) == (0.75, 1)
    assert "was read as 5" in skulltray("score", labels).stdout


def test_watch_reports_a_recorded_throw(tmp_path):
    tray = DemoTray(BUILT_IN_SETS["heroquest"], seed=3)
    video = cv2.VideoWriter(
        str(tmp_path / "a.avi"), cv2.VideoWriter_fourcc(*"MJPG"), 30, (800, 600)
    )
    for picture in [*tray.throw(4), *[tray.picture] * 4]:
        video.write(picture)
    video.release()

    (throw,) = lines(skulltray("watch", tmp_path / "a.avi", "--colours", 2, "--json"))

    assert {die["group"] for die in throw["dice"]} == {0}
    assert sorted(die["mark"] for die in throw["dice"]) == sorted(tray.marks)


def test_watch_refuses_what_is_no_video(tmp_path):
    (tmp_path / "a.mp4").write_text("not a video")

    result = skulltray("watch", tmp_path / "a.mp4")

    assert result.returncode == 1
    assert result.stderr.count("\n") == 1 and "a.mp4" in result.stderr


@pytest.mark.parametrize("name", CLIPS)
def test_each_real_clip_has_exactly_its_one_throw(shared, name):
    marks, rested = CLIPS[name]

    (throw,) = lines(skulltray("watch", shared / "clips" / name, "--json"))

    assert "".join(sorted(die["mark"] for die in throw["dice"])) == marks
    assert all(die["sure"] for die in throw["dice"])
    assert throw["time"] == pytest.approx(rested, abs=0.15)
