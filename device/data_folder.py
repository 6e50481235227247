"""The folder that holds everything a table keeps, and safe ways to write to it."""

import glob
import itertools
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import platformdirs

# What these names begin is kept for the user to look at or delete, and is in no backup.
_SET_ASIDE, UNFINISHED_LOG = "before-restore-", "unfinished-log-"
_DRAFT = ".draft"
# While contents are exchanged, the name of the new ones' folder says how far that has got.
_READY, _ARRIVING, _LEAVING = ".ready", ".arriving", ".leaving"
_ONLY_JOURNAL = ".only-journal"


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
        with self._using():
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Keep other copies of the program out. The system lets go if this one is killed."""
        import filelock  # It is slow to load, and most commands take no lock.

        self.create()
        with ExitStack() as held:
            with self._using():
                try:
                    held.enter_context(filelock.FileLock(self.lock, blocking=False))
                except filelock.Timeout:
                    raise StorageError(
                        f"Another Skulltray is using {self.path}. "
                        "Stop it first, or choose another folder with --data."
                    ) from None
                self._finish_exchange()
                for folder in (self.path, self.pictures, self.path / "dice", self.camera):
                    remove_drafts(folder)
            yield

    def recover(self) -> None:
        """For those who read without a claim: finishes an exchange that was cut short."""
        if any((self.path / name).exists() for name in (_READY, _ARRIVING)):
            with self.claimed():
                pass

    def contents(self) -> list[Path]:
        """What a backup holds. The PIN stays with the device, so that a backup can be shared."""
        entries = (each for each in self.path.iterdir() if each not in (self.pin, self.lock))
        left_out = (".", _SET_ASIDE, UNFINISHED_LOG)
        return sorted(each for each in entries if not each.name.startswith(left_out))

    @contextmanager
    def replacement(self) -> Iterator["DataFolder"]:
        """Claims this folder, and yields an empty one to fill and `exchange` with it."""
        with self.claimed(), scratch_beside(self.journal) as scratch:
            new = DataFolder(scratch / "data")
            new.create()
            yield new

    def exchange(self, new: "DataFolder", only_journal: bool = False) -> Path | None:
        """Puts the contents of `new`, its `replacement`, in place of its own.

        Returns where those went, if there were any. Once begun, the next claim finishes it.
        """
        if only_journal:
            (new.path / _ONLY_JOURNAL).touch()
        for file in new.path.rglob("*"):
            _sync(file)
        _sync(new.path)
        new.path.rename(self.path / _READY)
        _sync(self.path)
        return self._finish_exchange()

    def unused(self, prefix: str) -> Path:
        places = (self.path / f"{prefix}{number}" for number in itertools.count(1))
        return next(place for place in places if not place.exists())

    def _finish_exchange(self) -> Path | None:
        ready, arriving, leaving = (self.path / name for name in (_READY, _ARRIVING, _LEAVING))
        aside = None
        if ready.exists():
            going = self.journal.name if (ready / _ONLY_JOURNAL).exists() else ""
            for entry in (each for each in self.contents() if each.name.startswith(going)):
                leaving.mkdir(exist_ok=True)
                entry.rename(leaving / entry.name)
            ready.rename(arriving)
            _sync(self.path)
        if leaving.exists():
            aside = leaving.rename(self.unused(_SET_ASIDE))
        if arriving.exists():
            for entry in DataFolder(arriving).contents():
                entry.rename(self.path / entry.name)
            _sync(self.path)
            shutil.rmtree(arriving)
        return aside

    def _using(self) -> AbstractContextManager[None]:
        return trying_to(f"use {self.path} as the data folder", "Choose another with --data.")


@contextmanager
def trying_to(task: str, advice: str = "") -> Iterator[None]:
    """Turns the system's refusal into a `StorageError` that names the `task` and the cause."""
    try:
        yield
    except OSError as error:
        raise StorageError(f"Cannot {task}: {error.strerror}. {advice}".rstrip()) from error


def write_file(path: Path, data: bytes) -> None:
    """Whole or not at all. Its folder is made if need be, for this user alone."""
    with trying_to(f"write {path}"):
        path.parent.mkdir(mode=0o700, exist_ok=True)
    with replacing(path) as draft:
        draft.write_bytes(data)


def delete_file(path: Path) -> None:
    with trying_to(f"delete {path}"):
        path.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a draft that takes the place of `path` only once it is whole and on disk.

    Only this user may read it.
    """
    with trying_to(f"write {path}", "Nothing was overwritten."):
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=_DRAFT)
        draft = Path(name)
        try:
            # Windows does not rename a file that is open.
            with os.fdopen(handle, "wb") as file:
                yield draft
                os.fsync(file)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        _sync(path.parent)


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """A folder in which to make `path`. Like a draft, one left by a kill is removed later."""
    with tempfile.TemporaryDirectory(_DRAFT, f".{path.name}.", path.parent) as scratch:
        yield Path(scratch)


def remove_drafts(folder: Path, of: str = "") -> None:
    """Those that a killed program left: of one file's name, or of any."""
    for draft in folder.glob(f".{glob.escape(of)}*{_DRAFT}"):
        if draft.is_dir():
            shutil.rmtree(draft)
        else:
            draft.unlink(missing_ok=True)


def _sync(path: Path) -> None:
    if path.is_dir() and sys.platform == "win32":
        return  # It cannot open a folder.
    handle = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
