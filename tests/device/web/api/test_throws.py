import csv
import io
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.support.hosting import Caller, dice, png

KEYED = {"X-Skulltray-Key": "photo"}


def ids(answer):
    return [each["id"] for each in answer["throws"]]


@pytest.mark.parametrize("key", ["any text", "'; DROP TABLE events; --", "☠️\0", "k" * 5000])
def test_a_repeated_key_gives_the_same_id(player, key):
    first, second = (player.post("throws", key=key, counts={"skull": 2}).json for _ in range(2))
    assert first == second
    assert ids(player.get("throws?limit=100")) == [first["id"]]


def test_phones_that_send_one_key_at_once_make_one_throw(host):
    def send(number):
        return Caller(host.app).post("throws", key=f"k{number % 5}", software=3).json["id"]

    with ThreadPoolExecutor(8) as phones:
        assert set(phones.map(send, range(40))) == {1, 2, 3, 4, 5}


def test_marks_may_stand_for_counts(player):
    throw = player.get(f"throws/{player.post('throws', marks=['4', '6', '2']).json['id']}")
    assert (throw["source"], throw["counts"]) == ("typed", {"skull": 2, "shield": 1, "special": 0})


def test_software_dice_are_as_many_as_the_request_needs_and_decide_it(player, monkeypatch):
    rng, margins = Random(0), set()
    monkeypatch.setattr("device.web.api.throws.SystemRandom", lambda: rng)
    for _ in range(12):
        request = player.ask("test", side={"dice": 7}, need=4)
        throw = player.get(f"throws/{player.post('throws', software=True).json['id']}")
        faces, outcome = [die["face"] for die in throw["dice"]], throw["outcome"]
        assert (throw["source"], throw["request"], len(faces)) == ("software", request, 7)
        assert Counter(throw["counts"]) == Counter(faces)
        margins.add(margin := faces.count("skull") - 4)
        assert (outcome["result"], outcome["amount"]) == (
            "failure" if margin < 0 else "success",
            margin,
        )
    assert {-1, 0, 1} <= margins


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "exactly one of"),
        ({"counts": {"skull": 1}, "marks": ["4"]}, "exactly one of"),
        ({"counts": {"skull": -1}}, "counts.skull"),
        ({"counts": {"skull": "2"}}, "counts.skull"),
        ({"counts": {"skull": True}}, "counts.skull"),
        ({"counts": {"skull": 10**30}}, "counts.skull"),
        ({"counts": {"skull": 60, "shield": 60}}, "100 dice"),
        ({"counts": {"skull": 0}}, "A throw has 1 to 100 dice"),
        ({"counts": {"skul": 1}}, "skul"),
        ({"marks": ["7"]}, "'7'"),
        ({"software": 10**9}, "100 dice"),
        ({"software": "Q"}, "Q"),
        ({"counts": {"skull": 1}, "key": ""}, "key"),
        ({"counts": {"skull": 1}, "secrt": True}, "secrt"),
        ({"counts": {"skull": 1}, "who": 9}, "not at this table"),
    ],
)
def test_a_bad_throw_is_refused_with_its_cause(player, body, cause):
    response = player.post("throws", **body)
    assert response.status_code == 400 and cause in response.json["error"]
    assert player.get("throws") == {"throws": []}


@pytest.mark.parametrize(
    ("data", "kind", "status"),
    [
        ("{", "application/json", 400),
        ("[" * 100_000, "application/json", 400),
        (b"\xff", "application/json", 400),
        (" " * 300_000, "application/json", 413),
        ("key=1", "application/x-www-form-urlencoded", 415),
    ],
    ids=["cut short", "deep", "not text", "huge", "a form"],
)
def test_a_body_that_is_no_throw_is_refused(player, data, kind, status):
    response = player.http.post("/api/v1/throws", data=data, content_type=kind)
    assert response.status_code == status and response.json["error"]


def test_the_list_pages_back_through_sealed_evenings(player, master):
    made = [player.throw(skull=1) for _ in range(3)]
    master.post("evenings")
    made += [player.throw(skull=1) for _ in range(2)]
    assert ids(player.get("throws?limit=3")) == made[:1:-1]
    assert ids(player.get(f"throws?before={made[2]}")) == made[1::-1]
    assert player.get(f"throws/{made[0]}")["evening"] == 1
    assert player.http.get("/api/v1/throws?limit=-1").status_code == 400
    assert player.http.get(f"/api/v1/throws/{10**30}").status_code == 404


def test_a_photo_is_a_throw_once(host, player):
    host.camera.in_photos = dice("skull 2")
    first, second = (player.http.post("/api/v1/photos", data=png(), headers=KEYED) for _ in "12")
    assert first.json == second.json
    (throw,) = player.get("throws")["throws"]
    assert (throw["source"], throw["counts"]["shield"]) == ("photo", 1)


@pytest.mark.parametrize(
    ("data", "headers", "cause"),
    [
        (png, KEYED, "No dice were found in a.png"),
        (lambda: b"text", KEYED, "a.png"),
        (lambda: bytes(31 * 2**20), KEYED, "30 MB"),
        (png, {}, "X-Skulltray-Key"),
    ],
)
def test_a_bad_photo_is_refused_with_its_cause(player, data, headers, cause):
    response = player.http.post("/api/v1/photos?name=a.png", data=data(), headers=headers)
    assert cause in response.json["error"]


def test_exports_hold_the_outcome_and_keep_names_as_text(player):
    player.ask("test", side={"who": player.hero('=1+1,"x"'), "dice": 1}, need=1)
    player.throw(skull=1)
    text = player.http.get("/api/v1/history.csv").data.decode("utf-8-sig")
    (row,) = csv.DictReader(io.StringIO(text))
    assert (row["name"], row["result"], row["skull"]) == ('\'=1+1,"x"', "success", "1")
    assert row["verdict"].startswith("'=")
    assert player.get("history.json") == {"version": 1, **player.get("throws")}
