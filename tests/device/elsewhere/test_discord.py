import json
import re
import socket
import stat
import uuid
import zipfile

import pytest

from device.elsewhere.discord.message import message_of
from device.elsewhere.discord.poster import TEST_MESSAGE, Poster
from device.elsewhere.discord.webhook import DiscordError, Webhook
from device.game import history
from device.journal import back_up
from tests.support.elsewhere import TOKEN, fake_discord, hosting_elsewhere
from tests.support.processes import PATIENCE, as_master, call, served
from tests.support.routes import addresses, fetch

SETTINGS = "/master/elsewhere/discord"
ANA = {"name": "Ana", "dice": 2}


@pytest.fixture
def discord():
    with fake_discord() as discord:
        yield discord


@pytest.fixture(autouse=True)
def no_thread(monkeypatch):
    """These tests take its steps themselves, on a clock of their own."""
    monkeypatch.setattr(Poster, "_run", lambda _: None)


def send_a_test(caller, address="", key=None):
    return caller.http.post(SETTINGS, json={"key": key or uuid.uuid4().hex, "address": address})


@pytest.fixture
def on(host, discord):
    assert send_a_test(host.master, discord.address).status_code == 200
    discord.messages.clear()
    discord.requests.clear()
    return host


def post(host, later=0):
    """Does all that is due `later` seconds on, and returns the wait that follows."""
    now = host.poster.clock() + later
    host.poster.clock = lambda: now
    while (wait := host.poster.step()) == 0:
        pass
    return wait and round(wait, 3)


def warned(host):
    """What the game master's page says. Players are told nothing."""
    assert "Discord" not in host.player.http.get("/").text
    found = re.search(r'<p role="status">([^<]*Discord[^<]*)', host.master.http.get("/master").text)
    return found[1] if found else ""


def test_it_is_off_until_a_test_arrives_and_then_posts_only_later_throws(host, discord):
    host.player.throw(skull=1)
    assert post(host) is None and not host.poster.on
    assert send_a_test(host.player, discord.address).status_code == 401
    assert host.player.http.delete(SETTINGS).status_code == 401
    for _ in ("tapped", "twice"):
        assert send_a_test(host.master, f" {discord.address}\n", key="one").status_code == 200
    id = host.player.throw(shield=1)
    post(host)
    assert discord.texts == [TEST_MESSAGE, f"Thrown: 0 ☠️ 1 🔰 0 ❗\n-# Typed in · throw {id}"]
    host.master.http.delete(SETTINGS)
    host.player.throw(shield=1)
    assert post(host) is None and len(discord.requests) == 2
    assert not (host.folder.path / ".elsewhere/discord.json").exists()


def test_a_verdict_is_posted_with_its_picture_then_edited_and_deleted(on, discord):
    on.player.ask("test", side=ANA, need=2)
    id = on.lands("skull skull")
    post(on)
    (message,) = discord.messages.values()
    throw = on.player.get(f"throws/{id}")
    with on.player.http.get(throw["picture"]["url"]) as picture:
        assert message["files"] == [picture.data]
    first, verdict, *_, last = message["content"].replace("\\", "").splitlines()
    assert first.startswith("**Ana** threw 2 ☠️") and throw["outcome"]["verdict"] in verdict
    assert last == f"-# Read by the camera · throw {id}"
    on.player.do("correct", throw=id, die=0, face="shield")
    post(on)
    assert on.player.get(f"throws/{id}")["outcome"]["verdict"] in discord.texts[0].replace("\\", "")
    on.master.do("undo", event=id)
    post(on)
    assert [each.split()[0] for each in discord.requests] == ["POST", "PATCH", "DELETE"]
    assert not discord.messages and not warned(on)


def test_secret_and_doubtful_throws_are_not_posted(on, discord):
    on.master.post("throws", counts={"skull": 1}, secret=True)
    on.lands("skull?")
    hidden = on.player.throw(skull=2)
    on.master.do("ask", request={"type": "test", "side": ANA, "need": 1}, secret=True, throw=hidden)
    post(on)
    assert not discord.requests


@pytest.mark.parametrize(
    "name",
    ["@everyone <@&1> <#2>", "**a** _b_ ~~c~~ ||d|| `e` \\", "[x](https://a.b) :a:", "# 1. - > x"],
)
def test_a_name_is_never_a_mention_or_formatting(on, discord, name):
    on.player.ask("test", side={"name": name, "dice": 1}, need=1)
    on.player.throw(skull=1)
    post(on)
    (text,) = discord.texts
    assert text.count(name) == 0 and "@everyone" not in text
    assert re.sub(r"\\(.)", r"\1", text).replace("\u200b", "").startswith(f"**{name}** threw")
    unescaped = re.sub(r"\\.|\*\*|^-# |: ", "", text, flags=re.M)
    assert not set(unescaped) & set("*_~|`<>[]()#@:/\\-")


