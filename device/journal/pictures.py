"""The throws' pictures: a folder that never outgrows its allowance."""

import re
import secrets
import shutil
import threading
from collections import deque
from pathlib import Path

from device.data_folder import StorageError, write_file

ALLOWANCE_BYTES = 500 * 2**20
# Pictures stop well before the disk is full, to leave the rest for events.
RESERVE_BYTES = 50 * 2**20

# The number keeps the order whatever the clock does. The random part means that a phone's cache
# never holds another picture of the same name.
_NAME = re.compile(r"[0-9]{9}-[0-9a-f]{8}\.jpg")


class Pictures:
    def __init__(self, folder: Path, allowance: int = ALLOWANCE_BYTES) -> None:
        self._folder = folder
        self._allowance = allowance
        self._lock = threading.Lock()
        files = sorted(file for file in folder.glob("*.jpg") if _NAME.fullmatch(file.name))
        self._kept = deque((file.name, file.stat().st_size) for file in files)
        self._size = sum(size for _, size in self._kept)

    def add(self, jpeg: bytes) -> str | None:
        """The new picture's name, or None if there is no room: a throw matters more than it."""
        with self._lock:
            number = int(self._kept[-1][0][:9]) + 1 if self._kept else 1
            file = self._folder / f"{number:09}-{secrets.token_hex(4)}.jpg"
            try:
                self._folder.mkdir(exist_ok=True)
                self._prune(self._allowance - len(jpeg))
                if shutil.disk_usage(self._folder).free < RESERVE_BYTES:
                    return None
                write_file(file, jpeg)
            except (OSError, StorageError):
                return None
            self._kept.append((file.name, len(jpeg)))
            self._size += len(jpeg)
            return file.name

    def find(self, name: str) -> Path | None:
        file = self._folder / name
        return file if _NAME.fullmatch(name) and file.is_file() else None

    def _prune(self, size: int) -> None:
        while self._kept and self._size > size:
            (self._folder / self._kept[0][0]).unlink(missing_ok=True)
            self._size -= self._kept.popleft()[1]
