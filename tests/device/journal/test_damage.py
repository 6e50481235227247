"""Damage is named, never written over, and what is sound can be kept."""

import csv
import io
import shutil
import zipfile
from contextlib import closing
from random import Random

import pytest

from device.data_folder import DataFolder, StorageError
from device.game import Game
from device.journal import log
from tests.support.hosting import hosting
from tests.support.journals import (
    FRAME_BYTES,
    contents,
    flip,
    found_in,
    killed_in_play,
    run,
    sql,
    throws_in,
)

THROWS = 40
EVERY_THROW = list(range(THROWS, 0, -1))


@pytest.fixture(scope="module")
def killed(tmp_path_factory):
    return killed_in_play(tmp_path_factory.mktemp("killed") / "data", THROWS)


@pytest.fixture
def folder(killed, tmp_path):
    return DataFolder(shutil.copytree(killed.path, tmp_path / "data"))


def flipping(place):
    return lambda journal: flip(log.log_of(journal), place)


SPOILT = {
    "emptied": (lambda journal: journal.write_bytes(b""), "it is empty"),
    "removed": (lambda journal: journal.unlink(), "it is gone"),
    "a page of the log": (flipping(32 + 20 * FRAME_BYTES + 999), "breaks off"),
    "a frame's number": (flipping(32 + 20 * FRAME_BYTES + 3), "breaks off"),
    "a frame's salt": (flipping(32 + 20 * FRAME_BYTES + 9), "breaks off"),
    "a frame's checksum": (flipping(32 + 20 * FRAME_BYTES + 17), "breaks off"),
    "the log's salt": (flipping(17), "breaks off"),
    "the log's checksum": (flipping(25), "breaks off"),
}


@pytest.mark.parametrize(("spoil", "cause"), SPOILT.values(), ids=SPOILT)
def test_damage_that_sqlite_passes_over_is_refused_and_then_salvaged(folder, spoil, cause):
    spoil(folder.journal)
    spoilt = contents(folder.path)
    with pytest.raises(StorageError, match=f"{cause}.*skulltray salvage"):
        Game(folder)
    assert cause in run("backup", folder.path.parent / "b.zip", data=folder.path).stderr
    assert contents(folder.path) == spoilt

    assert "before-restore-1" in run("salvage", data=folder.path).output
    assert throws_in(folder.path) == EVERY_THROW
    journal_files = {name: data for name, data in spoilt.items() if "journal" in name.name}
    assert contents(folder.path / "before-restore-1") == journal_files
    with hosting(folder.path) as host:
        assert host.player.throw(skull=1) == THROWS + 1


def test_no_flipped_bit_in_the_log_loses_a_throw_in_silence(killed, tmp_path):
    rng, size = Random(0), log.log_of(killed.journal).stat().st_size
    last = [size - 1, *(size - FRAME_BYTES + place for place in (2, 7, 9, 17))]
    for number, place in enumerate([*last, 0, 10, *rng.sample(range(size), 10)]):
        folder = DataFolder(shutil.copytree(killed.path, tmp_path / str(number)))
        flip(log.log_of(folder.journal), place)
        spoilt = log.read(folder.journal)
        try:
            with closing(Game(folder)) as game:
                assert "unfinished-log-1" in game.now.trouble
                assert game.now.evening.last_id == THROWS - 1
                assert (folder.path / "unfinished-log-1").read_bytes() == spoilt
            with closing(Game(folder)) as game:
                assert game.now.trouble == ""
        except StorageError as error:
            assert "breaks off" in str(error) and log.read(folder.journal) == spoilt


def test_a_log_that_has_begun_again_over_older_frames_is_sound(tmp_path):
    with hosting(tmp_path / "live") as host:
        for _ in range(20):
            host.player.throw(skull=1)
        host.game.journal._database.execute("PRAGMA wal_checkpoint(RESTART)")
        host.player.throw(skull=1)
        shutil.copytree(tmp_path / "live", tmp_path / "data")
    with closing(Game(DataFolder(tmp_path / "data"))) as game:
        assert (game.now.evening.last_id, game.now.trouble) == (21, "")


