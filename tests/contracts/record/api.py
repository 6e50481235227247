"""The routes, and a conversation with a new table."""

import shutil

from device.web import create_app
from tests.contracts.frozen import load, save, shape
from tests.contracts.record import play
from tests.contracts.record.client import Client, only, sheets_for_players
from tests.contracts.servers import assembled

_EXAMPLES = {"id": [1], "form": ["csv", "json"], "name": ["a.jpg"]}


def record(release, work):
    (data := work / "new").mkdir()
    shutil.copy(release / "data" / "pin.json", data)
    with assembled(data) as (port, site):
        save(release / "routes.json", _routes(create_app(site)))
        client = Client(port, work, "api")
        _as_a_newcomer(client)
        client.log_in(load(data / "pin.json")["pin"])
        _a_whole_evening(client)
        _chance(client)
        _refusals(client)
    save(release / "api.json", client.steps)


def _routes(app):
    routes, urls = {}, app.url_map.bind("localhost")
    for rule in app.url_map.iter_rules():
        if rule.rule.startswith(("/api/v1", "/pictures")):
            values = [{name: each} for name in rule.arguments for each in _EXAMPLES[name]] or [{}]
            for path in (urls.build(rule.endpoint, each) for each in values):
                routes[path] = sorted({*routes.get(path, ()), *rule.methods} - {"OPTIONS"})
    return dict(sorted(routes.items()))


def _as_a_newcomer(client):
    client.get("state")
    for _ in range(2):
        client.post("throws", {"key": "first", "counts": {"skull": 2, "shield": 1, "special": 0}})
    client.ask("test", side={"name": "=Ana", "dice": 2}, need=1)
    client.get("stream")
    throw = client.throw("4 6")
    for path in ("throws?limit=100", f"throws/{throw}", "history.json", "history.csv"):
        client.get(path)


def _a_whole_evening(client):
    party = play.gather(client)
    play.challenge(client, party)
    client.get("state", keep=only("master", "queue", "next"))
    client.throw("shield skull", True)
    client.get("state", as_player=True, keep=only("outcome", "throws"))
    for scene in (play.fight, play.hero_dice, play.fixes, play.stones):
        scene(client, party)
    secret = play.secrets(client, party)
    client.get(f"throws/{secret}", as_player=True, status=404)
    client.event("correct", throw=play.magic(client, party), die=0, face="skull")
    client.event("dismiss", event=client.get("state", keep=only("flags"))["flags"][0]["event"])
    client.get("stream", keep=lambda event: event | {"data": only("master")(event["data"])})
    client.get("state", keep=only("settings", "spells", "sheets", "outcome", "queue", "flags"))
    client.get("state", as_player=True, keep=sheets_for_players)
    client.get("throws")
    for _ in range(2):
        client.post("evenings", {"key": "seal"})
    client.get(f"throws?limit=2&before={secret + 1}")
    client.get("state", keep=only("evening", "sheets", "queue", "next", "outcome", "throws"))


def _chance(client):
    def dice(throw):
        return only("id", "source", "request")(throw) | {"dice": shape(throw["dice"])}

    client.ask("test", side={"name": "Ana", "dice": 2}, need=1)
    for software in (True, 3, "BFFJ"):
        client.get(f"throws/{client.post('throws', {'software': software})['id']}", keep=dice)
    photo = client.photo("throw.jpg", as_player=True)["id"]
    client.get(f"throws/{photo}", keep=lambda it: dice(it) | {"picture": shape(it["picture"])})
    for action in ("pause", "resume", "start-demo", "throw-demo", "stop-demo"):
        client.post("camera", {"action": action})


def _refusals(client):
    client.post("throws", {}, status=400)
    client.post("throws", {"counts": {"skull": -1}}, status=400)
    client.post("events", {"type": "no-such-event"}, status=400)
    client.post("events", {"type": "accept", "request": 9999}, status=400)
    client.photo("labels.jsonl", status=400)
    client.get("throws?limit=many", status=400)
    client.post("throws", {"marks": ["4"], "secret": True}, as_player=True, status=401)
    client.post("events", {"type": "set-spellbook", "text": ""}, as_player=True, status=401)
    client.post("evenings", {}, as_player=True, status=401)
    client.post("camera", {"action": "pause"}, as_player=True, status=401)
    client.get("state", headers={"Host": "elsewhere.example"}, status=403)
    client.get("state", headers={"Origin": "http://elsewhere.example"}, status=403)
    for path in ("throws/9999", "no-such-route", "/pictures/gone.jpg"):
        client.get(path, status=404)
    client.call("POST", "throws", 415, headers={"Content-Type": "text/plain"}, text="{}")
    client.call("DELETE", "login")
    for status in (*[401] * 5, 429):
        client.call("POST", "login", status, as_player=True, json={"pin": "wrong"})
