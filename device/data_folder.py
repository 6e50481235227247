"""The folder that holds everything a table keeps, and safe ways to write to it."""

import fcntl
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import platformdirs


class StorageError(Exception):
    """Something could not be read or kept. The message names the file and the remedy."""


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @classmethod
    def default(cls) -> "DataFolder":
        return cls(platformdirs.user_data_path("skulltray", appauthor=False))

    @property
    def journal(self) -> Path:
        return self.path / "journal.sqlite"

    @property
    def pictures(self) -> Path:
        return self.path / "pictures"

    @property
    def pin(self) -> Path:
        return self.path / "pin.json"

    @property
    def lock(self) -> Path:
        return self.path / "lock"

    def create(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise self._unusable(error) from error

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Keep other copies of the program out. The system lets go if this one is killed."""
        self.create()
        try:
            lock = self.lock.open("a")
        except OSError as error:
            raise self._unusable(error) from error
        with lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise StorageError(
                    f"Another Skulltray is using {self.path}. "
                    "Stop it first, or choose another folder with --data."
                ) from None
            yield

    def _unusable(self, error: OSError) -> StorageError:
        return StorageError(
            f"Cannot use {self.path} as the data folder: {error.strerror}. "
            "Choose another with --data."
        )


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a draft that takes the place of `path` only once it is whole and on disk."""
    try:
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        draft = Path(name)
        try:
            yield draft
            os.fsync(handle)
            draft.replace(path)
        finally:
            os.close(handle)
            draft.unlink(missing_ok=True)
        _sync_folder(path.parent)
    except OSError as error:
        raise StorageError(
            f"Cannot write {path}: {error.strerror}. Nothing was overwritten."
        ) from error


def _sync_folder(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
