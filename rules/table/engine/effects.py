"""Putting effects on the sheets."""

from dataclasses import replace
from typing import Any

from rules.limits import RuleError
from rules.outcome import Effect
from rules.sentences import Sentence
from rules.table.engine.conditions import with_condition, without_conditions
from rules.table.engine.draft import Draft


def apply_effect(draft: Draft, effect: Effect, cause: int, secret: bool = False) -> list[Sentence]:
    """Counters stop at their ends. Returns what the table should be told."""
    sheet, games = draft.table.sheet(effect.who), draft.table.games
    game = games.of(sheet)
    changes: dict[str, Any] = {}
    if effect.what == "condition":
        sheet = with_condition(sheet, effect.condition, effect.terms)
    elif effect.what == "cure":
        sheet = without_conditions(sheet, [effect.condition])
    elif effect.what == "heal":
        sheet = sheet.healed(effect.by, draft.table.settings)
    elif effect.what in game.counters:
        moved = getattr(sheet, effect.what) + effect.by
        changes[effect.what] = max(0, min(moved, game.counters[effect.what]))
    elif effect.what in games.counters:
        raise RuleError(f"{sheet.name}'s sheet is for the other game, and has no {effect.what}.")
    draft.put_sheet(replace(sheet, **changes))
    return game.follow_up(draft, effect, cause, secret)
