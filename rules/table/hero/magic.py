"""What magic adds to hero dice."""

from collections.abc import Callable, Mapping
from typing import Any

from rules.outcome import Outcome
from rules.table.engine.draft import Draft
from rules.table.engine.events import BaseEvent
from rules.table.engine.games import Option
from rules.table.engine.requests import BaseRequest
from rules.table.hero import casting, spell_events
from rules.table.hero.cast_request import Cast
from rules.table.hero.side import HeroPlay

SCRIPTS: Mapping[type[BaseRequest], Callable[[HeroPlay, Any], Outcome]] = {Cast: casting.cast}
EVENTS: Mapping[type[BaseEvent], Callable[[Draft, Any], None]] = {
    spell_events.SetSpellbook: spell_events.set_spellbook,
    spell_events.EditSpellbook: spell_events.edit_spellbook,
    spell_events.LearnSpell: spell_events.learn_spell,
}
OPTIONS = {
    "keep": Option(),
    "rethrow": Option(picks=True),
    "turn": Option(picks=True, turns=True),
    "hit": Option(ruling=True),
    "miss": Option(ruling=True),
    "extra": Option(picks=True),
    "near": Option(ruling=True),
}
