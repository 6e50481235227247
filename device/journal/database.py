"""Opening the journal's file without ever harming it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from device.data_folder import StorageError, replacing, trying_to
from device.journal import log

VERSION = 1
_APPLICATION_ID = int.from_bytes(b"SKTR")

_SCHEMA = f"""
PRAGMA page_size = {log.PAGE_BYTES};
BEGIN;
CREATE TABLE evenings (
    id INTEGER PRIMARY KEY,
    key BLOB UNIQUE,
    started TEXT NOT NULL,
    opening TEXT NOT NULL,
    closing TEXT
);
CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    evening INTEGER NOT NULL REFERENCES evenings,
    key BLOB UNIQUE,
    at TEXT NOT NULL,
    body TEXT NOT NULL,
    seen TEXT
);
CREATE INDEX events_by_evening ON events (evening);
CREATE TABLE sealed_throws (
    id INTEGER PRIMARY KEY REFERENCES events,
    evening INTEGER NOT NULL REFERENCES evenings,
    secret INTEGER NOT NULL,
    record TEXT NOT NULL
);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {VERSION};
COMMIT;
"""
# Released journals lack these, and gain them when opened. The open campaign is not `shelved`.
_ADDITIONS = """
BEGIN;
CREATE TABLE IF NOT EXISTS campaigns (id TEXT PRIMARY KEY, name TEXT NOT NULL, shelved TEXT);
CREATE TABLE IF NOT EXISTS ties (id INTEGER PRIMARY KEY REFERENCES events, tie TEXT NOT NULL);
COMMIT;
"""


class DamagedError(StorageError):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(
            f"The journal {path} is damaged ({cause}) and has been left as it is. Keep what is "
            "sound with 'skulltray salvage', or bring back a backup with 'skulltray restore FILE'."
        )
        self.cause = cause


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns SQLite's errors into ones that say what to do."""
    try:
        yield
    except sqlite3.Error as error:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise DamagedError(path, error) from error
        if name == "SQLITE_FULL":
            raise StorageError(
                f"The disk that holds {path} is full, so nothing new can be saved. "
                "Free some space; all that came before is safe."
            ) from error
        raise StorageError(
            f"Cannot use the journal {path} ({error}). "
            "Check that its disk has space and can be written to."
        ) from error


def read_only(path: Path) -> sqlite3.Connection:
    return _open(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def check(path: Path) -> bool:
    """Whether there is a journal yet. Refuses one that is damaged, foreign or too new."""
    if not check_files(path):
        return False
    with explained(path), closing(read_only(path)) as database:
        (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
        (application,) = database.execute("PRAGMA application_id").fetchone()
        (version,) = database.execute("PRAGMA user_version").fetchone()
    if verdict != "ok":
        raise DamagedError(path, " ".join(verdict.split()))
    if application != _APPLICATION_ID:
        raise DamagedError(path, "it is empty, or another program's database")
    if version > VERSION:
        raise StorageError(f"The journal {path} is from a newer Skulltray. Upgrade to open it.")
    return True


def check_files(path: Path) -> bool:
    """Finds what SQLite would pass over in silence, and then write over."""
    name = log.log_of(path).name
    with trying_to(f"read the journal {path}"):
        size, written = path.stat().st_size if path.exists() else None, log.read(path)
        lost = log.lost_commits(written)
        # A server may have begun the log again while it was being read.
        broken = lost > 1 and written == log.read(path)
    if size == 0:
        raise DamagedError(path, "it is empty")
    if size is None and written:
        raise DamagedError(path, f"it is gone, and its log {name} is still there")
    if broken:
        raise DamagedError(path, f"its log {name} breaks off before the last {lost} writes")
    return size is not None


def create(path: Path) -> None:
    """Whole or not at all, so that an empty file is always a damaged one."""
    with replacing(path) as draft, explained(path), closing(_open(draft)) as database:
        database.execute("PRAGMA journal_mode = OFF")
        database.executescript(_SCHEMA + _ADDITIONS)


def connect(path: Path) -> sqlite3.Connection:
    """A connection whose commits survive a power cut. The caller keeps threads apart."""
    if not check(path):
        create(path)
    with explained(path):
        database = _open(path, timeout=5, check_same_thread=False)
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")
        database.executescript(_ADDITIONS)
    return database


def _open(path: Path | str, **options: Any) -> sqlite3.Connection:
    database: sqlite3.Connection = sqlite3.connect(path, **options)
    # So that one row's damaged text is refused where it is read, and not the whole query.
    database.text_factory = lambda text: text.decode(errors="surrogateescape")
    return database
