import json
import socket
from contextlib import contextmanager

from device.web import listen, server, serving
from device.web.limits import MAX_STREAMS
from tests.support.processes import PATIENCE

CHANGES = 300


@contextmanager
def paused_reader(host, **sizes):
    with (
        listen("127.0.0.1", 0) as listener,
        serving(host.app, listener, server._TABLE_SIZES | sizes),
        socket.socket() as phone,
    ):
        phone.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        phone.settimeout(PATIENCE)
        phone.connect(listener.getsockname())
        phone.sendall(b"GET /api/v1/stream HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
        with phone.makefile("rb") as lines:
            assert b"200" in lines.readline()
            for _ in range(10):
                host.player.throw(skull=50)
            yield lines
        host.game.changes.close()


def test_a_paused_reader_skips_to_the_newest_state(host):
    with paused_reader(host) as lines:
        for _ in range(CHANGES):
            last = host.player.throw(skull=50)
            host.player.get("state")
        states = (json.loads(line[6:]) for line in lines if line.startswith(b'data: {"evening'))
        shown = ([each["id"] for each in state["throws"]] for state in states)
        assert next(number for number, ids in enumerate(shown) if last in ids) < CHANGES / 10


def test_a_reader_that_stays_paused_loses_its_place(host, monkeypatch):
    monkeypatch.setattr(server, "STALL_SECONDS", 0)
    places = host.site.streams._places
    with paused_reader(host, cleanup_interval=0):
        for _ in range(20):
            host.player.throw(skull=50)
            host.player.get("state")
        assert all(places.acquire(timeout=PATIENCE) for _ in range(MAX_STREAMS))
