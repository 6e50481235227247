"""The folder that holds everything a table keeps, and safe ways to write to it."""

import os
import sys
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

    @property
    def camera(self) -> Path:
        """This machine's choice of camera, and its keys. Backups leave out hidden folders."""
        return self.path / ".camera"

    def create(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise self._unusable(error) from error

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Keep other copies of the program out. The system lets go if this one is killed."""
        import filelock  # It is slow to load, and most commands take no lock.

        self.create()
        lock = filelock.FileLock(self.lock, blocking=False)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise StorageError(
                f"Another Skulltray is using {self.path}. "
                "Stop it first, or choose another folder with --data."
            ) from None
        except OSError as error:
            raise self._unusable(error) from error
        try:
            yield
        finally:
            lock.release()

    def _unusable(self, error: OSError) -> StorageError:
        return StorageError(
            f"Cannot use {self.path} as the data folder: {error.strerror}. "
            "Choose another with --data."
        )


@contextmanager
def replacing(path: Path, private_folder: bool = False) -> Iterator[Path]:
    """Yields a draft that takes the place of `path` only once it is whole and on disk.

    Only this user may read it. With `private_folder`, its folder is made likewise if need be.
    """
    try:
        if private_folder:
            path.parent.mkdir(mode=0o700, exist_ok=True)
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        draft = Path(name)
        try:
            # Windows does not rename a file that is open.
            with os.fdopen(handle, "wb") as file:
                yield draft
                os.fsync(file)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        _sync_folder(path.parent)
    except OSError as error:
        raise StorageError(
            f"Cannot write {path}: {error.strerror}. Nothing was overwritten."
        ) from error


def _sync_folder(path: Path) -> None:
    if sys.platform == "win32":
        return  # It cannot open a folder.
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
