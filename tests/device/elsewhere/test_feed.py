import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from device.data_folder import DataFolder, StorageError
from device.elsewhere.feed.store import Store
from device.game.visibility import TableView
from device.journal import back_up, restore
from tests.device.game.test_canaries import fight_a_little, play_a_little, seat_everyone
from tests.support.canaries import CANARY
from tests.support.elsewhere import Reader, hosting_elsewhere
from tests.support.hosting import hosting

ANA, BO = ({"name": name, "dice": 2} for name in ("Ana", "Bo"))


def challenge(caller, **more):
    return caller.ask("challenge", challenger=ANA, challengee=BO, **more)


def test_a_throw_its_fix_its_undo_and_its_redo_come_in_order(player, master):
    reader = Reader(player)
    assert reader.news() == []
    id = player.throw(skull=2)
    player.do("correct", throw=id, die=0, face="shield")
    master.do("undo", event=id)
    master.do("redo")
    assert reader.news() == [(kind, id) for kind in ("thrown", "corrected", "withdrawn", "thrown")]
    assert [each["throw"]["counts"]["skull"] for each in reader.entries] == [2, 1, 1, 1]
    assert reader.throws[id] == player.get(f"throws/{id}")
    assert reader.news() == []


def test_a_verdict_comes_with_the_throw_that_settles_it_and_follows_a_fix(player, master):
    reader = Reader(player)
    challenge(player)
    first, second = player.throw(skull=2), player.throw(skull=1, shield=1)
    assert reader.news() == [("thrown", first), ("thrown", second)]
    assert reader.throws[second]["outcome"]["result"] == "win"
    player.do("correct", throw=first, die=0, face="shield")
    player.do("correct", throw=first, die=1, face="shield")
    assert reader.news() == [("corrected", first), ("corrected", second)] * 2
    assert {each["outcome"]["result"] for each in reader.throws.values()} == {"lose"}
    master.do("undo", event=second)
    assert reader.news() == [("withdrawn", second), ("corrected", first)]
    assert reader.throws[first]["outcome"] is None


def test_a_verdict_that_a_tap_settles_is_told_once(player):
    reader = Reader(player)
    request = challenge(player)
    first, second = player.throw(skull=2), player.throw(skull=1)
    player.do("accept", request=request)
    assert reader.news() == [("thrown", first), ("thrown", second), ("corrected", second)]
    assert reader.throws[second]["outcome"]["throws"] == [first, second]


def test_a_fix_reaches_the_later_verdicts_that_it_changes(player, master):
    orc, reader = master.hero("Orc", body=3, stats={"defence": 1}), Reader(player)
    throws = []
    for _ in range(2):
        player.ask("attack", attacker=ANA, defender={"who": orc})
        throws += player.throw(skull=2), player.throw(skull=1)
    reader.news()
    assert reader.throws[throws[2]]["outcome"]["headline"]
    player.do("correct", throw=throws[0], die=0, face="shield")
    player.do("correct", throw=throws[0], die=1, face="shield")
    assert ("corrected", throws[2]) in reader.news()
    assert reader.throws[throws[2]]["outcome"] is None


def test_a_doubtful_throw_is_told_only_once_it_is_sure(host, player, master):
    reader = Reader(player)
    doubtful, phantom = host.lands("skull shield?"), host.lands("skull~")
    player.http.delete(f"/api/v1/throws/{phantom}", json={"key": "no"})
    later = player.throw(shield=1)
    assert reader.news() == [("thrown", later)]
    player.do("confirm", throw=doubtful)
    assert reader.news() == [("thrown", doubtful)]
    master.do("undo")
    assert reader.news() == [("withdrawn", doubtful)]


def test_a_doubt_that_a_new_evening_settles_is_told_with_its_verdict(tmp_path):
    with hosting_elsewhere(tmp_path) as host:
        reader = Reader(host.player)
        host.player.ask("test", side=ANA, need=1)
        id = host.lands("skull shield?")
        host.master.post("evenings")
        assert reader.news() == []
        host.player.do("confirm", throw=id)
        assert reader.news() == [("thrown", id)]
        assert reader.throws[id]["outcome"]["result"] == "success"
    for _ in ("tonight", "sealed"):
        with hosting_elsewhere(tmp_path) as host:
            reader.caller = host.player
            host.master.post("evenings")
            assert reader.news() == []


def test_players_are_told_no_secret_until_it_is_one_no_longer(player, master):
    public, whole = Reader(player), Reader(master)
    secret = master.post("throws", counts={"skull": 1}, secret=True).json["id"]
    troll = master.stones("Troll", monster=True, dice="HI")
    master.ask("check", side={"who": troll, "ability": "Y"}, difficulty=1)
    check = master.throw(Y=2)
    assert ("thrown", secret) in whole.news() and ("thrown", secret) not in public.news()
    assert whole.throws[check]["outcome"]["working"]
    assert not public.throws[check]["outcome"]["working"]
    assert master.get("feed?view=player") == player.get("feed")
    master.do("edit-sheet", who=troll, changes={"monster": False})
    assert public.news() == [("corrected", check)]
    assert public.throws[check]["outcome"]["working"]


