"""A network camera's address, which may hold a password and so is never shown whole."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote, urlsplit

from device.cameras.camera import CameraError

_USUAL_PORTS = {"http": 80, "https": 443, "rtsp": 554}
_UNREADABLE = (
    "--camera has an address that cannot be read; write it as http://HOST:PORT/PATH, with any "
    "USER:PASSWORD@ before the host."
)


@dataclass(frozen=True)
class Address:
    """Only `str` is for showing. Some cameras take their password in the path or the query."""

    scheme: str
    host: str
    port: int
    path: str = field(repr=False)
    login: tuple[str, str] | None = field(repr=False)

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def secret(self) -> bool:
        """Whether it may hold a password."""
        return self.login is not None or "=" in self.path

    def url(self, with_login: bool = False) -> str:
        login = ":".join(quote(part, safe="") for part in self.login or ())
        return f"{self.scheme}://{login + '@' if login and with_login else ''}{self}{self.path}"


def parse_address(text: str) -> Address:
    """Raises `CameraError`, in words that repeat none of `text`."""
    text = text.strip()
    try:
        parts = urlsplit(text)
        if "@" in parts.path + parts.query + parts.fragment:
            # What looks like the host may then be half of a password.
            raise CameraError(
                "--camera has an unclear address; in a password write / ? # as %2F %3F %23, and "
                "after the host write @ as %40."
            )
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise CameraError(_UNREADABLE) from None
    if parts.scheme not in _USUAL_PORTS:
        raise CameraError("--camera takes addresses that begin http://, https:// or rtsp://.")
    if not re.fullmatch(r"[\w.:%-]+", host) or not text.isprintable():
        raise CameraError(_UNREADABLE)
    path = quote(parts.path + (f"?{parts.query}" if parts.query else ""), safe="%/?=&:;,+$!*'()[]")
    login = unquote(parts.username or ""), unquote(parts.password or "")
    port = port or _USUAL_PORTS[parts.scheme]
    return Address(parts.scheme, host, port, path, login if any(login) else None)
