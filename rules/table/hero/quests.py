"""The events of a board game that is played in quests."""

from dataclasses import dataclass, replace
from typing import cast

from rules.limits import Name, RuleError
from rules.table.engine.draft import Draft
from rules.table.engine.events import BaseEvent, SheetAction
from rules.table.engine.roster import add_thing, remove_sheets
from rules.table.engine.sheets import same_name
from rules.table.engine.turns import end_fight
from rules.table.hero.settings import HeroSettings
from rules.table.hero.sheet import HeroSheet


@dataclass(frozen=True)
class NewQuest(BaseEvent):
    """Heals the heroes and gives back their spells. They keep their gold and gear.

    The turns end, and what was revealed is cleared away. Rooms that are still hidden stay.
    """


def new_quest(draft: Draft, event: NewQuest) -> None:
    end_fight(draft)
    table = draft.table
    playing = [each for each in table.sheets if table.in_play(each)]
    rooms = tuple(each for each in table.rooms if not each.revealed)
    draft.table = replace(table, rooms=rooms)
    remove_sheets(draft, {each.id for each in playing if each.monster and not each.hidden})
    for sheet in (each for each in playing if isinstance(each, HeroSheet) and not each.monster):
        things = tuple(each.restored(new_quest=True) for each in sheet.things)
        draft.put_sheet(replace(sheet.fresh(), things=things, dooms=sheet.dooms))


@dataclass(frozen=True)
class TakeSpells(SheetAction):
    """Gives `who` a `group` of the box's spells, and takes it from any hero who had it."""

    who: int
    group: Name


def take_spells(draft: Draft, event: TakeSpells) -> None:
    table, groups = draft.table, cast(HeroSettings, draft.table.settings).rules.spell_groups
    if not (group := next((name for name in groups if same_name(name, event.group)), None)):
        known = f"expected one of {', '.join(groups)}" if groups else "this game has none"
        raise RuleError(f"There is no group of spells called {event.group!r}; {known}.")
    taker = table.sheet(event.who)
    holders = [
        each for each in table.sheets if each is taker or not (each.monster or taker.monster)
    ]
    held = {t.name: t for each in holders for t in each.things if t.group == group}
    for sheet in holders:
        draft.put_sheet(replace(sheet, things=tuple(t for t in sheet.things if t.group != group)))
    for spell in held.values() or groups[group]:
        add_thing(draft, event.who, spell)