def test_a_long_verdict_is_cut_to_fit(host):
    host.player.ask("test", side=ANA, need=1)
    throw = history.throw(host.game, False, host.player.throw(skull=2))
    outcome = throw.outcome.model_copy(update={"notes": ("😀@\n# " * 500,) * 9})
    text = message_of(throw.model_copy(update={"outcome": outcome}))
    assert 1000 < len(text.encode("utf-16-le")) // 2 <= 2000 and "\n#" not in text
    assert text.startswith("**Ana**") and text.endswith(f"throw {throw.id}")


@pytest.mark.parametrize(
    ("answer", "seconds"),
    [
        ((429, {"retry_after": 1.5, "global": False}, ("Retry-After", "2")), 1.5),
        ((429, "<html>", ("Retry-After", "40")), 40),
        ((429, {"retry_after": 10**9}), 600),
        ((429, {"retry_after": "soon"}), 5),
    ],
)
def test_a_rate_limit_is_waited_out_and_the_order_kept(on, discord, answer, seconds):
    discord.script.append(answer)
    ids = [on.player.throw(skull=1)]
    assert post(on) == seconds and bool(warned(on)) == (seconds > 10)
    ids.append(on.player.throw(skull=2))
    assert post(on, seconds - 0.25) == 0.25 and len(discord.requests) == 1
    assert post(on, 0.3) is None and not warned(on)
    assert [int(each.split()[-1]) for each in discord.texts] == ids


@pytest.mark.parametrize("answer", ["drop", "stall", (502, "<html>"), (200, "<html>Sign in")])
def test_a_post_with_no_answer_is_sent_again_and_says_so(on, discord, answer, monkeypatch):
    discord.script.append(answer)
    on.player.throw(skull=1)
    with monkeypatch.context() as patch:
        if answer == "stall":
            patch.setattr("device.elsewhere.discord.webhook.TIMEOUT_SECONDS", 0.1)
        assert post(on) == 2 and "failing" in warned(on)
    discord.handled.get(timeout=PATIENCE), discord.handled.get(timeout=PATIENCE)
    assert post(on, 2) is None and not warned(on)
    assert "sent again" in discord.texts[-1]


def test_with_no_network_it_backs_off_and_later_posts_what_stands(on, discord, monkeypatch):
    def unreachable(*_):
        raise socket.gaierror

    with monkeypatch.context() as patch:
        patch.setattr(socket, "create_connection", unreachable)
        kept, _ = on.player.throw(skull=1), on.player.throw(skull=2)
        assert [post(on, 60) for _ in range(6)] == [2, 5, 15, 30, 60, 60]
        assert "cannot be reached" in warned(on)
        on.master.do("undo")
        on.player.do("correct", throw=kept, die=0, face="shield")
    post(on, 60)
    assert discord.texts == [f"Thrown: 0 ☠️ 1 🔰 0 ❗\n-# Typed in · throw {kept}"]
    assert len(discord.requests) == 1 and not warned(on)


def test_a_deleted_webhook_is_left_alone_until_the_next_test(on, discord):
    discord.script.append((404, {"message": f"Unknown Webhook {TOKEN}", "code": 10015}))
    on.player.throw(skull=1)
    post(on)
    post(on, 10**6)
    assert "Make a new one" in warned(on) and TOKEN not in warned(on)
    assert len(discord.requests) == 1
    assert send_a_test(on.master).status_code == 200
    post(on)
    assert len(discord.messages) == 2 and not warned(on)


def test_a_refused_message_holds_up_no_other_and_a_refused_picture_is_left_out(on, discord):
    discord.script.append((400, {"code": 200000}))
    on.player.throw(skull=1)
    post(on)
    assert "code 200000" in warned(on)
    discord.script.append((413, {"code": 40005}))
    id = on.lands("skull")
    post(on)
    (message,) = discord.messages.values()
    assert message["content"].endswith(f"throw {id}") and not message["files"] and not warned(on)


def test_a_message_that_someone_deleted_stays_deleted(on, discord):
    id = on.player.throw(skull=1)
    post(on)
    discord.messages.clear()
    on.player.do("correct", throw=id, die=0, face="shield")
    post(on)
    on.master.do("undo", event=id)
    assert post(on) is None and len(discord.requests) == 3
    assert not discord.messages and not warned(on)


def test_a_redirect_is_not_followed_and_a_failed_test_keeps_nothing(host, discord):
    with fake_discord() as other:
        discord.script.append((307, None, ("Location", other.address)))
        refusal = send_a_test(host.master, discord.address)
    assert refusal.status_code == 502 and "redirects" in refusal.json["error"]
    assert not other.requests and not host.poster.on


