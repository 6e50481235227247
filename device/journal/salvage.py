"""Copying the rows that can still be read out of a damaged journal and its log."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from device.journal import database, log

_TABLES = ("evenings", "events", "sealed_throws", "campaigns", "ties")
# Past an unreadable page, ids are tried one by one, for this many beyond the last that read.
_LONGEST_GAP = 20_000
# A lost evening's row is made anew with no opening table, and no id can be given out twice.
_FILL_GAPS = """
INSERT OR IGNORE INTO events (id, evening, at, body) SELECT id, evening, '', '' FROM sealed_throws;
INSERT OR IGNORE INTO evenings (id, started, opening)
    SELECT evening, min(at), '' FROM events GROUP BY evening;
INSERT INTO evenings (started, opening) SELECT started, '' FROM evenings
    WHERE id = (SELECT max(id) FROM evenings)
    AND (closing IS NOT NULL OR id IN (SELECT evening FROM sealed_throws));
DELETE FROM ties WHERE id NOT IN (SELECT id FROM events);
DELETE FROM campaigns WHERE typeof(id) != 'text';
"""


def copy_sound_rows(journal: Path, new: Path) -> list[str]:
    """Makes the journal `new`, in a scratch folder. Returns a sentence for each loss."""
    database.create(new)
    image = new.with_name("image")
    losses = _lay_out(journal, image, blank=new)
    with (
        database.explained(new),
        closing(sqlite3.connect(image)) as old,
        closing(sqlite3.connect(new)) as fresh,
        fresh,
    ):
        old.text_factory = lambda text: text.decode(errors="replace")
        for table in _tables_in(image):
            losses += _copy_table(table, old, fresh)
        fresh.executescript(_FILL_GAPS)
    image.unlink()
    return losses


def _lay_out(journal: Path, image: Path, blank: Path) -> list[str]:
    """One file of the newest version of each page. A later frame often mends a damaged one."""
    whole = journal.exists() and journal.stat().st_size >= log.PAGE_BYTES
    shutil.copyfile(journal if whole else blank, image)
    frames = list(log.frames(log.read(journal)))
    while frames and not frames[-1].commits:
        frames.pop()
    unsound = set()
    with image.open("r+b") as file:
        for frame in frames:
            if frame.sound:
                file.seek((frame.page - 1) * log.PAGE_BYTES)
                file.write(frame.content)
                unsound.discard(frame.page)
            else:
                unsound.add(frame.page)
    _put_first_page(image, image)
    if "events" not in _tables_in(image):
        # That page only lists the tables, and the main ones begin at the same pages in any journal.
        _put_first_page(image, blank)
    losses = [] if whole else ["The journal's own file was lost. Only its log could be read."]
    if unsound:
        losses.append("A page of the log was damaged, so a write to it may be missing.")
    return losses


def _put_first_page(image: Path, source: Path) -> None:
    """With no length in its header, so that the file's own is taken."""
    with source.open("rb") as file:
        page = file.read(log.PAGE_BYTES)
    with image.open("r+b") as file:
        file.write(page[:28] + bytes(4) + page[32:])


def _tables_in(image: Path) -> list[str]:
    try:
        with closing(sqlite3.connect(image)) as old:
            names = {name for (name,) in old.execute("SELECT name FROM sqlite_master")}
    except (sqlite3.DatabaseError, UnicodeError):
        return []
    return [table for table in _TABLES if table in names]


def _copy_table(table: str, old: sqlite3.Connection, fresh: sqlite3.Connection) -> list[str]:
    kept = broken = 0
    for row in _rows(table, old):
        try:
            if row:
                fresh.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
            kept, broken = kept + bool(row), broken + (not row)
        except sqlite3.IntegrityError:
            broken += 1
    lost = broken and table != "ties"
    return [f"Part of the table {table} was unreadable. {kept} rows were kept."] if lost else []


def _rows(table: str, old: sqlite3.Connection) -> Iterator[tuple[Any, ...]]:
    """An empty one stands for a stretch that cannot be read."""
    after = last_read = 0
    while after - last_read < _LONGEST_GAP:
        # One at a time, since a cursor reads ahead and would lose the row before a bad page.
        query = f"SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1"
        with suppress(sqlite3.DatabaseError):
            if not (row := old.execute(query, (after,)).fetchone()):
                return
            if row[0] > after:
                after = last_read = row[0]
                yield row[1:]
                continue
        if after == last_read:
            yield ()
        after += 1
