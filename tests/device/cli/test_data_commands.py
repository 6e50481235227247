import time
import zipfile

import pytest

from tests.support.hosting import hosting
from tests.support.journals import VERSION_1, contents, run


def test_the_pin_shown_is_the_one_that_unlocks(host):
    assert run("pin", data=host.folder.path).output == f"{host.pin}\n"
    renewed = run("pin", "--new", data=host.folder.path).output.strip()
    assert not host.master.get("state")["master"]
    assert host.master.post("login", pin=renewed).status_code == 200


def test_a_backup_made_during_play_restores_elsewhere(host, tmp_path):
    host.lands("skull shield")
    host.master.post("evenings")
    host.player.throw(special=2)
    assert run("backup", tmp_path / "b.zip", data=host.folder.path).exit_code == 0
    assert run("restore", tmp_path / "b.zip", data=tmp_path / "new").exit_code == 0
    with hosting(tmp_path / "new") as restored:
        throws = restored.player.get("throws")["throws"]
        assert throws == host.player.get("throws")["throws"]
        with restored.player.http.get(throws[1]["picture"]["url"]) as picture:
            assert picture.status_code == 200
    assert "pin.json" not in zipfile.ZipFile(tmp_path / "b.zip").namelist()


def test_a_backup_from_the_first_release_still_plays(tmp_path):
    assert run("restore", VERSION_1, data=tmp_path).exit_code == 0
    with hosting(tmp_path) as host:
        tonight, block, blow = host.player.get("throws")["throws"]
        assert (tonight["evening"], tonight["dice"][1]["spot"]["size"]) == (2, 40)
        assert (blow["source"], blow["counts"]["skull"]) == ("camera", 3)
        assert block["outcome"]["amount"] == 2
        assert host.master.get("state")["sheets"][1]["wounds"] == 2
        assert host.player.post("throws", key="frozen", counts={"skull": 1}).json == {"id": 5}


def test_restoring_sets_the_old_data_aside(tmp_path):
    (tmp_path / "journal.sqlite").write_text("damaged")
    assert "before-restore-1" in run("restore", VERSION_1, data=tmp_path).output
    assert (tmp_path / "before-restore-1" / "journal.sqlite").read_text() == "damaged"


def test_restoring_under_a_running_server_is_refused(host):
    with host.folder.claimed():
        assert "Another Skulltray" in run("restore", VERSION_1, data=host.folder.path).stderr


def zipped(path, manifest, journal):
    with zipfile.ZipFile(path, "w") as file:
        file.writestr("skulltray-backup.json", manifest)
        file.writestr("journal.sqlite", journal)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.write_bytes(VERSION_1.read_bytes()[:-200]), "not a whole backup"),
        (lambda path: zipped(path, '{"version": 1}', "not a database" * 99), "not a whole backup"),
        (lambda path: zipped(path, "[]", ""), "not a whole backup"),
        (lambda path: zipped(path, '{"version": 2}', ""), "newer Skulltray"),
    ],
)
def test_a_bad_backup_changes_nothing(tmp_path, spoil, cause):
    run("restore", VERSION_1, data=tmp_path / "data")
    before = contents(tmp_path / "data")
    spoil(tmp_path / "bad.zip")
    refusal = run("restore", tmp_path / "bad.zip", data=tmp_path / "data").stderr
    assert cause in refusal and "bad.zip" in refusal
    assert contents(tmp_path / "data") == before


def test_a_backup_overwrites_no_file_and_needs_a_journal(host, tmp_path):
    (tmp_path / "b.zip").write_text("mine")
    assert "exists already" in run("backup", tmp_path / "b.zip", data=host.folder.path).stderr
    assert "no journal" in run("backup", tmp_path / "c.zip", data=tmp_path / "none").stderr


@pytest.mark.parametrize("seconds", [86_400, 5e9], ids=["1970", "2128"])
def test_a_backup_needs_no_clock(host, tmp_path, monkeypatch, seconds):
    host.lands("skull")
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: seconds)
        assert run("backup", tmp_path / "b.zip", data=host.folder.path).exit_code == 0
    assert run("restore", tmp_path / "b.zip", data=tmp_path / "new").exit_code == 0