@pytest.mark.parametrize(
    "start",
    [
        "http://discord.com",
        "https://discord.com.example",
        "https://discord.com@example.invalid",
        "http://127.0.0.1:99999",
        "",
    ],
)
def test_only_a_webhooks_address_is_taken(start):
    with pytest.raises(ValueError, match="not a webhook") as refusal:
        Webhook.at(f"{start}/api/webhooks/1234/{TOKEN}")
    assert TOKEN not in str(refusal.value)


def test_discords_other_names_and_threads_are_understood(host, discord):
    for start in ("ptb.discord.com/api", "discordapp.com/api/v6"):
        assert Webhook.at(f"https://{start}/webhooks/1/a-b_c") == Webhook("1/a-b_c")
    send_a_test(host.master, f"{discord.address}?thread_id=77")
    host.player.throw(skull=1)
    post(host)
    host.master.do("undo")
    post(host)
    assert [each.endswith("thread_id=77") for each in discord.requests] == [True] * 3


def test_the_real_address_is_sent_only_over_tls(monkeypatch):
    asked = []
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.create_connection(server.getsockname()) as line,
        server.accept()[0] as far_end,
    ):
        monkeypatch.setattr(socket, "create_connection", lambda to, *_: asked.append(to) or line)
        far_end.sendall(b"HTTP/1.0 200 OK\r\n\r\n")
        with pytest.raises(DiscordError, match="not trusted"):
            Webhook.at(f"https://discord.com/api/webhooks/1234/{TOKEN}").post("Hello")
        assert asked == [("discord.com", 443)] and TOKEN.encode() not in far_end.recv(2**16)


def test_the_address_is_in_one_private_file_and_nowhere_else(on, discord, tmp_path, caplog):
    caplog.set_level("DEBUG")
    discord.script.extend([(500, {"message": discord.address})] * 2)
    id = on.player.throw(skull=1)
    post(on)
    shown = [fetch(on.master, each) for each in addresses(on.app, "GET", [id])]
    for address in (discord.address, f"{discord.address}!", discord.address * 9):
        shown.append(refusal := send_a_test(on.master, address).text)
        assert "error" in refusal
    assert TOKEN not in "".join([*shown, caplog.text, repr(on.poster._posted)])
    back_up(on.folder, tmp_path / "backup.zip", lambda _: None)
    with zipfile.ZipFile(tmp_path / "backup.zip") as backup:
        assert not any(TOKEN.encode() in backup.read(name) for name in backup.namelist())
    files = [each for each in on.folder.path.rglob("*") if each.is_file()]
    (file,) = (each for each in files if TOKEN.encode() in each.read_bytes())
    assert [stat.S_IMODE(each.stat().st_mode) for each in (file, file.parent)] == [0o600, 0o700]


def test_damaged_settings_are_named_without_being_quoted(tmp_path, discord):
    (tmp_path / ".elsewhere").mkdir()
    (tmp_path / ".elsewhere/discord.json").write_text(json.dumps({"address": discord.address}))
    with hosting_elsewhere(tmp_path) as host:
        assert "cannot be read" in warned(host) and TOKEN not in warned(host)
        assert send_a_test(host.master, discord.address).status_code == 200 and not warned(host)


def test_after_a_restart_it_posts_nothing_twice_and_still_edits(tmp_path, discord, monkeypatch):
    monkeypatch.setattr("device.elsewhere.discord.channel.MOST_THROWS", 2)
    with hosting_elsewhere(tmp_path) as host:
        send_a_test(host.master, discord.address)
        ids = []
        for _ in range(3):
            ids.append(host.player.throw(skull=1))
            post(host)
    with hosting_elsewhere(tmp_path) as host:
        for id in ids:
            host.player.do("correct", throw=id, die=0, face="shield")
        post(host)
    assert ["1 🔰" in each for each in discord.texts[1:]] == [False, True, True]


def test_a_real_table_plays_on_through_a_stalled_post_and_resumes_after_a_kill(tmp_path, discord):
    def throw(port, key):
        return call(port, "/api/v1/throws", {"key": key, "counts": {"skull": 1}})["id"]

    def handled():
        return discord.handled.get(timeout=PATIENCE)

    with served(tmp_path) as (_, port):
        call(port, SETTINGS, {"key": "test", "address": discord.address}, as_master(tmp_path))
        discord.script.append("stall")
        first = throw(port, "first")
        assert [handled(), handled()] == ["POST", "POST"]
        second = throw(port, "second")
        cursor = call(port, "/api/v1/feed?after=0")["cursor"]
        assert len(discord.requests) == 2
    with served(tmp_path) as (_, port):
        assert [handled(), handled()] == ["POST", "POST"]
        assert call(port, f"/api/v1/feed?after={cursor}")["entries"] == []
        ends = [each.rpartition("throw ")[2] for each in discord.texts[1:]]
        assert ends == [f"{first}", f"{first} · sent again, so it may be here twice", f"{second}"]
        call(port, "/api/v1/events", {"key": "undo", "type": "undo"}, as_master(tmp_path))
        assert handled() == "DELETE" and len(discord.messages) == 3
