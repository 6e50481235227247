"""Which phone may send pictures.

The QR code holds a code that works once. The phone that first gives it back names a key of its
own making, and from then on only that key is accepted.
"""

import hashlib
import secrets
import threading
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from device.data_folder import write_file
from device.pin import same_secret


class PairingFile(BaseModel, frozen=True):
    """`port` is kept because a phone remembers its key, and the warning, for one address only."""

    version: Literal[1] = 1
    code: str | None = Field(default=None, pattern=r"^[0-9a-f]{32}$")
    key_sha256: str | None = Field(default=None, pattern=r"^[0-9a-f]{64}$")
    port: int | None = Field(default=None, ge=1, le=65535)


class Pairing:
    """A file that cannot be read pairs nobody, and the next code replaces it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._changing = threading.RLock()
        try:
            self.kept = PairingFile.model_validate_json(path.read_bytes())
        except (OSError, ValidationError):
            self.kept = PairingFile()

    @property
    def paired(self) -> bool:
        return self.kept.key_sha256 is not None

    def offer(self) -> None:
        """Have a code ready. A phone that is paired stays so until another gives it back."""
        with self._changing:
            self._keep(code=self.kept.code or secrets.token_hex(16))

    def withdraw_code(self) -> None:
        self._keep(code=None)

    def revoke(self) -> None:
        self._keep(code=None, key_sha256=None)

    def keep_port(self, port: int) -> None:
        self._keep(port=port)

    def claim(self, code: str, key: str) -> bool:
        """Whether `code` was good, and so `key` is now the one that is accepted."""
        with self._changing:
            if good := same_secret(code, self.kept.code):
                self._keep(code=None, key_sha256=_digest(key))
            return good

    def accepts(self, key: str) -> bool:
        return same_secret(_digest(key), self.kept.key_sha256)

    def _keep(self, **changes: object) -> None:
        with self._changing:
            if (changed := self.kept.model_copy(update=changes)) != self.kept:
                write_file(self._path, changed.model_dump_json().encode())
                self.kept = changed


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
