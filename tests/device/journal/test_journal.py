import pytest

from device.data_folder import DataFolder, StorageError
from device.game import Game
from tests.support.hosting import hosting
from tests.support.journals import sql


def scribble(path):
    whole = path.read_bytes()
    path.write_bytes(whole[:8192] + b"\xff" * 4096 + whole[12288:])


def test_a_restart_finds_the_evening_as_it_was(tmp_path):
    with hosting(tmp_path) as host:
        host.player.ask("attack", attacker={"dice": 2}, defender={"who": host.player.hero("Ada")})
        host.player.do("correct", throw=host.lands("skull shield?"), die=1, face="skull")
        before = host.master.get("state")
    with hosting(tmp_path) as host:
        assert host.master.get("state") == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b"not a database" * 99), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10000]), "is damaged"),
        (scribble, "is damaged"),
        (lambda path: sql(path, "UPDATE events SET body = '{'"), "is damaged"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "another program"),
        (lambda path: sql(path, "PRAGMA user_version = 2"), "newer Skulltray"),
    ],
)
def test_a_journal_that_cannot_be_read_is_named_and_left_alone(tmp_path, spoil, cause):
    with hosting(tmp_path) as host:
        host.player.throw(skull=1)
    path = host.folder.journal
    spoil(path)
    spoilt = path.read_bytes()
    with pytest.raises(StorageError, match=cause) as refusal:
        Game(DataFolder(tmp_path))
    assert str(path) in str(refusal.value)
    assert path.read_bytes() == spoilt


def test_a_full_disk_is_told_to_everyone_and_play_goes_on_once_there_is_room(host, player):
    first = player.throw(skull=1)
    limit = host.game.journal._database.execute
    limit("PRAGMA max_page_count = 1")
    refused = player.post("throws", key="again", counts={"skull": 100})
    assert refused.status_code == 507 and "is full" in refused.json["error"]
    host.lands("skull " * 100)
    assert "is full" in player.http.get("/").text
    assert [each["id"] for each in player.get("throws")["throws"]] == [first]

    limit("PRAGMA max_page_count = 1000000")
    assert player.post("throws", key="again", counts={"skull": 100}).json == {"id": first + 1}
    assert player.get("state")["trouble"] == ""


def test_a_clock_that_jumps_back_reorders_nothing(host, player, monkeypatch):
    first = player.throw(skull=1)
    monkeypatch.setattr("device.journal.journal._now", lambda: "1970-01-01T00:00:00+00:00")
    second = player.throw(skull=2)
    host.master.post("evenings")
    assert [each["id"] for each in player.get("throws")["throws"]] == [second, first]


def test_a_sealed_evening_stays_as_it_stood(host, player, master):
    ada = player.hero("Ada")
    player.ask("attack", attacker={"dice": 2}, defender={"who": ada})
    blow = host.lands("skull skull")
    player.throw(shield=1, special=1)
    before = player.get("throws")
    assert [master.post("evenings", key="once").json for _ in range(2)] == [{"evening": 2}] * 2
    master.do("change-settings", changes={"combat": "funkoverse"})
    assert master.post("events", type="undo", event=blow).status_code == 400
    assert player.get("throws") == before
    assert player.get("state")["sheets"][0]["wounds"] == 1
