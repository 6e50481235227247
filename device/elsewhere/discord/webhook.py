"""Requests to a webhook. Its address is a secret, so no error holds any of it, or of an answer.

http.client follows no redirect, uses no proxy and logs nothing.
"""

import io
import json
import math
import re
import ssl
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any, NamedTuple
from urllib.parse import urlencode

import certifi
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

TIMEOUT_SECONDS = 8.0
MOST_WAIT_SECONDS = 600.0
_MOST_ANSWER_BYTES = 256 * 2**10
_ADDRESS = re.compile(
    r"(?:https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com|http://127\.0\.0\.1:(?P<port>\d{1,5}))"
    r"/api(?:/v\d{1,2})?/webhooks/(?P<secret>\d{1,20}/[\w-]{1,200})/?"
    r"(?:\?thread_id=(?P<thread>\d{1,20}))?",
    re.ASCII,
)
_NO_SUCH_MESSAGE = 10008
_NO_LINK_PREVIEWS = 1 << 2


class DiscordError(Exception):
    """Worth trying again. Discord has certainly done nothing, unless it is `UnansweredError`."""


class UnansweredError(DiscordError):
    pass


class RateLimitError(DiscordError):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"Discord has asked for a wait of {math.ceil(seconds)} s.")
        self.seconds = seconds


class RefusedError(DiscordError):
    """This message would be refused again, though others may be taken."""


class WebhookGoneError(DiscordError):
    """Every request would be refused, and Discord bans those who keep asking."""


class _Answer(NamedTuple):
    status: int
    wait: object
    fields: dict[str, Any]


@dataclass(frozen=True)
class Webhook:
    """With a `port`, it is a stand-in for Discord on this machine."""

    secret: str = field(repr=False)
    port: int | None = None
    thread: str | None = None

    @classmethod
    def at(cls, address: str) -> "Webhook":
        found = _ADDRESS.fullmatch(address.strip())
        if not found or not 0 < int(found["port"] or 1) < 2**16:
            raise ValueError(
                "That is not a webhook's address, which begins https://discord.com/api/webhooks/. "
                "In Discord, tap Copy Webhook URL."
            )
        return cls(found["secret"], int(found["port"]) if found["port"] else None, found["thread"])

    def post(self, text: str, picture: bytes | None = None) -> str:
        """Returns the message's id."""
        fields = _saying(text) | {"flags": _NO_LINK_PREVIEWS}
        if picture:
            fields["attachments"] = [{"id": 0, "filename": "dice.jpg"}]
        id = self._call("POST", "", fields, picture).get("id")
        if not (isinstance(id, str) and re.fullmatch(r"[0-9]{1,20}", id)):
            raise UnansweredError("The answer was not Discord's. This network may want a sign-in.")
        return id

    def edit(self, id: str, text: str) -> None:
        """It keeps its picture. One that someone has deleted stays so."""
        self._call("PATCH", f"/messages/{id}", _saying(text))

    def delete(self, id: str) -> None:
        self._call("DELETE", f"/messages/{id}")

    def _call(
        self, method: str, rest: str, fields: Any = None, picture: bytes | None = None
    ) -> dict[str, Any]:
        query = {} if rest else {"wait": "true"}
        query |= {"thread_id": self.thread} if self.thread else {}
        # With no version named, Discord gives its waits in milliseconds.
        path = f"/api/v10/webhooks/{self.secret}{rest}?{urlencode(query)}".removesuffix("?")
        status, wait, answer = self._exchange(method, path, *_encoded(fields, picture))
        code = answer.get("code")
        if 200 <= status < 300 or (rest and (status, code) == (404, _NO_SUCH_MESSAGE)):
            return answer
        number = f"error {status}" + (f", code {code}" if isinstance(code, int) else "")
        if status == 429:
            raise RateLimitError(_seconds(answer.get("retry_after", wait)))
        if status in (401, 403, 404):
            raise WebhookGoneError(
                f"Discord does not accept this webhook ({number}). Make a new one."
            )
        if status < 400:
            raise DiscordError("The address redirects elsewhere, and Skulltray does not follow.")
        if status < 500:
            raise RefusedError(f"Discord refused a message ({number}).")
        raise UnansweredError(f"Discord is having trouble ({number}).")

    def _exchange(
        self, method: str, path: str, body: bytes | None, headers: dict[str, str]
    ) -> _Answer:
        with closing(self._connected()) as line:
            try:
                line.request(method, path, body, headers | {"User-Agent": "Skulltray"})
                with line.getresponse() as response:
                    content = response.read(_MOST_ANSWER_BYTES)
            except (OSError, HTTPException):
                raise UnansweredError("Discord did not answer.") from None
        try:
            fields = json.loads(content)
        except ValueError:
            fields = None
        wait = response.getheader("Retry-After")
        return _Answer(response.status, wait, fields if isinstance(fields, dict) else {})

    def _connected(self) -> HTTPConnection:
        line = (
            HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT_SECONDS)
            if self.port
            else HTTPSConnection("discord.com", timeout=TIMEOUT_SECONDS, context=_tls())
        )
        try:
            line.connect()
        except ssl.SSLError:
            raise DiscordError(
                "Discord's certificate is not trusted. Check this machine's date, and whether "
                "the network wants a sign-in."
            ) from None
        except OSError:
            raise DiscordError(
                "Discord cannot be reached. Check the internet connection."
            ) from None
        return line


@cache
def _tls() -> ssl.SSLContext:
    # Python's own installer for macOS brings no certificates.
    return ssl.create_default_context(cafile=certifi.where())


def _saying(text: str) -> dict[str, Any]:
    """An edit's mentions are live too, unless it says otherwise."""
    return {"content": text, "allowed_mentions": {"parse": []}}


def _encoded(fields: Any, picture: bytes | None) -> tuple[bytes | None, dict[str, str]]:
    if fields is None:
        return None, {}
    if not picture:
        return json.dumps(fields).encode(), {"Content-Type": "application/json"}
    file = FileStorage(io.BytesIO(picture), "dice.jpg", content_type="image/jpeg")
    boundary, body = encode_multipart({"payload_json": json.dumps(fields), "files[0]": file})
    return body, {"Content-Type": f"multipart/form-data; boundary={boundary}"}


def _seconds(wait: Any) -> float:
    try:
        return min(max(0.5, float(wait)), MOST_WAIT_SECONDS)
    except (TypeError, ValueError):
        return 5.0
