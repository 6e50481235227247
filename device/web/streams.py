"""Server-sent events: the whole state on connecting, and again whenever it changes."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from itertools import takewhile
from typing import Any, TypeVar

from flask import Response
from werkzeug.exceptions import ServiceUnavailable

from device.game.changes import Changes
from device.web.limits import MAX_STREAMS

BEAT_SECONDS = 4.0
# A phone that left the network never hangs up, so every stream ends and is asked for again.
LIFETIME_SECONDS = 240.0

T = TypeVar("T")
# One that may be long is made a part at a time.
Message = Callable[[], bytes | Iterator[bytes]]


class Streams:
    def __init__(self, changes: Changes, most: int = MAX_STREAMS) -> None:
        self._changes = changes
        self._places = threading.BoundedSemaphore(most)
        self._making: dict[Hashable, threading.Lock] = {}
        self._made: dict[Hashable, tuple[int, Any]] = {}

    def shared(self, name: Hashable, make: Callable[[], T]) -> T:
        """Calls `make` once for each change, however many phones want the result."""
        with self._making.setdefault(name, threading.Lock()):
            count = self._changes.count
            if name not in self._made or self._made[name][0] != count:
                self._made[name] = count, make()
            made: T = self._made[name][1]
            return made

    def open(self, message: Message, allowed: Callable[[], bool]) -> Response:
        """Sends `message()` after each change, for as long as the phone is `allowed`."""
        if not self._places.acquire(blocking=False):
            raise ServiceUnavailable(
                "Too many screens are connected. Poll for the state instead.", retry_after=5
            )
        response = Response(self._follow(message, allowed), mimetype="text/event-stream")
        response.call_on_close(self._places.release)
        return response

    def _follow(self, message: Message, allowed: Callable[[], bool]) -> Iterator[bytes]:
        yield b"retry: 1000\n\n"
        ends = time.monotonic() + LIFETIME_SECONDS
        seen = -1
        while not self._changes.closed and time.monotonic() < ends and allowed():
            if seen == self._changes.count:
                yield event("beat", "{}")
            else:
                seen = self._changes.count
                made = message()
                # It may have been locked while that was made.
                yield from takewhile(
                    lambda _: allowed(), [made] if isinstance(made, bytes) else made
                )
            self._changes.wait(seen, BEAT_SECONDS)
        if time.monotonic() >= ends:
            # A planned end, which is no reason to wait before asking again.
            yield b"retry: 1\n" + event("renew", "{}")


def event(name: str, json_text: str) -> bytes:
    return f"event: {name}\ndata: {json_text}\n\n".encode()
