"""Checking a journal by replaying it, and keeping what is sound of one that is damaged."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from device.data_folder import DataFolder, StorageError, scratch_beside, trying_to
from device.game.history import sealed_entry
from device.game.replay import (
    UNREADABLE,
    dumps,
    event_in,
    open_journal,
    replay,
    snapshot_of,
    stamp_of,
    table_in,
)
from device.journal import Journal, Row, database
from device.journal.database import DamagedError
from device.journal.salvage import copy_sound_rows
from rules.table import Dismiss, Table, event_from_json, event_to_json

T = TypeVar("T")


def check_journal(copy: Path) -> list[str]:
    """Raises `DamagedError` if a server could not start on it. Returns any lesser damage."""
    with closing(open_journal(copy)) as journal:
        replay(journal)
        kept = journal.kept_log
        unfinished = [f"The log's last write was lost. The log is kept as {kept}."] if kept else []
        return [*unfinished, *_damaged_throws(journal), *_damaged_campaigns(journal)]


def mend_journal(copy: Path) -> list[str]:
    """Leaves at `copy` a journal that a server can start on. Returns a sentence for each loss."""
    try:
        return check_journal(copy)
    except DamagedError:
        with scratch_beside(copy) as scratch:
            losses = _salvaged(copy, scratch / copy.name)
            for file in copy.parent.glob(f"{copy.name}*"):
                file.unlink()
            (scratch / copy.name).rename(copy)
        return losses


def salvage(folder: DataFolder) -> tuple[list[str], Path | None]:
    """What was lost, and where the damaged journal went. A sound one is left where it is."""
    with trying_to(f"salvage {folder.journal}"), folder.replacement() as new:
        try:
            if not database.check(folder.journal):
                raise StorageError(f"There is no journal in {folder.path}. Name it with --data.")
            return check_journal(folder.journal), None
        except DamagedError:
            return _salvaged(folder.journal, new.journal), folder.exchange(new, only_journal=True)


def _salvaged(damaged: Path, new: Path) -> list[str]:
    losses = copy_sound_rows(damaged, new)
    with closing(open_journal(new)) as journal:
        number, opening, rows = journal.open_evening()
        if not _read(table_in, opening):
            losses.append(_mend_opening(journal, number))
        bindings = journal.bindings()
        losses += filter(None, (_mend_event(journal, row, bindings.get(row.id)) for row in rows))
    return losses + check_journal(new)


def _mend_opening(journal: Journal, number: int) -> str:
    last = _read(lambda: table_in(dumps(json.loads(journal.last_closing() or "")["table"])))
    journal.mend_opening(number, snapshot_of(last.carried_over() if last else Table()))
    instead = "as the one before ended" if last else "with an empty table"
    return f"The table that evening {number} began with was lost, so it begins {instead}."


def _mend_event(journal: Journal, row: Row, binding: str | None) -> str | None:
    event, stamp = _read(event_in, row), _read(stamp_of, row)
    if event and stamp:
        return None
    # Most throws are in their bindings too.
    if event := event or _read(lambda: event_from_json(json.loads(binding or "")["event"])):
        journal.mend_event(
            row.id, dumps(event_to_json(event)), row.seen if stamp else None, binding
        )
        return None if stamp else f"Throw {row.id} lost its picture."
    # Something that does nothing keeps its place, so that a later undo takes back no other.
    journal.mend_event(row.id, dumps(event_to_json(Dismiss(0))), None, None)
    return f"Event {row.id}, at {row.at}, was lost."


def _damaged_throws(journal: Journal) -> Iterator[str]:
    entries = (sealed_entry(row).whole for row in journal.sealed_rows(with_secrets=True))
    return (entry.words for entry in entries if entry.damaged)


def _damaged_campaigns(journal: Journal) -> Iterator[str]:
    for campaign in journal.campaigns()[1:]:
        if not _read(table_in, journal.shelved(campaign.id) or ""):
            yield f"The campaign {campaign.name} is damaged, and cannot be opened."


def _read(read: Callable[..., T], *stored: object) -> T | None:
    try:
        return read(*stored)
    except UNREADABLE:
        return None
