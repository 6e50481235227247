"""Changes to the spellbook."""

from dataclasses import dataclass, replace
from typing import cast

from rules.table.engine.draft import Draft
from rules.table.engine.events import BaseEvent
from rules.table.hero.table import HeroTable


@dataclass(frozen=True)
class SetSpellbook(BaseEvent):
    text: str


def set_spellbook(draft: Draft, event: SetSpellbook) -> None:
    table = cast(HeroTable, draft.table)
    draft.table = replace(table, spellbook=replace(table.spellbook, own=event.text))


SpellEvent = SetSpellbook
