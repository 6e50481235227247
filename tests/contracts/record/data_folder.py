"""A table's data folder, its backup, and the answers that the release gives on opening it."""

import shutil
from dataclasses import replace
from queue import SimpleQueue
from types import SimpleNamespace

from calibration import read_set, read_tray
from tests.contracts.commands import run
from tests.contracts.conversations import state_once
from tests.contracts.frozen import load, save
from tests.contracts.record import play
from tests.contracts.record.client import Client, only, sheets_for_players, stored
from tests.contracts.rigs import describe_rig
from tests.contracts.servers import assembled, served
from tests.contracts.videos import write_throw
from vision import Doubt, Reader, Reading, SeenThrow, read_photo


def record(release, work):
    data = release / "data"
    _play(data, work)
    # From a copy, since reading a journal leaves SQLite's scratch files beside it.
    run("backup", str(release / "backup.zip"), "--data", str(shutil.copytree(data, work / "copy")))
    (dice,) = map(read_set, data.glob("dice/*.json"))
    assert dice.corrections
    save(release / "rig.json", describe_rig(dice, read_tray(data / "tray.json")))
    last_id = _reopen(release, shutil.copytree(data, work / "reopened"))
    _watch(release, shutil.copytree(data, work / "watched"), work, last_id)


def _play(data, work):
    dice, setup = read_set(work / "ours.json"), read_tray(work / "tray.json")
    picture = read_photo(work / "throw.jpg").pixels
    first, *others = Reader(dice.dice_set, setup.tray).read(picture).dice
    doubted = Reading((replace(first, doubt=Doubt.UNCLEAR), *others[:-1]))
    landed = SimpleQueue()
    settler = SimpleNamespace(feed=lambda _: None if landed.empty() else landed.get())

    with assembled(data, str(write_throw(work)), lambda _: settler) as (port, site):

        def camera_throw():
            before = site.game.now.evening.last_id
            landed.put(SeenThrow(0, picture, doubted, (others[-1],)))
            state_once(port, lambda state: state["throws"][0]["id"] > before)
            return site.game.now.evening.last_id

        # As the page does: no public name chooses a set or keeps a tray.
        site.workshop.rig.adopt(dice)
        site.workshop.rig.keep_tray(setup)
        site.spotter.watcher.start()
        client = Client(port, work, "stored")
        client.log_in(load(data / "pin.json")["pin"])
        party = play.gather(client)
        play.fight(client, party)
        play.secrets(client, party)
        camera_throw()
        client.post("evenings", {})

        for scene in (play.hero_dice, play.fixes, play.stones, play.secrets):
            scene(client, party)
        client.event("correct", throw=play.magic(client, party), die=0, face="skull")
        client.event("correct", throw=camera_throw(), die=0, face=first.face)
        camera_throw()
        play.challenge(client, party)
        waiting = {"type": "save", "side": {"who": party.orc, "stat": "DEX"}, "need": 1}
        client.post("events", {"key": "last", "type": "ask", "request": waiting, "secret": True})
        site.spotter.watcher.stop()


def _reopen(release, data):
    """Returns the id of the last throw that was stored."""
    with served(data) as port:
        client = Client(port, release, "reopened")
        client.log_in(load(data / "pin.json")["pin"])
        client.get("state", keep=stored)
        client.get("state", as_player=True, keep=sheets_for_players)
        throws = client.get("history.json", keep=stored)["throws"]
        client.get("history.csv", keep=stored)
        client.get("throws?limit=2", keep=stored)
        client.get(f"throws/{throws[-1]['id']}", keep=stored)
        for throw in throws:
            if throw["picture"]:
                client.get(throw["picture"]["url"], as_player=True)
            if throw["secret"]:
                client.get(f"throws/{throw['id']}", as_player=True, status=404)
        # A key from before the restart gets its first answer, and the half-thrown request goes on.
        client.post("events", {"key": "last", "type": "rest"})
        client.throw("shield skull", True)
        client.get("state", keep=only("outcome", "queue"))
        client.post("evenings", {})
    save(release / "reopened.json", client.steps)
    return throws[0]["id"]


def _watch(release, data, work, last_id):
    with served(data, write_throw(work)) as port:
        state = state_once(port, lambda state: state["throws"][0]["id"] > last_id)
    marks = sorted(die["mark"] for die in state["throws"][0]["dice"])
    assert len(marks) == len(load(release / "labels.jsonl")["dice"]) - 1
    save(release / "camera.json", {"last_id": last_id, "marks": marks})
