"""The feed on disk: what the game master and the players have each been told, in order."""

import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError

from device.data_folder import StorageError, trying_to
from device.elsewhere.feed.pages import FeedEntry, Kind
from device.game.entries import Entry

VERSION = 1
# Each feed counts from its own multiple of this, so that another's cursor is never taken for ours.
_CURSORS = 10**9
# JavaScript's whole numbers are exact below 2**53.
_FEEDS = 2**53 // _CURSORS

_SCHEMA = """
BEGIN;
CREATE TABLE feed (first INTEGER NOT NULL, evening INTEGER NOT NULL);
CREATE TABLE entries (
    cursor INTEGER PRIMARY KEY,
    master INTEGER NOT NULL,
    id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    throw TEXT NOT NULL
);
CREATE INDEX entries_by_throw ON entries (master, id);
INSERT INTO feed VALUES ({first}, {evening});
PRAGMA user_version = {version};
COMMIT;
"""


class UnknownCursorError(Exception):
    def __init__(self) -> None:
        super().__init__("That cursor is not from this table's feed. Start from after=0 or now.")


class Store:
    """`evening` is the one that was open at the last write. The caller keeps threads apart."""

    def __init__(self, path: Path, evening: int) -> None:
        self._path = path
        with trying_to(f"make the feed {path}"):
            path.parent.mkdir(mode=0o700, exist_ok=True)
        with self._explained():
            self._db = db = sqlite3.connect(path, check_same_thread=False)
        try:
            with self._explained():
                (version,) = db.execute("PRAGMA user_version").fetchone()
                if version > VERSION:
                    raise StorageError(f"The feed {path} is from a newer Skulltray. Upgrade.")
                db.execute("PRAGMA journal_mode = WAL")
                # A cursor that a reader holds must outlast a power cut.
                db.execute("PRAGMA synchronous = FULL")
                if not version:
                    first = (1 + secrets.randbelow(_FEEDS - 1)) * _CURSORS
                    db.executescript(_SCHEMA.format(first=first, evening=evening, version=VERSION))
                self._first, self.evening = db.execute("SELECT first, evening FROM feed").fetchone()
        except StorageError:
            db.close()
            raise

    def close(self) -> None:
        self._db.close()

    def append(self, evening: int, entries: Iterable[tuple[bool, Kind, Entry]]) -> None:
        """All of them or none. Each says first whether it is for the game master."""
        rows = [
            (cursor, master, throw.id, kind, throw.model_dump_json())
            for cursor, (master, kind, throw) in enumerate(entries, self._last() + 1)
        ]
        if rows or evening != self.evening:
            with self._explained(), self._db:
                self._db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", rows)
                self._db.execute("UPDATE feed SET evening = ? WHERE evening != ?", (evening,) * 2)
            self.evening = evening

    def after(self, master: bool, cursor: int, limit: int) -> list[FeedEntry]:
        if cursor and not self._first <= cursor <= self._last():
            raise UnknownCursorError
        # The plus keeps SQLite from choosing the index by throw, and then sorting the whole feed.
        query = "WHERE +master = ? AND cursor > ? ORDER BY cursor LIMIT ?"
        return self._entries(query, master, cursor, limit)

    def cursor(self, master: bool, back: int) -> int:
        """The one that is followed by the latest `back` entries."""
        query = "SELECT cursor FROM entries WHERE +master = ? ORDER BY cursor DESC LIMIT 1 OFFSET ?"
        return self._number(query, master, back) or 0

    def standing(self, master: bool, lowest: int, highest: int) -> dict[int, Entry]:
        """By id, the throws in that range as they were last told, unless they were withdrawn."""
        query = (
            "WHERE kind != 'withdrawn' AND cursor IN "
            "(SELECT max(cursor) FROM entries WHERE master = ? AND id BETWEEN ? AND ? GROUP BY id)"
        )
        return {e.throw.id: e.throw for e in self._entries(query, master, lowest, highest)}

    def lowest_id(self, master: bool) -> int | None:
        return self._number("SELECT min(id) FROM entries WHERE master = ?", master)

    def _last(self) -> int:
        last: int = self._number("SELECT max(cursor) FROM entries") or self._first
        return last

    def _number(self, query: str, *values: object) -> int | None:
        with self._explained():
            return next((number for (number,) in self._db.execute(query, values).fetchall()), None)

    def _entries(self, where: str, *values: object) -> list[FeedEntry]:
        with self._explained():
            rows = self._db.execute(f"SELECT kind, throw, cursor FROM entries {where}", values)
            return [
                FeedEntry(kind=kind, throw=Entry.model_validate_json(throw), cursor=cursor)
                for kind, throw, cursor in rows.fetchall()
            ]

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, ValidationError) as error:
            cause = error if isinstance(error, sqlite3.Error) else "an entry is damaged"
            raise StorageError(
                f"Cannot use the feed {self._path} ({cause}). If its disk has space, stop "
                f"Skulltray and delete {self._path.name}*. No throw is lost by that."
            ) from error