def test_whichever_page_is_scribbled_on_the_rest_is_kept(folder, tmp_path):
    with hosting(folder.path) as host:
        host.master.post("evenings")
        last = [host.player.throw(shield=2) for _ in range(THROWS)][-1]
    whole = folder.journal.read_bytes()
    kept = []
    for start in range(0, len(whole), log.PAGE_BYTES):
        copy = DataFolder(tmp_path / str(start))
        copy.create()
        scribble = b"\xff" * log.PAGE_BYTES
        copy.journal.write_bytes(whole[:start] + scribble + whole[start + len(scribble) :])
        told = run("salvage", data=copy.path)
        assert told.exit_code == 0, told.output
        kept.append(len(throws_in(copy.path)))
        assert kept[-1] == last or "unreadable" in told.output
        with hosting(copy.path) as host:
            host.player.throw(skull=1)
            assert host.master.post("evenings").status_code == 200
    assert min(kept) >= THROWS and sorted(kept)[len(kept) // 2] >= last - 10


def an_evening(path):
    with hosting(path) as host:
        ada = host.player.hero("Ada")
        host.master.post("evenings")
        host.player.ask("attack", attacker={"dice": 2}, defender={"who": ada})
        blow = host.lands("skull skull")
        host.player.throw(shield=1, special=1)
        trap = host.master.do("adjust", who=ada, counter="wounds", by=2)
        host.master.do("undo")
        return host.folder, blow, trap


def test_a_damaged_event_is_named_by_backup_and_restore(tmp_path):
    folder, _, trap = an_evening(tmp_path / "data")
    sql(folder.journal, f"UPDATE events SET body = CAST(x'7bff' AS TEXT) WHERE id = {trap}")
    refusal = run("backup", tmp_path / "b.zip", data=folder.path).stderr
    assert f"event {trap} cannot be read" in refusal and str(folder.journal) in refusal
    assert [each.name for each in tmp_path.iterdir()] == ["data"]

    with zipfile.ZipFile(tmp_path / "b.zip", "w") as zipped:
        zipped.writestr("skulltray-backup.json", '{"version": 1}')
        zipped.write(folder.journal, folder.journal.name)
    refusal = run("restore", tmp_path / "b.zip", data=tmp_path / "new").stderr
    assert f"event {trap} cannot be read" in refusal and "--salvage" in refusal
    assert contents(tmp_path / "new") == {}
    told = run("restore", tmp_path / "b.zip", "--salvage", data=tmp_path / "new").stderr
    assert f"Event {trap}, at " in told
    assert found_in(tmp_path / "new")[1].sheets[0].wounds == 1


@pytest.mark.parametrize(
    ("damage", "told"),
    [
        ("events SET body = '{{' WHERE id = {blow}", "Salvaged"),
        ("events SET seen = '[' WHERE id = {blow}", "lost its picture"),
        ("events SET body = '' WHERE id = {trap}", "was lost"),
        ("evenings SET opening = '7' WHERE id = 2", "as the one before ended"),
        ("ties SET tie = '{{'", "was not changed"),
    ],
)
def test_a_salvaged_evening_has_the_same_verdict(tmp_path, damage, told):
    folder, blow, trap = an_evening(tmp_path)
    _, table, throws, _ = found_in(tmp_path)
    sql(folder.journal, f"UPDATE {damage.format(blow=blow, trap=trap)}")
    assert told in run("salvage", data=tmp_path).output
    _, salvaged, kept, _ = found_in(tmp_path)
    assert salvaged == table
    assert [each["outcome"] for each in kept] == [each["outcome"] for each in throws]


def test_a_damaged_sealed_record_is_named_and_the_rest_is_shown(host, tmp_path):
    first, gap, last = (host.lands("skull") for _ in range(3))
    host.master.post("evenings")
    sql(host.folder.journal, f"UPDATE sealed_throws SET record = '{{\"id' WHERE id = {gap}")
    named = f"The record of throw {gap}, in evening 1, is damaged."
    listed = [(each["id"], each["source"]) for each in host.player.get("throws")["throws"]]
    assert listed == [(last, "camera"), (gap, "damaged"), (first, "camera")]
    assert named in host.player.http.get("/panels/history").text
    assert named in host.player.http.get(f"/panels/throws/{gap}").text
    assert host.master.http.get("/master/fairness").status_code == 200
    rows = csv.DictReader(io.StringIO(host.player.http.get("/api/v1/history.csv").text))
    assert [(r["skull"], r["verdict"]) for r in rows] == [("1", ""), ("", named), ("1", "")]
    backup = run("backup", tmp_path / "b.zip", data=host.folder.path)
    assert (backup.exit_code, backup.stderr) == (0, f"{named}\n")


def test_a_damaged_campaign_is_named_and_the_open_one_goes_on(host, tmp_path):
    host.master.post("campaigns", name="Second")
    sql(host.folder.journal, "UPDATE campaigns SET shelved = '{' WHERE shelved IS NOT NULL")
    refusal = host.master.post("campaigns/switch", id=host.game.journal.campaigns()[1].id)
    assert "First campaign is damaged" in refusal.json["error"]
    assert "First campaign" in run("backup", tmp_path / "b.zip", data=host.folder.path).stderr


def test_a_backup_needs_to_write_nothing_beside_the_journal(folder, tmp_path):
    # Root may write anywhere, so this stands in for a full or read-only disk.
    (folder.path / "journal.sqlite-shm").symlink_to(tmp_path / "nowhere" / "at-all")
    before = contents(folder.path)
    assert run("backup", tmp_path / "b.zip", data=folder.path).exit_code == 0
    assert contents(folder.path) == before
    run("restore", tmp_path / "b.zip", data=tmp_path / "new")
    assert throws_in(tmp_path / "new") == EVERY_THROW


def test_salvage_tells_of_an_unreadable_last_write(folder):
    flip(log.log_of(folder.journal), -1)
    assert "unfinished-log-1" in run("salvage", data=folder.path).output
