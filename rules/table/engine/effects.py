"""Putting effects on the sheets."""

from dataclasses import replace
from typing import Any

from rules.limits import RuleError
from rules.outcome import Effect
from rules.sentences import Sentence
from rules.table.engine.draft import Draft
from rules.table.engine.sheets import MOST_CONDITIONS


def apply_effect(draft: Draft, effect: Effect, cause: int, secret: bool = False) -> list[Sentence]:
    """Counters stop at their ends. Returns what the table should be told."""
    sheet, games = draft.table.sheet(effect.who), draft.table.games
    game = games.of(sheet)
    changes: dict[str, Any] = {}
    if effect.what == "condition":
        conditions = dict.fromkeys((*sheet.conditions, effect.condition[:1000].strip()))
        changes["conditions"] = tuple(conditions)[-MOST_CONDITIONS:]
    elif effect.what in game.counters:
        moved = getattr(sheet, effect.what) + effect.by
        changes[effect.what] = max(0, min(moved, game.counters[effect.what]))
    elif effect.what in games.counters:
        raise RuleError(f"{sheet.name}'s sheet is for the other game, and has no {effect.what}.")
    draft.put_sheet(replace(sheet, **changes))
    return game.follow_up(draft, effect, cause, secret)
