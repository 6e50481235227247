"""The append-only record of a table. Row ids give the order; times are only for people."""

import hashlib
import secrets
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from device.data_folder import UNFINISHED_LOG, DataFolder, write_file
from device.journal import database, log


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
    binding: str | None = None


class SealedThrow(NamedTuple):
    id: int
    secret: bool
    record: str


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
        with self._transaction() as db:
            return dict(db.execute("SELECT id, tie FROM ties"))

    def event_with(self, key: str) -> int | None:
        return self._number("SELECT id FROM events WHERE key = ?", _digest(key))

    def body_of(self, id: int) -> str:
        with self._transaction() as db:
            body: str = db.execute("SELECT body FROM events WHERE id = ?", (id,)).fetchone()[0]
            return body

    def seen_in(self, id: int) -> str | None:
        with self._transaction() as db:
            found = db.execute("SELECT seen FROM events WHERE id = ?", (id,)).fetchone()
            return found[0] if found else None

    def evening_with(self, key: str) -> int | None:
        return self._number("SELECT id FROM evenings WHERE key = ?", _digest(key))

    def next_id(self) -> int:
        return (self._number("SELECT max(id) FROM events") or 0) + 1

    def append(self, id: int, evening: int, key: str | None, body: str, seen: str | None) -> Row:
        return self.append_all(evening, [NewRow(id, key, body, seen)])[0]

    def append_all(self, evening: int, new: Sequence[NewRow]) -> list[Row]:
        """All of them or none."""
        rows = [Row(each.id, _now(), each.body, each.seen) for each in new]
        with self._transaction() as db:
            db.executemany(
                "INSERT INTO events (id, at, body, seen, evening, key) VALUES (?, ?, ?, ?, ?, ?)",
                ((*row, evening, _digest(each.key)) for row, each in zip(rows, new, strict=True)),
            )
            bindings = ((each.id, each.binding) for each in new if each.binding)
            db.executemany("INSERT OR REPLACE INTO ties (id, tie) VALUES (?, ?)", bindings)
        return rows

    def seal(
        self,
        evening: int,
        closing: str,
        throws: Iterable[SealedThrow],
        key: str,
        opening: str,
        switch: Switch | None = None,
    ) -> int:
        """Ends `evening` and begins the next in one step. Returns the new one's number."""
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
        with self._transaction() as db:
            found = db.execute("SELECT closing FROM evenings ORDER BY id DESC LIMIT 1 OFFSET 1")
            closing: str | None = (found.fetchone() or (None,))[0]
            return closing

    def mend_opening(self, evening: int, opening: str) -> None:
        """Like `mend_event`, only to salvage or to migrate."""
        with self._transaction() as db:
            db.execute("UPDATE evenings SET opening = ? WHERE id = ?", (opening, evening))

    def mend_event(self, id: int, body: str, seen: str | None, binding: str | None) -> None:
        with self._transaction() as db:
            db.execute("UPDATE events SET body = ?, seen = ? WHERE id = ?", (body, seen, id))
            db.execute("UPDATE ties SET tie = ? WHERE id = ?", (binding or "", id))

    def campaigns(self) -> list[Campaign]:
        """The open one first."""
        with self._transaction() as db:
            rows = db.execute("SELECT id, name FROM campaigns ORDER BY shelved IS NOT NULL, name")
            return [Campaign(*row) for row in rows]

    def shelved(self, campaign: str) -> str | None:
        """The table of a campaign that is not open."""
        with self._transaction() as db:
            found = db.execute("SELECT shelved FROM campaigns WHERE id = ?", (campaign,)).fetchone()
            return found[0] if found else None

    def rename_campaign(self, campaign: Campaign) -> None:
        with self._transaction() as db:
            db.execute("UPDATE campaigns SET name = ? WHERE id = ?", (campaign.name, campaign.id))

    def delete_campaign(self, campaign: str) -> None:
        """Never the open one. Its throws stay in the history."""
        with self._transaction() as db:
            db.execute("DELETE FROM campaigns WHERE id = ? AND shelved IS NOT NULL", (campaign,))

    def sealed_throws(self, before: int, limit: int, with_secrets: bool) -> list[str]:
        """Newest first."""
        return [each.record for each in self.sealed_rows(before, limit, with_secrets)]

    def sealed_rows(self, before: int, limit: int, with_secrets: bool) -> list[SealedRow]:
        with self._transaction() as db:
            rows = db.execute(
                "SELECT id, secret, sealed_throws.evening, ifnull(at, ''), record "
                "FROM sealed_throws LEFT JOIN events USING (id) WHERE id < ? AND secret <= ? "
                "ORDER BY id DESC LIMIT ?",
                (before, with_secrets, limit),
            )
            return [SealedRow(*row) for row in rows]

    def _number(self, query: str, *values: object) -> int | None:
        with self._transaction() as db:
            found: tuple[int | None] = db.execute(query, values).fetchone() or (None,)
            return found[0]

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
