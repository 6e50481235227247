"""The append-only record of a table. Row ids give the order; times are only for people."""

import hashlib
import secrets
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from device.data_folder import UNFINISHED_LOG, DataFolder, write_file
from device.journal import database, log

NEWEST = 2**63 - 1
BATCH = 500


class Row(NamedTuple):
    """`body` is the event and `seen` what the camera saw, both as JSON."""

    id: int
    at: str
    body: str
    seen: str | None


class NewRow(NamedTuple):
    id: int
    key: str | None
    body: str
    seen: str | None
    binding: str | None


class SealedRow(NamedTuple):
    id: int
    secret: bool
    evening: int
    at: str
    record: str


class Campaign(NamedTuple):
    id: str
    name: str

    @classmethod
    def new(cls, name: str) -> "Campaign":
        return cls(secrets.token_hex(8), name)


class Switch(NamedTuple):
    """The campaign `to` open, and the table to keep for the one that was."""

    to: Campaign
    shelved: str


class Journal:
    """Each write is on disk when it returns, or raises `StorageError` and leaves no trace.

    `kept_log` is a copy of the log, if its last write could not be read.
    """

    def __init__(self, path: Path, first_opening: str) -> None:
        self.path = path
        self._lock = threading.Lock()
        self.kept_log = _keep_unfinished_log(path)
        self._database = database.connect(path)
        with self._transaction() as db:
            if self.kept_log:
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            if not db.execute("SELECT 1 FROM evenings").fetchone():
                _begin_evening(db, None, first_opening)
            if not db.execute("SELECT 1 FROM campaigns WHERE shelved IS NULL").fetchone():
                _open_campaign(db, Campaign.new("First campaign"))

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def open_evening(self) -> tuple[int, str, list[Row]]:
        """Its number, the table as it began, and its events."""
        with self._transaction() as db:
            number, opening = db.execute(
                "SELECT id, opening FROM evenings ORDER BY id DESC LIMIT 1"
            ).fetchone()
            rows = db.execute(
                "SELECT id, at, body, seen FROM events WHERE evening = ? ORDER BY id", (number,)
            )
            return number, opening, [Row(*row) for row in rows]

    def bindings(self) -> dict[int, str]:
        """What the rules took each event of the open evening to mean, by its id."""
        return dict(self._run("SELECT id, tie FROM ties"))

    def event_with(self, key: str) -> int | None:
        return self._number("SELECT id FROM events WHERE key = ?", _digest(key))

    def body_of(self, id: int) -> str:
        return self._text("SELECT body FROM events WHERE id = ?", id) or ""

    def seen_in(self, id: int) -> str | None:
        return self._text("SELECT seen FROM events WHERE id = ?", id)

    def evening_with(self, key: str) -> int | None:
        return self._number("SELECT id FROM evenings WHERE key = ?", _digest(key))

    def next_id(self) -> int:
        return (self._number("SELECT max(id) FROM events") or 0) + 1

    def append(self, evening: int, rows: Sequence[NewRow]) -> str:
        """All of them or none. Returns the time that they were given."""
        at = _now()
        with self._transaction() as db:
            db.executemany(
                "INSERT INTO events (id, at, body, seen, evening, key) VALUES (?, ?, ?, ?, ?, ?)",
                ((row.id, at, row.body, row.seen, evening, _digest(row.key)) for row in rows),
            )
            bindings = ((row.id, row.binding) for row in rows if row.binding)
            db.executemany("INSERT OR REPLACE INTO ties (id, tie) VALUES (?, ?)", bindings)
        return at

    def seal(
        self,
        evening: int,
        closing: str,
        throws: Iterable[tuple[int, bool, str]],
        key: str,
        opening: str,
        switch: Switch | None = None,
    ) -> int:
        """Ends `evening` and begins the next in one step. Returns the new one's number.

        Each of `throws` is an id, whether it is secret, and its record.
        """
        with self._transaction() as db:
            db.execute("UPDATE evenings SET closing = ? WHERE id = ?", (closing, evening))
            db.executemany(
                "INSERT INTO sealed_throws (id, secret, record, evening) VALUES (?, ?, ?, ?)",
                ((*throw, evening) for throw in throws),
            )
            db.execute("DELETE FROM ties")
            if switch:
                shelve = "UPDATE campaigns SET shelved = ? WHERE shelved IS NULL"
                db.execute(shelve, (switch.shelved,))
                _open_campaign(db, switch.to)
            return _begin_evening(db, key, opening)

    def last_closing(self) -> str | None:
        return self._text("SELECT closing FROM evenings ORDER BY id DESC LIMIT 1 OFFSET 1")

    def mend_opening(self, evening: int, opening: str) -> None:
        """Like `mend_event`, only to salvage or to migrate."""
        self._run("UPDATE evenings SET opening = ? WHERE id = ?", opening, evening)

    def mend_event(self, id: int, body: str, seen: str | None, binding: str | None) -> None:
        with self._transaction() as db:
            db.execute("UPDATE events SET body = ?, seen = ? WHERE id = ?", (body, seen, id))
            db.execute("UPDATE ties SET tie = ? WHERE id = ?", (binding or "", id))

    def campaigns(self) -> list[Campaign]:
        """The open one first."""
        rows = self._run("SELECT id, name FROM campaigns ORDER BY shelved IS NOT NULL, name")
        return [Campaign(*row) for row in rows]

    def shelved(self, campaign: str) -> str | None:
        """The table of a campaign that is not open."""
        return self._text("SELECT shelved FROM campaigns WHERE id = ?", campaign)

    def rename_campaign(self, campaign: Campaign) -> None:
        self._run("UPDATE campaigns SET name = ? WHERE id = ?", campaign.name, campaign.id)

    def delete_campaign(self, campaign: str) -> None:
        """Never the open one. Its throws stay in the history."""
        self._run("DELETE FROM campaigns WHERE id = ? AND shelved IS NOT NULL", campaign)

    def sealed_rows(
        self, with_secrets: bool, before: int = NEWEST, batch: int = BATCH
    ) -> Iterator[SealedRow]:
        """Newest first. They are read from disk as they are reached, a `batch` at a time."""
        query = (
            "SELECT id, secret, sealed_throws.evening, ifnull(at, ''), record "
            "FROM sealed_throws LEFT JOIN events USING (id) WHERE id < ? AND secret <= ? "
            "ORDER BY id DESC LIMIT ?"
        )
        while rows := self._run(query, before, with_secrets, batch):
            yield from map(SealedRow._make, rows)
            before = rows[-1][0]

    def _number(self, query: str, *values: object) -> int | None:
        return next((number for (number,) in self._run(query, *values)), None)

    def _text(self, query: str, *values: object) -> str | None:
        return next((text for (text,) in self._run(query, *values)), None)

    def _run(self, statement: str, *values: object) -> list[Any]:
        with self._transaction() as db:
            return db.execute(statement, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, database.explained(self.path), self._database:
            yield self._database


def _keep_unfinished_log(path: Path) -> Path | None:
    """A write that a stop cut short looks the same as the last one damaged."""
    if not (database.check_files(path) and log.lost_commits(written := log.read(path))):
        return None
    kept = DataFolder(path.parent).unused(UNFINISHED_LOG)
    write_file(kept, written)
    return kept


def _begin_evening(db: sqlite3.Connection, key: str | None, opening: str) -> int:
    number = db.execute(
        "INSERT INTO evenings (key, started, opening) VALUES (?, ?, ?)",
        (_digest(key), _now(), opening),
    ).lastrowid
    assert number is not None
    return number


def _open_campaign(db: sqlite3.Connection, campaign: Campaign) -> None:
    db.execute("INSERT OR REPLACE INTO campaigns (id, name) VALUES (?, ?)", campaign)


def _digest(key: str | None) -> bytes | None:
    """So that a key can be any text and still takes the same small room."""
    return None if key is None else hashlib.sha256(key.encode(errors="replace")).digest()[:16]


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
