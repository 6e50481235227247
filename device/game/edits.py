"""Edits to sheets and settings from several phones: merging them, and keeping names apart."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.codec import patched
from rules.table import AddSheet, EditSheet, Table, as_json
from rules.table.engine.events import BaseEvent
from rules.table.engine.roster import told_apart


def merged_edit(edit: EditSheet, was: Mapping[str, Any], table: Table) -> EditSheet:
    """`was` holds fields as the form showed them. Only what the form changed in each is changed."""
    now = as_json(table.sheet(edit.who))
    changes = {
        name: _merged(was[name], mine, now[name]) if name in was and name in now else mine
        for name, mine in edit.changes.items()
    }
    return replace(edit, changes=changes)


def named_apart(event: BaseEvent, table: Table) -> BaseEvent:
    """With a number after any name that another sheet in its company has."""
    if isinstance(event, AddSheet):
        new = replace(event.sheet, id=0).tidied()
        return AddSheet(replace(event.sheet, name=told_apart(new, table.sheets)))
    if isinstance(event, EditSheet):
        before = table.sheet(event.who)
        after = replace(patched(before, event.changes), id=before.id).tidied()
        moved = (before.name, before.hidden, before.room) != (after.name, after.hidden, after.room)
        if moved and (name := told_apart(after, table.sheets)) != after.name:
            return replace(event, changes={**event.changes, "name": name})
    return event


def _merged(was: Any, mine: Any, now: Any) -> Any:
    three = was, mine, now
    if all(isinstance(each, dict) for each in three):
        kept = {key: each for key, each in now.items() if key in mine or key not in was}
        changed = (key for key in mine if mine[key] != was.get(key))
        return kept | {key: _merged(was.get(key), mine[key], now.get(key)) for key in changed}
    if all(isinstance(each, list) for each in three):
        return list(_merged(*map(_by_name, three)).values())
    return mine


def _by_name(entries: list[Any]) -> dict[str, Any]:
    """A list holds words, or things with names such as gear."""
    return {str(each.get("name") if isinstance(each, dict) else each): each for each in entries}
