"""A view of the table as the JSON of /api/v1/state."""

from itertools import islice
from typing import Any

from device.game.characters import Character, FightView
from device.game.presets import bestiary
from device.game.visibility import RECENT_RECORDS, TableView
from device.watcher import Status
from rules.table import Prompt, as_json

_RECENT_THROWS = 10


def state_json(view: TableView, camera: Status, trouble: str) -> dict[str, Any]:
    first = view.next_up()
    return {
        "evening": view.number,
        "master": view.master,
        "camera": {"state": camera.state.value, "words": camera.words, "demo": camera.demo},
        "trouble": trouble,
        "settings": as_json(view.settings),
        "spells": [spell.name for spell in view.spells],
        "secret_spells": [spell.name for spell in view.spells if spell.secret],
        "schools": as_json(list(view.schools.values())),
        "sheets": [_character_json(each) for each in view.characters],
        "next": first and _prompt_json(first) | {"odds": [o.as_json() for o in first.odds]},
        "queue": [_prompt_json(prompt) for prompt in view.queue],
        "outcome": view.settled and view.settled.verdict.model_dump(),
        "throws": [e.model_dump() for e in islice(view.entries(RECENT_RECORDS), _RECENT_THROWS)],
        "flags": as_json(view.flags),
        "fight": view.fight and _fight_json(view.fight),
        "bestiary": as_json(bestiary(view)),
        "rooms": as_json(view.rooms),
        "wandering": view.wandering,
    }


def _fight_json(fight: FightView) -> Any:
    return {
        "round": fight.round,
        "order": [each.id for each in fight.order],
        "turn": fight.actor and fight.actor.id,
        "target": fight.target and fight.target.id,
        "ready": fight.ready_id,
        "ended": [{"name": name, "condition": condition} for name, condition in fight.ended],
        "missed": [{"name": name, "condition": condition} for name, condition in fight.missed],
        "exploring": fight.exploring,
        "winner": fight.winner and fight.winner.id,
    }


def _character_json(character: Character) -> Any:
    if character.sheet:
        return as_json(character.sheet)
    return {
        "id": character.id,
        "name": character.name,
        "status": character.health.value,
        "conditions": character.conditions,
        "condition_terms": as_json(character.terms),
        "monster": character.monster,
    }


def _prompt_json(prompt: Prompt) -> Any:
    return as_json(prompt) | {"words": prompt.words}
