"""The whole data folder as one zip file, and back."""

import json
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from device.data_folder import (
    DataFolder,
    StorageError,
    remove_drafts,
    replacing,
    scratch_beside,
    trying_to,
)
from device.journal import database, log
from device.journal.database import DamagedError

_MANIFEST = "skulltray-backup.json"
_VERSION = 1

# Is given a copy of a journal, which it may change, and raises `DamagedError` if that will not do.
Check = Callable[[Path], object]


def back_up(folder: DataFolder, target: Path, check: Check) -> None:
    """Safe while a game is on: SQLite copies the journal as of one moment."""
    if target.exists():
        raise StorageError(f"{target} exists already. Give the backup another name.")
    folder.recover()
    if not database.check_files(folder.journal):
        raise StorageError(f"There is no journal in {folder.path}. Name the folder with --data.")
    files = [file for entry in folder.contents() for file in (entry, *entry.rglob("*"))]
    with suppress(OSError):
        remove_drafts(target.parent, of=f"{target.name}.")
    with replacing(target) as draft, zipfile.ZipFile(draft, "w", strict_timestamps=False) as zipped:
        # Dated 1980, as a zip can hold no earlier time and a Pi may boot without a clock.
        zipped.writestr(zipfile.ZipInfo(_MANIFEST), json.dumps({"version": _VERSION}))
        with scratch_beside(target) as scratch:
            copy = scratch / folder.journal.name
            try:
                _copy_journal(folder.journal, copy)
                zipped.write(copy, copy.name, zipfile.ZIP_DEFLATED)
                check(copy)
            except DamagedError as error:
                raise DamagedError(folder.journal, error.cause) from error
        for file in files:
            if file.is_file() and not file.name.startswith((".", folder.journal.name)):
                with suppress(FileNotFoundError):  # A picture pruned since it was listed.
                    zipped.write(file, file.relative_to(folder.path))


def restore(folder: DataFolder, source: Path, check: Check) -> Path | None:
    """All or nothing. Returns where the folder's former contents went, if it had any."""
    try:
        with trying_to(f"restore {source}"), folder.replacement() as unpacked:
            _unpack(source, unpacked)
            check(unpacked.journal)
            return folder.exchange(unpacked)
    except DamagedError as error:
        raise StorageError(
            f"{source} is not a whole backup: its journal is damaged ({error.cause}). Nothing was "
            "changed. Add --salvage to bring back what is sound."
        ) from error


def _copy_journal(journal: Path, copy: Path) -> None:
    try:
        with (
            database.explained(journal),
            closing(database.read_only(journal)) as live,
            closing(sqlite3.connect(copy)) as spare,
        ):
            live.backup(spare)
    except DamagedError:
        raise
    except StorageError:
        # Even to read, SQLite needs a file beside the journal. If it can make none, as on a full
        # or read-only disk, no server has the journal open, and its files stand still.
        for file in filter(Path.exists, (journal, log.log_of(journal))):
            shutil.copyfile(file, copy.with_name(file.name))
    with database.explained(copy), closing(sqlite3.connect(copy)) as spare:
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
            zipped.getinfo(into.journal.name)
            wanted = (n for n in zipped.namelist() if n != _MANIFEST and not n.startswith("."))
            zipped.extractall(into.path, wanted)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
        raise StorageError(
            f"{source} is not a whole backup that this Skulltray can read, so nothing was changed. "
            "Use a file made by 'skulltray backup'."
        ) from error
