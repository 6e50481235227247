"""Opening the journal's file without ever harming it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from device.data_folder import StorageError

VERSION = 1
_APPLICATION_ID = int.from_bytes(b"SKTR")

_SCHEMA = f"""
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


def damaged(path: Path, cause: object) -> StorageError:
    return StorageError(
        f"The journal {path} is damaged ({cause}) and has been left as it is. "
        "Bring back a backup with 'skulltray restore FILE', or move it away to start afresh."
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns SQLite's errors into ones that say what to do."""
    try:
        yield
    except sqlite3.Error as error:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise damaged(path, error) from error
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
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def check(path: Path) -> bool:
    """Whether the file holds a journal yet. Refuses one that is damaged, foreign or too new."""
    if not path.exists():
        return False
    with explained(path), closing(read_only(path)) as database:
        (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
        (tables,) = database.execute("SELECT count(*) FROM sqlite_master").fetchone()
        (application,) = database.execute("PRAGMA application_id").fetchone()
        (version,) = database.execute("PRAGMA user_version").fetchone()
    if verdict != "ok":
        raise damaged(path, " ".join(verdict.split()))
    if not tables:
        return False
    if application != _APPLICATION_ID:
        raise damaged(path, "it is another program's database")
    if version > VERSION:
        raise StorageError(f"The journal {path} is from a newer Skulltray. Upgrade to open it.")
    return True


def connect(path: Path) -> sqlite3.Connection:
    """A connection whose commits survive a power cut. The caller keeps threads apart."""
    exists = check(path)
    with explained(path):
        database = sqlite3.connect(path, timeout=5, check_same_thread=False)
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")
        if not exists:
            database.executescript(_SCHEMA)
        database.executescript(_ADDITIONS)
    return database
