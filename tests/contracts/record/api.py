"""The manual's routes, and a conversation about what no earlier release's record has."""

import re
import shutil

from tests.contracts.conversations import methods_of, token_of
from tests.contracts.frozen import load, save, shape
from tests.contracts.record import play
from tests.contracts.record.client import Client, only, promised, without_spells
from tests.contracts.servers import CHECKOUT, served

_ROUTE = re.compile(r"^\| `(GET|POST|DELETE) (/[\w/.]+)", re.MULTILINE)


def record(release, work):
    (data := work / "new").mkdir()
    shutil.copy(release / "data" / "pin.json", data)
    with served(data) as port:
        save(release / "routes.json", _routes(port, token_of(data)))
        client = Client(port, release, "api")
        client.log_in(load(data / "pin.json")["pin"])
        for scene in (_a_quest, _spells, _campaigns, _refusals):
            scene(client)
    save(release / "api.json", client.steps)


def _routes(port, token):
    routes = {}
    for method, path in _ROUTE.findall((CHECKOUT / "docs" / "api.md").read_text("utf-8")):
        path = "/api/v1" + path.replace("ID", "1")
        assert method in methods_of(port, path, token), path
        routes.setdefault(path, []).append(method)
    return routes


def _a_quest(client):
    client.post("presets", {"name": "heroscape"})
    play.quest(client)
    client.get("state", keep=only("sheets", "bestiary", "fight", "queue", "outcome"))
    client.get("state?view=player", keep=only("master", "sheets", "fight"))
    client.get("throws")
    client.get("history.csv")
    for type in ("end-fight", "pass-round", "heal-all", "undo", "redo"):
        client.event(type)
    client.get("state", keep=only("sheets", "fight"))


def _spells(client):
    play.spells(client)
    client.get("state", keep=only("outcome", "queue"))
    client.get("state", as_player=True, keep=without_spells(only("master"), play.MONSTERS_SPELL))


def _campaigns(client):
    def names(body):
        return {"campaigns": [each | {"id": shape(each["id"])} for each in body["campaigns"]]}

    client.get("campaigns/file", keep=only("format", "name", "sheets", "bestiary"))
    client.post("campaigns", {"name": "Second"})
    client.upload("campaigns/file", "campaign.json")
    client.get("campaigns", keep=names)
    client.get("state", keep=lambda state: promised(state | {"next": None}))


def _refusals(client):
    request = client.ask("test", side={"name": "Ana", "dice": 2}, need=1)
    client.post("throws", {"marks": ["4"], "request": request, "step": "another"}, status=409)
    client.call("DELETE", f"throws/{client.throw('4 4')}", 409, json={"key": "withdraw"})
    client.post("presets", {"name": "chess"}, status=400)
    client.upload("campaigns/file", "labels.jsonl", status=400)
    client.get("recording", status=404)
    client.get("campaigns", as_player=True, status=401)
    client.post("monsters", {"text": "Goblin A2 D1 B1"}, as_player=True, status=401)
