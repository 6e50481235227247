import json

import pytest

from device.pin import renew_pin
from tests.support.hosting import Caller, hosting

ADA, ORC, OPEN, HIDDEN, SECRET_THROW = 1, 2, 3, 4, 5
TEST = {"type": "test", "side": {"dice": 2}, "need": 1}


@pytest.fixture
def secrets(master):
    master.hero("Ada")
    master.hero("Orc", monster=True, body=4321, notes="afraid of geese")
    master.ask("test", side={"who": ORC, "dice": 2}, need=1)
    master.ask("test", side={"name": "Lurker", "dice": 77}, need=1, secret=True)
    master.post("throws", counts={"skull": 66}, secret=True)


def states(response):
    for message in response.response:
        if message.startswith(b"event: state"):
            yield json.loads(message.split(b"data: ")[1])


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("evenings", {}),
        ("camera", {"action": "pause"}),
        ("throws", {"software": 2, "secret": True}),
        ("throws", {"software": True, "request": HIDDEN}),
        ("events", {"type": "undo"}),
        ("events", {"type": "cancel", "request": OPEN}),
        ("events", {"type": "reorder", "request": OPEN, "position": 1}),
        ("events", {"type": "ask", "request": TEST, "secret": True}),
        ("events", {"type": "ask", "request": TEST, "first": True}),
        ("events", {"type": "ask", "request": TEST, "throw": SECRET_THROW}),
        ("events", {"type": "attach", "throw": SECRET_THROW, "request": OPEN}),
        ("events", {"type": "accept", "request": HIDDEN}),
        ("events", {"type": "repeat", "request": HIDDEN}),
        ("events", {"type": "discard", "throw": SECRET_THROW, "die": 0}),
        ("events", {"type": "change-settings", "changes": {"game": "stones"}}),
        ("events", {"type": "set-spellbook", "text": ""}),
        ("events", {"type": "rest"}),
        ("events", {"type": "adjust", "who": ORC, "counter": "wounds", "by": 1}),
        ("events", {"type": "edit-sheet", "who": ORC, "changes": {"monster": False}}),
        ("events", {"type": "edit-sheet", "who": ADA, "changes": {"monster": True}}),
        ("events", {"type": "copy-sheet", "who": ORC}),
        ("events", {"type": "remove-sheet", "who": ADA}),
    ],
)
def test_the_game_masters_actions_need_the_pin(secrets, player, master, path, body):
    assert player.post(path, **body).status_code == 401
    assert master.post(path, **body).status_code == 200


@pytest.mark.parametrize(
    "path",
    [
        *("/", "/shared", "/master", "/live/player/now", "/live/master/now", "/api/v1/state"),
        *("/api/v1/throws", "/api/v1/history.csv", "/api/v1/history.json", "/panels/history"),
        *("/panels/history?view=master", "/panels/ask/attack", "/panels/dice"),
        *(f"/api/v1/throws/{SECRET_THROW}", f"/panels/throws/{SECRET_THROW}"),
        f"/panels/sheets/{ORC}",
    ],
)
def test_players_are_shown_no_secret(secrets, player, master, path):
    for _ in ("tonight", "sealed"):
        shown = player.http.get(path).text
        assert not any(secret in shown for secret in ("4321", "geese", "Lurker"))
        master.post("evenings")


def test_the_stream_gives_each_their_own_view_and_follows_the_game(secrets, player, master):
    with player.http.get("/api/v1/stream") as theirs, master.http.get("/api/v1/stream") as own:
        theirs, own = states(theirs), states(own)
        assert "geese" not in str(next(theirs)) and "geese" in str(next(own))
        throw = player.throw(skull=2)
        assert [each["id"] for each in next(theirs)["throws"]] == [throw]
        assert [each["id"] for each in next(own)["throws"]] == [throw, SECRET_THROW]


def test_a_new_pin_ends_the_old_masters_stream(host, master):
    with master.http.get("/api/v1/stream") as response:
        stream = states(response)
        next(stream)
        renew_pin(host.folder.pin)
        host.player.throw(skull=1)
        assert list(stream) == []


@pytest.mark.parametrize("path", ["/api/v1/stream", "/live/master"])
def test_locking_ends_that_browsers_streams_and_no_others(host, master, path):
    laptop = Caller(host.app)
    laptop.post("login", pin=host.pin)
    with master.http.get(path) as second_window, laptop.http.get(path) as other:
        streams = [iter(each.response) for each in (second_window, other)]
        for stream in streams:
            assert next(stream).startswith(b"retry") and next(stream).startswith(b"event")
        master.http.delete("/api/v1/login")
        laptop.post("throws", counts={"skull": 1}, secret=True)
        assert list(streams[0]) == []
        assert b"secret" in next(streams[1])


def test_odds_do_not_give_a_secret_throw_away(player, master):
    request = player.ask("challenge", challenger={"dice": 2}, challengee={"dice": 2})
    master.post("throws", counts={"shield": 2}, request=request, secret=True)
    assert master.get("state")["next"]["odds"][0]["outcomes"]["lose"] == "1"
    assert player.get("state")["next"]["odds"] == []
    player.throw(shield=2)
    assert player.get("state")["outcome"] is None
    assert player.get("throws")["throws"][0]["outcome"] is None


def test_working_that_holds_a_monsters_armour_is_the_game_masters(player, master):
    troll = master.stones("Troll", monster=True, armour=37)
    player.ask("strike", attacker={"dice": "JJ"}, defender={"who": troll})
    player.throw(X=2)
    player.throw(Y=4)
    assert "37 armour" in master.http.get("/master").text
    for path in ("/", "/api/v1/state", "/api/v1/history.csv"):
        assert "37 armour" not in player.http.get(path).text


def test_a_script_logs_in_with_a_token_and_guesses_are_limited(host, player):
    token = host.master.post("login", pin=host.pin).json["token"]
    bearer = {"Authorization": f"Bearer {token}"}
    assert player.http.get("/api/v1/state", headers=bearer).json["master"]
    guesses = [player.post("login", pin="wrong").status_code for _ in range(6)]
    assert guesses == [401] * 5 + [429]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "pi.local:8000", "Origin": "http://pi.local:8000"}, 200),
        ({"Host": "192.168.1.20:8000"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "other.example", "Origin": "http://other.example"}, 403),
        ({"Host": "pi.local:8000", "Origin": "http://pi.local:9000"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_foreign_hosts_and_origins_are_refused(player, headers, status):
    throw = {"key": "k", "counts": {"skull": 1}}
    assert player.http.post("/api/v1/throws", json=throw, headers=headers).status_code == status
    assert len(player.get("throws")["throws"]) == (status == 200)


def test_an_allowed_site_is_a_player_even_in_the_game_masters_browser(tmp_path):
    origin = "http://tabletop.local:30000"
    with hosting(tmp_path, origins=(origin,)) as host:
        response = host.master.http.get("/api/v1/state", headers={"Origin": origin})
    assert response.headers["Access-Control-Allow-Origin"] == origin
    assert not response.json["master"]
