"""A table with its feed, and a strict stand-in for Discord's webhooks."""

import json
import re
import threading
from collections import deque
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from itertools import count
from queue import SimpleQueue

from werkzeug import Request

from device import elsewhere
from device.web import create_app
from tests.support.hosting import Caller, hosting
from tests.support.processes import PATIENCE

TOKEN = "c4nary-T0ken_" * 5


@contextmanager
def hosting_elsewhere(path, **options):
    with hosting(path, **options) as host:
        # Flask takes no new routes once it has answered, as the host's own app has.
        host.app = create_app(host.site)
        host.app.testing = True
        with elsewhere.running(host.site, host.app) as host.poster:
            host.player, host.master = Caller(host.app), Caller(host.app)
            host.master.post("login", pin=host.pin)
            yield host


class Reader:
    """Follows the feed, and refuses an entry that does not follow from those before it."""

    def __init__(self, caller):
        self.caller, self.cursor, self.throws, self.entries = caller, 0, {}, []

    def news(self):
        """The kind and id of each entry since the last call."""
        self.entries, more = [], True
        while more:
            page = self.caller.get(f"feed?after={self.cursor}")
            for entry in page["entries"]:
                kind, throw = entry["kind"], entry["throw"]
                assert entry["cursor"] > self.cursor and throw["sure"]
                assert (throw["id"] in self.throws) == (kind != "thrown")
                assert kind != "corrected" or throw != self.throws[throw["id"]]
                self.throws[throw["id"]], self.cursor = throw, entry["cursor"]
                if kind == "withdrawn":
                    del self.throws[throw["id"]]
            assert page["cursor"] == self.cursor
            self.entries, more = self.entries + page["entries"], page["more"]
        return [(each["kind"], each["throw"]["id"]) for each in self.entries]


class FakeDiscord(ThreadingHTTPServer):
    """One webhook and its `messages`. Whatever the real one would not like goes in `faults`.

    Each of `script` stands in for the answer to one request: a status with a body and headers,
    "drop" to act and then hang up, or "stall" to act and then say nothing until `release`.
    `handled` gets each request's method once it has been acted on.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/api/webhooks/1234/{TOKEN}"
        self.messages, self.faults, self.requests, self.script = {}, [], [], deque()
        self.handled, self.release, self._ids = SimpleQueue(), threading.Event(), count(10**18)

    @property
    def texts(self):
        return [message["content"] for message in self.messages.values()]

    def act(self, request):
        route = re.fullmatch(rf"/api/v10/webhooks/1234/{TOKEN}(?:/messages/(\d+))?", request.path)
        if not route:
            return 404, {"message": "Unknown Webhook", "code": 10015}
        assert (request.method == "POST") == (route[1] is None)
        assert not request.user_agent.string.startswith("Python")
        if route[1] and route[1] not in self.messages:
            return 404, {"message": "Unknown Message", "code": 10008}
        if request.method == "DELETE":
            del self.messages[route[1]]
            return 204, None
        fields = json.loads(request.form["payload_json"]) if request.files else request.json
        assert fields.pop("allowed_mentions") == {"parse": []}
        content = fields.pop("content")
        assert 0 < len(content.encode("utf-16-le")) // 2 <= 2000
        if request.method == "PATCH":
            assert not fields and not request.files
            self.messages[route[1]]["content"] = content
            return 200, {"id": route[1]}
        files = [request.files[f"files[{n}]"] for n in range(len(request.files))]
        listed = [{"id": n, "filename": file.filename} for n, file in enumerate(files)]
        assert fields.pop("attachments", []) == listed and fields == {"flags": 4}
        id = str(next(self._ids))
        self.messages[id] = {"content": content, "files": [file.read() for file in files]}
        return (200, {"id": id}) if request.args.get("wait") == "true" else (204, None)


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        discord = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request.from_values(
            self.path, method=self.command, headers=self.headers.items(), input_stream=BytesIO(body)
        )
        discord.requests.append(f"{self.command} {self.path}")
        scripted = discord.script.popleft() if discord.script else None
        try:
            status, fields, *headers = scripted if type(scripted) is tuple else discord.act(request)
        except Exception as error:
            discord.faults.append(error)
            status, fields, headers = 400, {"code": 50035}, []
        discord.handled.put(self.command)
        if scripted == "stall":
            discord.release.wait(PATIENCE)
        if scripted in ("drop", "stall"):
            return
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        if fields is not None:
            self.wfile.write((fields if type(fields) is str else json.dumps(fields)).encode())

    do_GET = do_POST = do_PATCH = do_DELETE = answer

    def log_message(self, *_):
        pass


@contextmanager
def fake_discord():
    with FakeDiscord() as discord:
        threading.Thread(target=discord.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield discord
        finally:
            discord.release.set()
            discord.shutdown()
    assert not discord.faults
