"""Waitress, sized for event streams and able to stop at once."""

import errno
import logging
import mimetypes
import socket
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

_TABLE_SIZES = {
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
        remedy = {
            errno.EADDRINUSE: f"Port {port} is in use, perhaps by another Skulltray. "
            f"Stop that, or choose another with {flag}.",
            errno.EACCES: f"Port {port} needs root. Choose one above 1023 with {flag}.",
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
    server: Any = create_server(
        app, map=channels, sockets=[listener], ident="skulltray", asyncore_use_poll=True, **sizes
    )
    thread = threading.Thread(target=server.run, name="web", daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.task_dispatcher.shutdown(timeout=0.5)
        server.trigger.pull_trigger(lambda: wasyncore.close_all(channels))
        thread.join(0.3)
