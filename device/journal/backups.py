"""The whole data folder as one zip file, and back."""

import itertools
import json
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from device.data_folder import DataFolder, StorageError, replacing
from device.journal import database

_MANIFEST = "skulltray-backup.json"
_VERSION = 1
_SET_ASIDE = "before-restore-"


def back_up(folder: DataFolder, target: Path) -> None:
    """Safe while a game is on: SQLite copies the journal as of one moment."""
    if target.exists():
        raise StorageError(f"{target} exists already. Give the backup another name.")
    if not database.check(folder.journal):
        raise StorageError(f"There is no journal in {folder.path}. Name the folder with --data.")
    files = [file for entry in _belongings(folder) for file in (entry, *entry.rglob("*"))]
    with replacing(target) as draft, zipfile.ZipFile(draft, "w", strict_timestamps=False) as zipped:
        zipped.writestr(_MANIFEST, json.dumps({"version": _VERSION}))
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".") as scratch:
            copy = Path(scratch) / folder.journal.name
            _copy_journal(folder.journal, copy)
            zipped.write(copy, copy.name, zipfile.ZIP_DEFLATED)
        for file in files:
            if file.is_file() and not file.name.startswith(folder.journal.name):
                with suppress(FileNotFoundError):  # A picture pruned since it was listed.
                    zipped.write(file, file.relative_to(folder.path))


def restore(folder: DataFolder, source: Path) -> Path | None:
    """Returns where the folder's former contents went, if it had any."""
    try:
        with folder.claimed(), tempfile.TemporaryDirectory(dir=folder.path, prefix=".") as scratch:
            unpacked = DataFolder(Path(scratch))
            _unpack(source, unpacked)
            arriving = list(_belongings(unpacked))
            aside = _set_aside(folder)
            for entry in arriving:
                entry.rename(folder.path / entry.name)
            return aside
    except OSError as error:
        raise StorageError(f"Cannot restore {source}: {error.strerror}.") from error


def _belongings(folder: DataFolder) -> Iterator[Path]:
    """The PIN stays with the device, so that a backup can be shared."""
    for entry in sorted(folder.path.iterdir()):
        private = entry in (folder.pin, folder.lock) or entry.name == _MANIFEST
        if not private and not entry.name.startswith((".", _SET_ASIDE)):
            yield entry


def _copy_journal(journal: Path, copy: Path) -> None:
    with (
        database.explained(copy),
        closing(database.read_only(journal)) as live,
        closing(sqlite3.connect(copy)) as spare,
    ):
        live.backup(spare)
        spare.execute("PRAGMA journal_mode = DELETE")


def _unpack(source: Path, into: DataFolder) -> None:
    try:
        with zipfile.ZipFile(source) as zipped:
            with zipped.open(_MANIFEST) as manifest:
                version = json.loads(manifest.read(1024))["version"]
            if version > _VERSION:
                raise StorageError(f"{source} is from a newer Skulltray. Upgrade to restore it.")
            size = sum(member.file_size for member in zipped.infolist())
            if size > shutil.disk_usage(into.path).free:
                raise StorageError(f"{source} needs {size // 2**20} MB. Free some space first.")
            zipped.extractall(into.path)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
        raise _not_whole(source) from error
    try:
        whole = database.check(into.journal)
    except StorageError as error:
        raise _not_whole(source) from error
    if not whole:
        raise _not_whole(source)


def _not_whole(source: Path) -> StorageError:
    return StorageError(
        f"{source} is not a whole backup that this Skulltray can read, so nothing was changed. "
        "Use a file made by 'skulltray backup'."
    )


def _set_aside(folder: DataFolder) -> Path | None:
    leaving = list(_belongings(folder))
    if not leaving:
        return None
    places = (folder.path / f"{_SET_ASIDE}{number}" for number in itertools.count(1))
    aside = next(place for place in places if not place.exists())
    aside.mkdir()
    for entry in leaving:
        entry.rename(aside / entry.name)
    return aside
