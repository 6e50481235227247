"""The table as one kind of viewer may know it. Pages and the API both start from here."""

from dataclasses import dataclass, fields, replace
from itertools import islice
from typing import Any

from device.game.game import Moment
from device.watcher import Status
from rules.table import HeroSheet, Prompt, Settings, Sheet, Table, as_json, prompts

# How far back the live state looks. Older throws are in the history.
RECENT_RECORDS = 40
_RECENT_THROWS = 10


@dataclass(frozen=True)
class MonsterView:
    """All that players know of a monster: what they could see of it."""

    id: int
    name: str
    status: str
    conditions: tuple[str, ...]
    monster: bool = True


def sheets_for(table: Table, master: bool) -> list[Sheet | MonsterView]:
    return [
        MonsterView(sheet.id, sheet.name, looks(sheet, table.settings), sheet.conditions)
        if sheet.monster and not master
        else sheet
        for sheet in table.sheets
    ]


def looks(sheet: Sheet, settings: Settings) -> str:
    if isinstance(sheet, HeroSheet):
        if sheet.out:
            return "out of the fight"
        return sheet.posture if sheet.hits else "wounded" if sheet.wounds else "unhurt"
    if sheet.dead or sheet.hit_points_left(settings) <= 0:
        return "dead" if sheet.dead else "unconscious"
    return "wounded" if sheet.damage else "unhurt"


def prompts_for(table: Table, master: bool) -> list[Prompt]:
    if master:
        return list(prompts(table))
    monsters = {sheet.id for sheet in table.sheets if sheet.monster}
    shown = []
    for pending, prompt in zip(table.queue, prompts(table), strict=True):
        if prompt.who in monsters:
            prompt = replace(prompt, letters="")
        if any(throw.secret for throw in pending.throws):
            # The odds from here on would give the secret dice away.
            prompt = replace(prompt, showing=(), _forecast=tuple)
        if not prompt.secret:
            shown.append(prompt)
    return shown


def next_up(queue: list[Prompt]) -> Prompt | None:
    """What the next open throw is for."""
    return next((each for each in queue if not each.secret and each.state != "doubtful"), None)


def state_json(now: Moment, camera: Status, master: bool) -> dict[str, Any]:
    table, result = now.table, now.result(master, RECENT_RECORDS)
    queue = prompts_for(table, master)
    first = next_up(queue)
    recent = islice(now.entries(master, RECENT_RECORDS), _RECENT_THROWS)
    return {
        "evening": now.number,
        "master": master,
        "camera": {"state": camera.state.value, "words": camera.words, "demo": camera.demo},
        "trouble": now.trouble,
        "settings": as_json(table.settings),
        "spells": [spell.name for spell in table.spellbook.spells],
        "sheets": [as_json(sheet) for sheet in sheets_for(table, master)],
        "next": first and _prompt_json(first) | {"odds": [o.as_json() for o in first.odds]},
        "queue": [_prompt_json(prompt) for prompt in queue],
        "outcome": result and now.verdict(result, master).model_dump(),
        "throws": [entry.model_dump() for entry in recent],
        "flags": as_json(table.flags) if master else [],
    }


def _prompt_json(prompt: Prompt) -> dict[str, Any]:
    names = [each.name for each in fields(prompt) if not each.name.startswith("_")]
    return {name: as_json(getattr(prompt, name)) for name in (*names, "words")}
