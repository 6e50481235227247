"""Waitress, sized for event streams and able to stop at once."""

import errno
import logging
import mimetypes
import socket
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from device.web.limits import MAX_STREAMS, MAX_UPLOAD_BYTES

# Windows takes these from its registry, where a script may be plain text that no browser runs.
for _suffix, _kind in (".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml"):
    mimetypes.add_type(_kind, _suffix)

# What may wait for a reader, in the system and again in waitress. Past it, a stream stands still,
# and so goes on from the newest state.
_UNSENT_BYTES = 64 * 2**10
STALL_SECONDS = 30.0

_TABLE_SIZES = {
    "outbuf_high_watermark": _UNSENT_BYTES,
    # Each stream holds a thread, so these are the ones left over for pages.
    "threads": MAX_STREAMS + 16,
    "connection_limit": 500,
    # Reading ahead is how waitress notices that a phone has hung up.
    "channel_request_lookahead": 1,
    # Above our own limit, so that a big photo is refused in our words.
    "max_request_body_size": 2 * MAX_UPLOAD_BYTES,
}


class ListenError(Exception):
    pass


def listen(host: str, port: int, flag: str = "--port") -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        # Windows sets whole ranges aside for Hyper-V, and has no ports that are only root's.
        reserved = sys.platform == "win32" or port > 1023
        remedy = {
            errno.EADDRINUSE: f"Port {port} is in use, perhaps by another Skulltray. "
            f"Stop that, or choose another with {flag}.",
            errno.EACCES: f"The system has reserved port {port}. Choose another with {flag}."
            if reserved
            else f"Port {port} needs root. Choose one above 1023 with {flag}.",
        }.get(getattr(error, "errno", 0), f"--host {host} is not an address of this machine.")
        raise ListenError(remedy) from error


@contextmanager
def serving(
    app: Flask, listener: socket.socket, sizes: Mapping[str, Any] = _TABLE_SIZES
) -> Iterator[None]:
    """Answers requests on other threads until the block ends. `sizes` are waitress's settings."""
    # A burst of phones briefly queues, which is nothing for the terminal to report.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    channels: dict[int, Any] = {}
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _UNSENT_BYTES)
    server: Any = create_server(app, map=channels, sockets=[listener], ident="skulltray", **sizes)
    maintain = server.maintenance

    def maintenance(now: float) -> None:
        maintain(now)
        server.trigger.pull_trigger(lambda: _drop_stalled(server.active_channels, now))

    server.maintenance = maintenance
    stopping = threading.Event()

    def run() -> None:
        while channels and not stopping.is_set():
            wasyncore.loop(server.adj.asyncore_loop_timeout, use_poll=True, map=channels, count=1)

    thread = threading.Thread(target=run, name="web", daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.task_dispatcher.shutdown(timeout=0.5)
        stopping.set()
        server.pull_trigger()
        thread.join()
        # Closed last, as the trigger is one of them and must outlive the pull.
        wasyncore.close_all(channels)


def _drop_stalled(channels: Mapping[int, Any], now: float) -> None:
    """Waitress itself never gives up on a reader while it has something to send."""
    for channel in list(channels.values()):
        if channel.total_outbufs_len and now - channel.last_activity > STALL_SECONDS:
            channel.handle_close()
