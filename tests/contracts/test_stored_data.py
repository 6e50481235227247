"""What a table stored with a release opens whole, and play goes on from it."""

import shutil

import pytest

from calibration import read_set, read_tray
from tests.contracts.commands import run
from tests.contracts.conversations import assert_same_answers, state_once
from tests.contracts.frozen import differences, load
from tests.contracts.rigs import describe_rig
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
