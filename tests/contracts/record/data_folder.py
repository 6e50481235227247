"""A table's data folder, its backup, and the answers that the release gives on opening it."""

import shutil
from contextlib import contextmanager

from calibration import read_set, read_tray
from calibration.dice.files import set_to_bytes
from calibration.dice.sets import Correction
from tests.contracts.commands import run
from tests.contracts.conversations import state_once
from tests.contracts.frozen import load, save
from tests.contracts.phones import PHONE_KEY, start_phone
from tests.contracts.record import campaigns, play, quirks
from tests.contracts.record.client import Client, only, stored, without_spells
from tests.contracts.rigs import describe_lesson, describe_rig
from tests.contracts.servers import served
from tests.contracts.videos import write_throw


def record(release, work):
    (data := release / "data").mkdir()
    shutil.copy(work / "tray.json", data)
    _play(release, data, work)
    (data / "lock").unlink(missing_ok=True)
    # From a copy, since reading a journal leaves SQLite's scratch files beside it.
    run("backup", str(release / "backup.zip"), "--data", str(shutil.copytree(data, work / "copy")))
    (dice,) = map(read_set, data.glob("dice/*.json"))
    assert dice.corrections
    save(release / "rig.json", describe_rig(dice, read_tray(data / "tray.json")))
    last_id = _reopen(release, shutil.copytree(data, work / "reopened"))
    _pair_a_phone(release, shutil.copytree(data, work / "paired"))
    _watch(release, shutil.copytree(data, work / "watched"), work, last_id)


@contextmanager
def _master(data, files, prefix, camera="none"):
    with served(data, camera) as port:
        client = Client(port, files, prefix)
        client.log_in(load(data / "pin.json")["pin"])
        yield client


def _play(release, data, work):
    """`scenes.json` gives the first event of each scene of the open evening, for people."""
    scenes = {}

    def act(scene, *given):
        start = len(client.steps)
        made = scene(client, *given)
        scenes[scene.__name__.strip("_").replace("_", " ")] = client.steps[start]["answer"][
            "body"
        ].get("id")
        return made

    with _master(data, work, "stored") as client:
        campaigns.shelve(client, release)
        for scene in (*quirks.SCENES, play.spells, _both_sides_in_a_photo):
            act(scene)
            assert not (left := client.peek("state")["queue"]), (scene, left)
        act(play.quest)
        # The manual shows this as a button, and gives no route.
        client.upload("/master/dice/file", _with_a_correction(work / "ours.json").name)
        client.download("/panels/spellbook/file", release / "spellbook.toml")
    with _master(data, work, "filmed", write_throw(work)) as client:
        _camera_throws(client, release)
        strikes = act(quirks.strikes_that_wait_for_a_secret_defence)
        for each in strikes[::2]:
            client.throw("X Z", request=each, secret=True)
    quirks.throw_in_python(data, strikes[1::2])
    with _master(data, work, "last") as client:
        _open_a_lesson(client, release)
        # A death check has the negative of its blow's id. Two of the four are left waiting.
        client.throw("X Y", request=-strikes[0], secret=True)
        client.throw("X X", request=-strikes[1])
        sides = {name: {"name": name.title(), "dice": 2} for name in ("challenger", "challengee")}
        request = {"type": "challenge", **sides}
        asked = client.post(
            "events", {"key": "last", "type": "ask", "request": request, "first": True}
        )
        client.throw("swarm swarm", request=asked["id"])
    save(release / "scenes.json", scenes)


def _with_a_correction(file):
    """Play would make one only from a die that was misread."""
    dice = read_set(file)
    mark = dice.marks[0]
    learnt = dice.corrected(Correction("earlier.0", mark.name, mark.examples[0][::-1].copy()))
    file.write_bytes(set_to_bytes(learnt))
    return file


def _both_sides_in_a_photo(client):
    client.settings(sides={"line": [500, 0, 500, 1000]})
    duel = client.upload("photos", "throw.jpg")["id"]
    for number, die in enumerate(client.peek(f"throws/{duel}")["dice"]):
        if number == 0 or not die["side_sure"]:
            client.event("set-side", throw=duel, die=number, side=1)
    client.settings(sides=None, pip_dice="totals")
    client.upload("photos", "throw.jpg")
    client.settings(pip_dice="faces")


def _camera_throws(client, release):
    """One die is put right."""
    state = state_once(client.port, lambda state: state["throws"][0]["source"] == "camera")
    throw = state["throws"][0]
    client.download("/api/v1/recording", release / "recording.zip")
    client.post("camera", {"action": "pause"})
    mark = "eye" if throw["dice"][0]["mark"] != "eye" else "path"
    client.event("correct", throw=throw["id"], die=0, mark=mark)


def _open_a_lesson(client, release):
    """The manual shows these as buttons, and gives no routes."""
    client.post("/master/lesson", {})
    client.upload("/master/lesson/photos", "throw.jpg")
    client.post("/master/lesson/moves", {"die": 1, "group": None})
    named = {2: {"face": "skull", "mark": "moon", "sides": 3}}
    client.post("/master/lesson/answers", {"name": "Half taught", "groups": named})
    save(release / "lesson.json", describe_lesson(client.port, client.token))


def _reopen(release, data):
    """Returns the id of the last throw that was stored."""
    with _master(data, release, "reopened") as client:
        secret = set(client.get("state", keep=stored)["spells"])
        secret -= set(client.peek("state?view=player")["spells"])
        client.get("state", as_player=True, keep=without_spells(stored, *sorted(secret)))
        throws = client.get("history.json", keep=stored)["throws"]
        client.get("history.json", as_player=True, keep=stored)
        for throw in throws:
            if throw["picture"]:
                client.get(throw["picture"]["url"], as_player=True)
        # A key from before the restart gets its first answer, and the half-thrown request goes on,
        # with marks that only the chosen set has.
        client.post("events", {"key": "last", "type": "rest"})
        client.throw("path eye", True)
        client.get("state", keep=only("outcome", "queue"))
        for type in ("undo", "undo", "redo"):
            client.event(type)
        client.get("state", keep=only("queue", "flags"))
        campaigns.visit(client)
    save(release / "reopened.json", client.steps)
    return throws[0]["id"]


def _pair_a_phone(release, data):
    """The certificate is left out: it holds a private key, and a missing one is made again."""
    with _master(data, release, "paired") as client:
        client.post("/master/camera/code", {})
        assert start_phone(data, PHONE_KEY, load(data / ".camera" / "pairing.json")["code"]) == 200
    shutil.copytree(data / ".camera", release / "phone", ignore=shutil.ignore_patterns("*.pem"))


def _watch(release, data, work, last_id):
    with served(data, write_throw(work)) as port:
        state = state_once(port, lambda state: state["throws"][0]["id"] > last_id)
    marks = sorted(die["mark"] for die in state["throws"][0]["dice"])
    assert len(marks) == len(load(release / "labels.jsonl")["dice"]) - 1
    save(release / "camera.json", {"last_id": last_id, "marks": marks})
