"""`skulltray serve` as its own process, and plain HTTP to it."""

import json
import re
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection

PATIENCE = 60
COMMAND = (sys.executable, "-c", "from device.cli import main; main()")


def serve_options(folder, port=0):
    return ["--camera", "none", "--host", "127.0.0.1", "--port", str(port), "--data", str(folder)]


def port_in(line):
    return int(re.search(r"http://127\.0\.0\.1:(\d+)/", line)[1])


@contextmanager
def served(folder, *options):
    """Yields the process, once it is listening, and its port."""
    command = [*COMMAND, "serve", *serve_options(folder), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, port_in(process.stdout.readline())
        finally:
            process.kill()


def as_master(folder):
    """The header that stands for the PIN."""
    return {"Authorization": f"Bearer {json.loads((folder / 'pin.json').read_text())['token']}"}


def call(port, path, body=None, headers=None):
    """GETs `path`, or POSTs `body` to it, and returns what came back."""
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as line:
        if body is None:
            line.request("GET", path, headers=headers or {})
        else:
            headers = {"Content-Type": "application/json"} | (headers or {})
            line.request("POST", path, json.dumps(body), headers)
        response = line.getresponse()
        answer = response.read()
    assert response.status == 200, answer
    return json.loads(answer) if "json" in response.headers["Content-Type"] else answer


@contextmanager
def stream(port, path, headers=None):
    """Yields the response, to be read a line at a time."""
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as line:
        line.request("GET", path, headers=headers or {})
        with line.getresponse() as response:
            yield response
