"""Four phones at one table. Every answer that they get is checked for errors and secrets."""

import json
import re
from collections import Counter, deque
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import count, zip_longest
from urllib.parse import urljoin

from jinja2 import FileSystemBytecodeCache

from rules.codec import tag_of
from rules.table import Result, snapshot_from_json, snapshot_to_json
from tests.support.canaries import CANARY
from tests.support.hosting import Caller, hosting
from tests.support.random_bodies import MARKUP
from tests.support.routes import fetch

# A hidden monster's name, or a secret spell's: a secret until the game master tells it.
_SECRET_NAME = re.compile(r"Unseen\d+x")


@dataclass
class Phone:
    """`state` is what it last fetched, and may be out of date."""

    master: bool
    caller: Caller = None
    state: dict = field(default_factory=dict)


class CheckedPhones:
    """`done` counts what was accepted, by such names as "event undo" and "verdict cast"."""

    def __init__(self, folder, rng):
        self.folder, self.rng, self.step = folder, rng, 0
        self.done, self.log = Counter(), deque(maxlen=12)
        self.phones = [Phone(master) for master in (True, True, False, False)]
        self.master, self.player = self.phones[0], self.phones[-1]
        self.last_write = self.last_answer = self._checked = None
        self._numbers, self._running = count(1), ExitStack()
        self._told, self._settled = set(), set()
        self._as_it_was = {}

    def start(self):
        self.host = self._running.enter_context(hosting(self.folder / "data"))
        self.host.game.rng, self.host.intake.clock = self.rng, lambda: 3.0 * self.step
        # Compiling the templates again would be most of the time that a restart takes.
        self.host.app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(self.folder))
        for phone in self.phones:
            phone.caller = Caller(self.host.app)
            if phone.master:
                phone.caller.post("login", pin=self.host.pin)
            self.refresh(phone)

    def stop(self):
        self._running.close()

    def secret_name(self):
        return f"Unseen{next(self._numbers)}x"

    def do(self, type, **fields):
        return self.write(self.master, "events", {"type": type, **fields})

    def made(self, type, **fields):
        """The id of an event that must be accepted."""
        assert self.do(type, **fields), f"{type} was refused"
        return self.last_answer.json["id"]

    def thrown(self, dice, **fields):
        """The id of a throw of pips or faces. Faces go as counts, which no learnt mark changes."""
        typed = {"marks": dice} if dice[0].isdigit() else {"counts": Counter(dice)}
        assert self.write(self.master, "throws", typed | fields), "a throw was refused"
        return self.last_answer.json["id"]

    def write(self, phone, path, body, method="POST"):
        """Whether it was accepted."""
        body = {"key": f"key {next(self._numbers)}", **body}
        if (_tells_a_monsters_sheet(body) and phone.master) or _buys_a_canary(body):
            return False
        answer = self.send(phone, path, method, json=body)
        if answer.status_code != 200:
            return False
        if "id" in answer.json or "evening" in answer.json:
            self.last_write = phone, path, method, body, answer.json
        if path == "events":
            self.done[f"event {body['type']}"] += 1
            self.done[f"option {body.get('option')}"] += 1
            if body["type"] == "ask":
                self.done[f"request {body['request']['type']}"] += 1
        self.done["event throw"] += path == "throws"
        self.done[f"preset {body.get('name')}"] += path == "presets"
        return True

    def upload(self, phone, path, file):
        key = {"X-Skulltray-Key": f"key {next(self._numbers)}"}
        return self.send(phone, path, "POST", data=file, headers=key).status_code == 200

    def send(self, phone, path, method, **sent):
        who = "the game master" if phone.master else "a player"
        self.log.append(f"{who}: {method} {path} {json.dumps(sent.get('json', ''))[:700]}")
        before = self.host.game.now.evening
        with phone.caller.http.open(urljoin("/api/v1/", path), method=method, **sent) as answer:
            self.log[-1] += f" -> {answer.status_code} {answer.text[:200].strip()}"
        assert answer.status_code < 500
        if answer.status_code == 200:
            self.done[f"route {method} {re.sub(r'/-?[0-9]+', '/ID', path)}"] += 1
        else:
            assert answer.json["error"], "a refusal gave no reason"
            assert self.host.game.now.evening is before, "a refusal changed the game"
        self._note_what_is_told()
        if not phone.master:
            self._check_secrets(answer.text, "the answer")
        self.last_answer = answer
        return answer

    def refresh(self, phone):
        phone.state = json.loads(self.fetch(phone, "/api/v1/state"))

    def fetch(self, phone, address, for_players=False):
        try:
            text = fetch(phone.caller, address)
        except Exception as error:
            error.add_note(f"at {address}")
            raise
        if for_players or not phone.master:
            self._check_secrets(text, address)
        elif CANARY.search(text):
            self.done["canary shown to the game master"] += 1
        html = not address.startswith("/api/") and "/file" not in address
        assert not (html and MARKUP in text and not text.startswith('{"error"')), address
        return text

    def check_screens(self):
        if self.host.game.now is self._checked:
            return
        self._checked = self.host.game.now
        self.refresh(self.master)
        self.refresh(self.player)
        view = self.rng.choice(["player", "shared", "master"])
        phone = self.master if view == "master" else self.rng.choice(self.phones)
        self.fetch(phone, f"/live/{view}/now", for_players=view != "master")
        whole, public = self.master.state, self.player.state
        for part, id, secret in (
            ("sheets", "id", "hidden"),
            ("throws", "id", "secret"),
            ("queue", "request", "secret"),
        ):
            secrets = {each[id] for each in whole[part] if each[secret]}
            assert secrets.isdisjoint(each[id] for each in public[part]), f"secret {part} are shown"
            self.done[f"secret {part}"] += bool(secrets)
        assert not (public["flags"] or public["bestiary"]), "the game master's lists are shown"
        for part in ("sheets", "queue"):
            ids = [each["id" if part == "sheets" else "request"] for each in whole[part]]
            assert len(ids) == len(set(ids)), f"two of the {part} have one id"
        self._check_against_the_past()
        evening = self.host.game.now.evening
        for record in evening.history(2):
            if isinstance(record, Result) and record.request_id not in self._settled:
                self._settled.add(record.request_id)
                self.done[f"verdict {tag_of(type(record.request))}"] += 1
        if self.step % 4 == 0:
            # A new evening or campaign could store it so at any moment.
            assert snapshot_from_json(snapshot_to_json(evening.table)) == evening.table

    def standing(self):
        """The evening's number, and then the ids of its events that are not undone."""
        now = self.host.game.now
        return now.number, *reversed([id for id, _ in now.evening.events()])

    def _check_against_the_past(self):
        """When undo, redo or a restart leaves the same events standing, all else is the same."""
        evening, shown = self.host.game.now.evening, {"camera": None, "trouble": None}
        now = {
            "the table": evening.table,
            "the history": evening.history(),
            "the dice set": self.host.rig.dice.name,
            "the game master's state": self.master.state | shown,
            "the players' state": self.player.state | shown,
        }
        for part, was in self._as_it_was.setdefault(self.standing(), now).items():
            if now[part] != was:
                assert_same(repr(was), repr(now[part]), f"{part} was not restored")

    def _note_what_is_told(self):
        table = self.host.game.now.table
        told = [each.name for each in table.sheets if not each.hidden]
        told += [each.name for each in table.spellbook.own_book.spells if not each.secret]
        self._told.update(_SECRET_NAME.findall(" ".join(told)))

    def _check_secrets(self, text, where):
        names = (each for each in _SECRET_NAME.finditer(text) if each[0] not in self._told)
        found = CANARY.search(text) or next(names, None)
        assert not found, f"{where} leaks: {text[max(0, found.start() - 200) : found.end() + 80]}"


def assert_same(before, after, problem):
    """Shows where two long texts first differ."""
    if before != after:
        at = next(n for n, (old, new) in enumerate(zip_longest(before, after)) if old != new)
        around = slice(max(0, at - 200), at + 200)
        raise AssertionError(f"{problem}:\n{before[around]}\n{after[around]}")


def _buys_a_canary(body):
    """The page offers every die, but only monsters may own H and I."""
    return body.get("type") == "buy-die" and body.get("die") in ("H", "I")


def _tells_a_monsters_sheet(body):
    """Making a hero of a monster opens its sheet to all, canaries included."""
    changes = body.get("changes")
    return isinstance(changes, dict) and changes.get("monster") is False