def test_a_throw_that_becomes_secret_is_withdrawn_from_players_alone(player, master):
    public, whole = Reader(player), Reader(master)
    id = player.throw(skull=2)
    master.do("ask", request={"type": "test", "side": ANA, "need": 1}, secret=True, throw=id)
    assert public.news() == [("thrown", id), ("withdrawn", id)]
    assert not any(each["throw"]["outcome"] or each["throw"]["name"] for each in public.entries)
    assert whole.news() == [("thrown", id), ("corrected", id)]
    master.do("undo")
    assert public.news() == [("thrown", id)]


def test_a_new_evening_or_campaign_or_name_withdraws_and_corrects_nothing(host, master):
    reader, ids = Reader(master), [master.throw(skull=1)]
    first = host.game.now.campaign.id
    for path, body in [
        ("campaigns/rename", {"id": first, "name": "Renamed"}),
        ("evenings", {}),
        ("campaigns", {"name": "Another"}),
        ("campaigns/switch", {"id": first}),
    ]:
        assert master.post(path, **body).status_code == 200
        master.hero(f"Hero {len(ids)}")
        ids.append(master.throw(skull=1))
    assert reader.news() == [("thrown", id) for id in ids]


def test_what_happened_while_the_feed_was_not_written_is_told_at_the_next_start(tmp_path):
    with hosting_elsewhere(tmp_path) as host:
        reader = Reader(host.player)
        kept, fixed, undone = (host.player.throw(skull=1) for _ in range(3))
        reader.news()
    with hosting(tmp_path) as host:
        host.master.do("undo")
        host.player.do("correct", throw=fixed, die=0, face="shield")
        sealed = host.player.throw(skull=1)
        host.master.post("evenings")
        tonight = host.player.throw(skull=1)
    with hosting_elsewhere(tmp_path) as host:
        reader.caller = host.player
        assert reader.news() == [
            *(("withdrawn", undone), ("corrected", fixed)),
            *(("thrown", sealed), ("thrown", tonight)),
        ]
        assert reader.throws[kept] == host.player.get(f"throws/{kept}")


def test_a_restored_backup_withdraws_what_it_lacks_and_the_cursor_goes_on(tmp_path):
    folder, backup = DataFolder(tmp_path / "data"), tmp_path / "backup.zip"
    with hosting_elsewhere(folder.path) as host:
        reader = Reader(host.player)
        host.player.throw(skull=1)
        host.master.post("evenings")
        fixed = host.player.throw(skull=1)
        back_up(folder, backup, lambda _: None)
        lost = [host.player.throw(skull=2)]
        host.player.do("correct", throw=fixed, die=0, face="shield")
        for _ in range(2):
            host.master.post("evenings")
            lost.append(host.player.throw(skull=3))
        reader.news()
    restore(folder, backup, lambda _: None)
    with hosting_elsewhere(folder.path) as host:
        reader.caller = host.player
        assert host.player.throw(shield=4) == lost[0]
        withdrawn = [("withdrawn", id) for id in reversed(lost)]
        assert reader.news() == [*withdrawn, ("corrected", fixed), ("thrown", lost[0])]
        assert reader.throws == {each["id"]: each for each in host.player.get("throws")["throws"]}
    restore(elsewhere := DataFolder(tmp_path / "other"), backup, lambda _: None)
    with hosting_elsewhere(elsewhere.path) as host:
        refusal = host.player.http.get(f"/api/v1/feed?after={reader.cursor}")
        assert refusal.status_code == 410 and "after=0" in refusal.json["error"]


@pytest.mark.parametrize("seed", range(2))
def test_in_random_play_the_feed_adds_up_to_the_history_and_leaks_nothing(host, seed, monkeypatch):
    host.game.rng = rng = Random(seed)
    monkeypatch.setattr("device.web.api.throws.SystemRandom", lambda: rng)
    seat_everyone(host)
    readers, kinds = (Reader(host.player), Reader(host.master)), set()
    for round in range(25):
        if round % 8 == 7:
            fight_a_little(host, rng)
        list(play_a_little(host, rng))
        if round % 3 == 2:
            early = rng.choice([*readers[1].throws, None])
            host.master.post("events", type="undo", event=early)
        if round % 6 == 5:
            host.master.post("events", type="redo")
        for reader in readers:
            kinds |= {kind for kind, _ in reader.news()}
            throws = reader.caller.get("throws?limit=1000")["throws"]
            assert reader.throws.keys() == {each["id"] for each in throws if each["sure"]}
            verdicts = [each["outcome"] for each in reader.throws.values()]
            for throw in throws:
                assert reader.throws[throw["id"]] in (throw, throw | {"outcome": None})
                assert not throw["outcome"] or throw["outcome"] in verdicts
        assert not CANARY.search(json.dumps(readers[0].entries))
    assert len(kinds) == 3 and CANARY.search(json.dumps(readers[1].throws))


