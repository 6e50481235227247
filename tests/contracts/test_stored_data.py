"""What a table stored with a release opens whole, and play goes on from it."""

import shutil

import pytest

from calibration import read_set, read_tray
from tests.contracts.commands import run
from tests.contracts.conftest import releases_with
from tests.contracts.conversations import assert_same_answers, state_once, token_of
from tests.contracts.frozen import differences, load
from tests.contracts.phones import PHONE_KEY, start_phone
from tests.contracts.rigs import describe_lesson, describe_rig
from tests.contracts.servers import served
from tests.contracts.videos import write_throw


@pytest.fixture
def restored(release, tmp_path):
    """A backup holds no PIN, so it is restored beside the one that the recording logs in with."""
    (data := tmp_path / "restored").mkdir()
    shutil.copy(release / "data" / "pin.json", data)
    run("restore", str(release / "backup.zip"), "--data", str(data))
    return data


def test_a_data_folder_gives_the_answers_that_it_did(release):
    with served(release / "data") as port:
        assert_same_answers(port, release, "reopened.json")


def test_a_restored_backup_gives_the_same_answers(release, restored):
    with served(restored) as port:
        assert_same_answers(port, release, "reopened.json")


def test_the_taught_set_and_the_tray_open_whole(release, restored):
    for data in (release / "data", restored):
        (dice,) = (data / "dice").glob("*.json")
        now = describe_rig(read_set(dice), read_tray(data / "tray.json"))
        assert list(differences(load(release / "rig.json"), now)) == []


def test_the_camera_reads_with_the_stored_set_and_tray(release):
    """The marks are taught ones, and one die of the video lies outside the tray's outline."""
    old = load(release / "camera.json")
    with served(release / "data", camera=write_throw(release)) as port:
        state = state_once(port, lambda state: state["throws"][0]["id"] > old["last_id"])
    assert sorted(die["mark"] for die in state["throws"][0]["dice"]) == old["marks"]


@releases_with("lesson.json")
def test_an_open_lesson_keeps_its_groups_and_answers(release, restored):
    for data in (release / "data", restored):
        with served(data) as port:
            now = describe_lesson(port, token_of(data))
        assert list(differences(load(release / "lesson.json"), now)) == []


@releases_with("phone")
def test_the_paired_phone_is_still_the_camera(release, tmp_path):
    shutil.copytree(release / "phone", (data := tmp_path / "data") / ".camera")
    with served(data):
        assert (start_phone(data, PHONE_KEY[::-1]), start_phone(data, PHONE_KEY)) == (401, 200)
