"""Throws of every evening, a page at a time or as a file."""

import csv
import io
from collections.abc import Iterable, Iterator

from device.game.entries import DAMAGED, Entry, SealedEntry
from device.game.game import Game
from device.game.replay import UNREADABLE
from device.journal.journal import BATCH, NEWEST, SealedRow
from rules.numbered import typed_name
from rules.stones import ABILITIES

_COLUMNS = (
    *("id", "evening", "at", "source", "name", "why", "skull", "shield", "special", "dice"),
    *("sure", "secret", "title", "result", "verdict", "working", "picture"),
    *(*ABILITIES, "round", "order", "total", "headline", "notes", "campaign"),
)


def throws(game: Game, master: bool, before: int = NEWEST, batch: int = BATCH) -> Iterator[Entry]:
    """Newest first. Sealed evenings are read from disk as they are reached, a `batch` at a time."""
    view = game.now.view(master)
    for entry in view.entries_before(before):
        # Tonight may be sealed while this runs, and must not then come round again.
        before = entry.id
        yield entry
    rows = game.journal.sealed_rows(master, before, batch)
    yield from filter(None, (view.sealed(sealed_entry(row)) for row in rows))


def sealed_entry(row: SealedRow) -> SealedEntry:
    """A record that cannot be read gives an entry with no dice, which says so."""
    try:
        return SealedEntry.from_json(row.record)
    except UNREADABLE:
        gap = Entry(
            id=row.id,
            evening=row.evening,
            at=row.at,
            source=DAMAGED,
            who=None,
            name="",
            why="",
            request=None,
            secret=bool(row.secret),
            sure=False,
            counts={},
            words=f"The record of throw {row.id}, in evening {row.evening}, is damaged.",
            dice=(),
            picture=None,
            outcome=None,
        )
        return SealedEntry(gap, gap)


def throw(game: Game, master: bool, id: int) -> Entry | None:
    found = next(throws(game, master, min(id + 1, NEWEST), batch=1), None)
    return found if found and found.id == id else None


def as_json_file(entries: Iterable[Entry]) -> Iterator[str]:
    return as_json(entries, head='"version": 1, ')


def as_json(entries: Iterable[Entry], head: str = "") -> Iterator[str]:
    """A throw at a time, so that no length of history has to fit in memory."""
    yield f'{{{head}"throws": ['
    for number, entry in enumerate(entries):
        yield f"{',' if number else ''}\n{entry.model_dump_json()}"
    yield "\n]}\n"


def as_csv_file(entries: Iterable[Entry]) -> Iterator[str]:
    # The byte-order mark is how Excel knows UTF-8.
    yield "\ufeff" + _line(_COLUMNS)
    for entry in entries:
        yield _line(_cells(entry))


def _cells(entry: Entry) -> tuple[object, ...]:
    outcome = entry.outcome
    counted = [die for die in entry.dice if die.counts]
    told = "", "", entry.words if entry.damaged else "", ""
    if outcome:
        told = outcome.title, outcome.result, outcome.verdict, "; ".join(outcome.working)
    return (
        *(entry.id, entry.evening, entry.at, entry.source, entry.name, entry.why),
        *(_count(entry, face) for face in ("skull", "shield", "special")),
        " ".join(typed_name(d.shape, d.mark) if d.shape else d.mark or d.name for d in counted),
        *(entry.sure, entry.secret, *told, entry.picture and entry.picture.url),
        *(_count(entry, face) for face in ABILITIES),
        *(entry.round or None, ", ".join(entry.order), entry.total),
        *((" ".join(outcome.headline), " ".join(outcome.notes)) if outcome else ("", "")),
        entry.campaign,
    )


def _count(entry: Entry, face: str) -> int | None:
    """Left empty where it is not known."""
    symbols = any(die.counts and not die.mark.isdigit() for die in entry.dice)
    only_numbers = entry.by_number and not symbols
    known = face in entry.told if entry.told else not (entry.damaged or only_numbers)
    return entry.counts.get(face, 0) if known else None


def _line(cells: Iterable[object]) -> str:
    text = io.StringIO()
    csv.writer(text).writerow(map(_inert, cells))
    return text.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would run a name such as =1+1; after an apostrophe it is text."""
    formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if formula else cell