def test_a_throw_late_in_an_evening_looks_at_no_earlier_ones(player, monkeypatch):
    reader, made, make = Reader(player), [], TableView._entry
    for _ in range(20):
        player.throw(skull=1)
    reader.news()
    monkeypatch.setattr(TableView, "_entry", lambda *given: made.append(1) or make(*given))
    id = player.throw(skull=1)
    assert reader.news() == [("thrown", id)] and 0 < len(made) <= 4


def events_of(response):
    """The id, name and data of each."""
    for chunk in response.response:
        fields = dict(line.split(": ", 1) for line in chunk.decode().splitlines() if line)
        if "event" in fields:
            yield fields.get("id"), fields["event"], json.loads(fields["data"])


def test_the_stream_sends_every_page_and_resumes_from_its_last_id(player, master, monkeypatch):
    monkeypatch.setattr("device.elsewhere.feed.feed.PAGE_SIZE", 2)
    ids = [player.throw(skull=1) for _ in range(3)]
    with player.http.get("/api/v1/feed/stream?after=0") as response:
        events = events_of(response)
        pages = [next(events), next(events)]
        assert [[e["throw"]["id"] for e in p["entries"]] for *_, p in pages] == [ids[:2], ids[2:]]
        master.post("throws", counts={"skull": 1}, secret=True)
        assert next(events) == (None, "beat", {})
        ids.append(player.throw(skull=1))
        last, name, page = next(events)
        assert (name, page["entries"][0]["throw"]["id"]) == ("feed", ids[3])
    missed = player.throw(skull=1)
    with player.http.get("/api/v1/feed/stream?after=0", headers={"Last-Event-ID": last}) as again:
        assert [each["throw"]["id"] for each in next(events_of(again))[2]["entries"]] == [missed]
    assert player.get("feed?after=now")["entries"] == []


def test_locking_ends_the_game_masters_stream(master):
    with master.http.get("/api/v1/feed/stream") as response:
        events = events_of(response)
        next(events)
        master.http.delete("/api/v1/login")
        assert list(events) == []


@pytest.mark.parametrize("path", ["feed", "feed/stream"])
def test_a_bad_cursor_is_refused(player, path):
    for after, status in {"": 400, "-1": 400, "x": 400, "9" * 30: 400, "²": 400, "7": 410}.items():
        assert player.http.get(f"/api/v1/{path}?after={after}").status_code == status


def full(*_):
    raise StorageError("The disk is full.")


def test_a_full_disk_delays_the_feed_and_loses_nothing(player, master, monkeypatch):
    reader = Reader(player)
    reader.news()
    with monkeypatch.context() as patch:
        patch.setattr(Store, "append", full)
        id = player.throw(skull=1)
        master.do("undo")
        assert player.http.get("/api/v1/feed").status_code == 507
    assert reader.news() == [("thrown", id), ("withdrawn", id)]


def test_a_feed_that_falls_far_behind_tells_only_what_came_of_it(player, master, monkeypatch):
    reader = Reader(player)
    reader.news()
    with monkeypatch.context() as patch:
        patch.setattr("device.elsewhere.feed.feed._MOST_EVENTS_WAITING", 10)
        patch.setattr(Store, "append", full)
        player.throw(skull=1)
        master.do("undo")
        kept = [player.throw(shield=1) for _ in range(5)]
    assert reader.news() == [("thrown", id) for id in kept]


@pytest.mark.parametrize("words", ["delete feed.sqlite", "newer Skulltray"])
def test_a_feed_that_cannot_be_read_is_named_and_play_goes_on(tmp_path, words):
    (file := tmp_path / ".elsewhere/feed.sqlite").parent.mkdir()
    if "newer" in words:
        with closing(sqlite3.connect(file)) as newer:
            newer.execute("PRAGMA user_version = 2")
    else:
        file.write_text("not a database " * 100)
    before = file.read_bytes()
    with hosting_elsewhere(tmp_path) as host:
        host.player.throw(skull=1)
        assert words in host.player.http.get("/api/v1/feed").json["error"]
        assert host.player.http.get("/live/overlay/now").json == {"card": ""}
    assert file.read_bytes() == before


def test_version_1_of_its_files_opens(tmp_path):
    shutil.copytree(Path(__file__).with_name("version-1"), tmp_path / ".elsewhere")
    with closing(sqlite3.connect(tmp_path / ".elsewhere/feed.sqlite")) as db:
        db.executescript((tmp_path / ".elsewhere/feed.sql").read_text(encoding="utf-8"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("device.elsewhere.discord.poster.Poster._run", lambda _: None)
        with hosting_elsewhere(tmp_path) as host:
            reader = Reader(host.player)
            # The journal here is an empty one.
            assert reader.news() == [("thrown", 2), ("withdrawn", 2)]
            assert reader.entries[0]["throw"]["outcome"]["result"] == "success"
            assert host.poster.on and not host.poster.trouble
            assert set(host.site.open_to.values()) == {"http://localhost:30000"}
