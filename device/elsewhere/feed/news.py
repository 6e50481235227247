"""What a viewer has yet to be told: the difference between the game and their feed.

No event is interpreted here, so undo, redo, a fix that changes later verdicts, a secret made or
revealed, and a restored backup are all the same case.
"""

from collections.abc import Iterable, Iterator
from itertools import permutations, takewhile
from typing import Any

from device.elsewhere.feed.pages import Kind, key_of
from device.elsewhere.feed.store import Store
from device.game import Game, GameState, history
from device.game.entries import Entry
from device.journal.journal import NEWEST
from rules.table import Result, result_with

# A new name for the campaign or for a face corrects no throw.
_COSMETIC: dict[str, Any] = {"campaign": True, "dice": {"__all__": {"name"}}}


def changed_throws(before: GameState | None, now: GameState) -> set[int] | None:
    """The ids of those that may look different, or None if any may.

    States of one evening share each record that was not worked out again, and so a long evening
    costs little more than a short one.
    """
    if not before or before.number != now.number or _heroes(before) != _heroes(now):
        return None
    old, new = (
        {id(each): each for each in one.records_apart_from(other)}
        for one, other in permutations((before.evening, now.evening))
    )
    changed = (old.get(key) or new[key] for key in old.keys() ^ new.keys())
    return {n for each in changed for n in (each.throws if isinstance(each, Result) else [each.id])}


def news(
    game: Game, store: Store, state: GameState, master: bool, ids: set[int] | None
) -> Iterator[tuple[Kind, Entry]]:
    """Of the throws `ids`, or of all that can have changed since the store was last written."""
    view, carried = state.view(master), state.evening.carried
    if ids is None:
        sealed, lowest = _untold_sealed(game, store, state, master)
        throws = [*sealed, *view.entries_before(NEWEST)]
        told = store.standing(master, lowest, NEWEST)
    else:
        carried, tonight = carried & ids, ids - carried
        lowest, highest = min(tonight, default=1), max(tonight, default=0)
        recent = takewhile(lambda each: each.id >= lowest, view.entries_before(highest + 1))
        throws = [each for each in recent if each.id in ids] if tonight else []
        told = {id: t for id, t in store.standing(master, lowest, highest).items() if id in ids}
    for id in carried:
        throws += filter(None, [_carried_throw(game, state, master, id)])
        told |= store.standing(master, id, id)
    return _differences(told, {each.id: each for each in throws if each.sure})


def _heroes(state: GameState) -> set[int]:
    """What players may know of an old throw depends on whose sheets they may read now."""
    return {sheet.id for sheet in state.table.sheets if not sheet.monster}


def _untold_sealed(
    game: Game, store: Store, state: GameState, master: bool
) -> tuple[list[Entry], int]:
    """The sealed throws since the feed and the journal last agreed, and the first id since then.

    That is the last evening or less, unless another journal has been put in this one's place.
    """
    view, first, throws = state.view(master), store.lowest_id(master) or NEWEST, list[Entry]()
    for row in game.journal.sealed_rows(master, batch=20):
        if row.evening >= state.number:
            continue
        if row.evening < store.evening:
            told = store.standing(master, row.id, row.id).get(row.id)
            if row.id < first or (told and told.at == row.at):
                return throws, row.id + 1
        throws += filter(None, [view.sealed(history.sealed_entry(row))])
    return throws, 1


def _carried_throw(game: Game, state: GameState, master: bool, id: int) -> Entry | None:
    """A sealed throw whose request went on waiting, with any verdict that it has had tonight."""
    throw, result = history.throw(game, master, id), result_with(id, state.evening.records())
    if not (throw and result) or throw.damaged or (result.secret and not master):
        return throw
    # There is no verdict until every doubt has been confirmed.
    dice = tuple(
        die.model_copy(update={"status": "sure", "side_sure": True}) if die.counts else die
        for die in throw.dice
    )
    verdict = state.view(master).verdict(result)
    return throw.model_copy(update={"sure": True, "dice": dice, "outcome": verdict})


def _differences(told: dict[int, Entry], now: dict[int, Entry]) -> Iterator[tuple[Kind, Entry]]:
    same = {id for id in told.keys() & now.keys() if key_of(told[id]) == key_of(now[id])}
    for id in sorted(told.keys() - same, reverse=True):
        yield "withdrawn", told[id]
    changed = {id for id in same if not _alike(told[id], now[id])}
    unsettled = {id: now[id].model_copy(update={"outcome": None}) for id in changed}
    settled = {id for id in changed if _alike(told[id], unsettled[id])}
    # A verdict comes with one throw. The others that it counts are not told again just for it.
    verdicts = _requests(now[id] for id in now.keys() - settled)
    for id in sorted(settled, reverse=True):
        if now[id].request in verdicts:
            changed.remove(id)
        verdicts.add(now[id].request)
    for id in sorted(changed | (now.keys() - same)):
        yield "corrected" if id in same else "thrown", now[id]


def _requests(throws: Iterable[Entry]) -> set[int | None]:
    return {each.request for each in throws if each.outcome}


def _alike(one: Entry, other: Entry) -> bool:
    return one.model_dump(exclude=_COSMETIC) == other.model_dump(exclude=_COSMETIC)
