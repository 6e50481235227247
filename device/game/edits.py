"""Edits to sheets and settings from several phones: merging them, and keeping names apart."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.table import (
    AddSheet,
    Adjust,
    BaseEvent,
    EditSheet,
    Table,
    as_json,
    edited,
    in_its_room,
    secret_conditions,
    told_apart,
    without_conditions,
)


def merged_edit(edit: EditSheet, was: Mapping[str, Any], table: Table, master: bool) -> EditSheet:
    """`was` holds fields as the form showed them. Only what the form changed in each is changed.

    A counter moves by as much as the form moved it. A player's edit spares secret conditions.
    """
    sheet = table.sheet(edit.who)
    now, counters = as_json(sheet), table.games.of(sheet).counters
    if not master and (secret := secret_conditions(sheet)):
        seen = as_json(without_conditions(sheet, secret))
        was = {name: seen[name] for name in ("conditions", "condition_terms")} | dict(was)

    def merged(name: str, mine: Any) -> Any:
        if name not in was or name not in now:
            return mine
        if name in counters and all(type(n) is int and n >= 0 for n in (mine, was[name])):
            Adjust(edit.who, name, mine - was[name]).check(table)
            return max(0, min(now[name] + mine - was[name], max(mine, counters[name])))
        return _merged(was[name], mine, now[name])

    return replace(edit, changes={name: merged(name, mine) for name, mine in edit.changes.items()})


def unarmed_by_hand(edit: EditSheet, table: Table) -> EditSheet:
    """Changing the attack stat puts a weapon down, which would otherwise stand in for it."""
    before, after = table.sheet(edit.who), edited(edit, table)
    attacks = [
        replace(each, wields="").rank_in("attack", table.settings) for each in (before, after)
    ]
    by_hand = "stats" in edit.changes and not edit.changes.keys() & {"wields", "weapons", "gear"}
    if before.wields and by_hand and attacks[0] != attacks[1]:
        return replace(edit, changes={**edit.changes, "wields": ""})
    return edit


def named_apart(event: BaseEvent, table: Table) -> BaseEvent:
    """With a number after any name that another sheet in its company has."""
    if isinstance(event, AddSheet):
        new = in_its_room(replace(event.sheet, id=0), table)
        return AddSheet(replace(event.sheet, name=told_apart(new, table.sheets)))
    if isinstance(event, EditSheet):
        before, after = table.sheet(event.who), edited(event, table)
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
