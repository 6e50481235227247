"""A kill at any step leaves the old data or the new, whole."""

import shutil
import subprocess
import sys
import zipfile

import pytest

from device.data_folder import DataFolder, StorageError
from tests.support.hosting import hosting
from tests.support.journals import (
    FRAME_BYTES,
    VERSION_1,
    flip,
    found_in,
    killed_in_play,
    run,
    throws_in,
)
from tests.support.setup_pages import send, started, teach_runes


@pytest.fixture
def start(tmp_path):
    (tmp_path / "start").mkdir()
    return tmp_path / "start"


@pytest.fixture
def killing(tmp_path, pytestconfig):
    def kill(job):
        """The folder that each kill left, and then the one from the run that ended."""
        command = [sys.executable, "-m", "tests.support.kill_steps", job, tmp_path]
        last = int(subprocess.check_output(command, cwd=pytestconfig.rootpath))
        assert last > 4
        return [tmp_path / str(number) for number in range(1, last + 1)]

    return kill


def scratch_in(folder):
    return [each.name for each in folder.rglob(".*")]


def test_a_killed_restore(start, killing):
    killed_in_play(start / "data", 5)
    shutil.copy(VERSION_1, start / "old.zip")
    runs, old = killing("restore"), found_in(start / "data")
    found = [found_in(each / "data") for each in runs]
    new = found[-1]
    assert old != new
    assert found == [old] * found.count(old) + [new] * found.count(new) and found[0] == old
    for each, state in zip(runs, found, strict=True):
        assert scratch_in(each / "data") == []
        if state == new:
            assert found_in(each / "data" / "before-restore-1") == old


def test_a_backup_after_a_killed_restore_is_of_whole_data(start, killing):
    killed_in_play(start / "data", 5)
    shutil.copy(VERSION_1, start / "old.zip")
    midway = [each for each in killing("restore") if (each / "data" / ".leaving").exists()]
    assert len(midway) > 2
    for each in midway:
        assert run("backup", each / "b.zip", data=each / "data").exit_code == 0
        assert run("restore", each / "b.zip", data=each / "copy").exit_code == 0
        assert len(throws_in(each / "copy")) == 3


def test_a_killed_backup(start, killing):
    killed_in_play(start / "data", 5)
    runs, old = killing("backup"), found_in(start / "data")
    for each in runs:
        if not (each / "new.zip").exists():
            assert run("backup", each / "new.zip", data=each / "data").exit_code == 0
            assert scratch_in(each) == []
        assert run("restore", each / "new.zip", data=each / "copy").exit_code == 0
        assert found_in(each / "data") == found_in(each / "copy") == old


def test_a_killed_salvage(start, killing):
    folder = killed_in_play(start / "data", 10)
    flip(folder.path / "journal.sqlite-wal", 32 + 9 * FRAME_BYTES + 99)
    refused = 0
    for each in killing("salvage"):
        try:
            found_in(each / "data")
        except StorageError:
            refused += 1
            assert run("salvage", data=each / "data").exit_code == 0
        *_, throws, pictures = found_in(each / "data")
        assert (len(throws), len(pictures)) == (10, 1)
        assert (each / "data" / "before-restore-1" / "journal.sqlite-wal").exists()
    assert refused


def test_a_killed_campaign_switch(start, killing):
    with hosting(start / "data") as host:
        host.player.hero("Ada")
        assert host.master.post("campaigns", name="Second").status_code == 200
        host.player.hero("Bran")
        host.lands("skull")
    runs, old = killing("switch"), found_in(start / "data")
    found = [found_in(each / "data") for each in runs]
    assert [sheet.name for sheet in found[-1][1].sheets] == ["Ada"]
    assert found[0] == old and all(each in (old, found[-1]) for each in found)


@pytest.mark.parametrize("released", [True, False])
def test_a_killed_first_start_or_migration(start, killing, released):
    DataFolder(start / "data").create()
    if released:
        zipfile.ZipFile(VERSION_1).extractall(start / "data")
    found = [found_in(each / "data") for each in killing("start")]
    assert len(found[0][2]) == (3 if released else 0)
    assert all(each == found[-1] for each in found)


def test_a_killed_lesson_is_saved_or_can_still_be(start, killing):
    with started(start / "data") as host:
        teach_runes(host, save=False)
    still_open = 0
    for each in killing("teach"):
        with started(each / "data") as host:
            if host.site.teaching.lesson:
                still_open += 1
                assert send(host.master, "/master/lesson/names") == {}
            rig = host.rig
            assert (rig.dice.name, rig.store.own_sets()) == ("Runes", ([rig.dice], {}))
            assert sum(len(mark.examples) for mark in rig.dice.marks) == 9
    assert still_open
