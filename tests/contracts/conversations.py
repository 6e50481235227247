"""Sends a recorded HTTP request again, and puts the answer in the form that is frozen."""

import csv
import hashlib
import io
import json
from contextlib import closing, contextmanager
from http.client import HTTPConnection

from tests.contracts.changes import changes_to, unexcused
from tests.contracts.frozen import differences, load
from tests.contracts.servers import HOST, PATIENCE

_MOST_SHOWN = 40


def assert_same_answers(port, release, name):
    """Start from the first difference, since later ones may follow from it."""
    changes, found = changes_to(f"{release.name}/{name}"), []
    for number, step in enumerate(load(release / name), 1):
        request = step["request"]
        for change in changes:
            request = change.request(number, request)
        answer = send(port, request, release)
        found += [(number, each) for each in differences(step["answer"], answer)]
    left = list(unexcused(found, changes))
    assert not left, "\n".join([f"{release.name}/{name}:", *left[:_MOST_SHOWN]])


def token_of(data):
    return {"Authorization": f"Bearer {load(data / 'pin.json')['token']}"}


def methods_of(port, path, headers):
    with _opened(port, {"method": "OPTIONS", "path": path, "headers": headers}) as response:
        return set(response.headers.get("Allow", "").split(", ")) - {"", "OPTIONS"}


def send(port, request, files=None):
    with _opened(port, request, files) as response:
        kind = response.headers.get_content_type()
        return {"status": response.status, "type": kind, "body": _body(response, kind)} | {
            header: True for header in ("Set-Cookie", "Retry-After") if header in response.headers
        }


def download(port, path, headers):
    with _opened(port, {"method": "GET", "path": path, "headers": headers}) as response:
        assert response.status == 200, (path, response.read())
        return response.read()


def state_once(port, wanted):
    """Follows the stream until its state is as `wanted`."""
    with _opened(port, {"method": "GET", "path": "/api/v1/stream"}) as response:
        states = (each["data"] for each in _events(response) if each["event"] == "state")
        return next(filter(wanted, states), None)


@contextmanager
def _opened(port, request, files=None):
    headers, body = request.get("headers", {}), request.get("text")
    if "json" in request:
        headers, body = {"Content-Type": "application/json"} | headers, json.dumps(request["json"])
    if "file" in request:
        body = (files / request["file"]).read_bytes()
    with closing(HTTPConnection(HOST, port, timeout=PATIENCE)) as connection:
        connection.request(request["method"], request["path"], body, headers)
        with connection.getresponse() as response:
            yield response


def _body(response, kind):
    if kind == "application/json":
        return json.load(response)
    if kind == "text/event-stream":
        return next(_events(response))
    if kind == "text/csv":
        text = response.read().decode()
        rows = csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))
        # By place, so that a new column may come only at the end.
        columns = {str(place): name for place, name in enumerate(rows.fieldnames)}
        return {"marked": text.startswith("\ufeff"), "columns": columns, "rows": list(rows)}
    return {"sha256": hashlib.sha256(response.read()).hexdigest()}


def _events(response):
    fields = {}
    for line in response:
        name, _, value = line.decode().rstrip("\r\n").partition(":")
        if line.strip():
            fields[name] = value.removeprefix(" ")
            continue
        if "data" in fields:
            yield {"event": fields.get("event"), "data": json.loads(fields["data"])}
        fields = {}
