"""Moves on the sheets."""

import re
from dataclasses import replace
from itertools import count

from rules.codec import patched
from rules.outcome import Effect
from rules.stones import SKILL_COST, read_letters
from rules.table.engine import events
from rules.table.engine.draft import Draft
from rules.table.engine.effects import apply_effect
from rules.table.engine.moves import xp_free
from rules.table.engine.state import of_game
from rules.table.requests import sheets_in
from rules.table.sheets import HeroSheet, Sheet, StonesSheet

MOST_SHEETS = 200


def move_sheets(draft: Draft, event: events.SheetEvent) -> None:
    table = draft.table
    match event:
        case events.AddSheet():
            _add(draft, event.sheet)
        case events.CopySheet():
            sheet = table.sheet(event.who)
            _add(draft, replace(sheet.fresh(), name=_numbered(sheet.name, table.sheets)))
        case events.EditSheet():
            draft.put_sheet(patched(table.sheet(event.who), event.changes))
        case events.RemoveSheet():
            gone = table.sheet(event.who)
            sheets = tuple(each for each in table.sheets if each is not gone)
            queue = tuple(each for each in table.queue if gone.id not in sheets_in(each.request))
            draft.table = replace(table, sheets=sheets, queue=queue)
        case events.Adjust():
            apply_effect(draft, Effect(event.who, event.counter, event.by), draft.id)
        case events.Rest():
            for sheet in table.sheets if event.who is None else [table.sheet(event.who)]:
                if isinstance(sheet, HeroSheet) and sheet.magic_spent:
                    draft.put_sheet(replace(sheet, magic_spent=0))
        case events.BuySkill():
            buyer = of_game(StonesSheet, table.sheet(event.who))
            skill = buyer.skill_named(event.skill)
            skills = {**buyer.skills, skill: buyer.skills.get(skill, 0) + 1}
            _pay(draft, patched(buyer, {"skills": skills}), SKILL_COST, f"a rank of {skill}")
        case events.BuyDie():
            buyer = of_game(StonesSheet, table.sheet(event.who))
            dice = read_letters(buyer.dice + read_letters(event.die))
            _pay(draft, replace(buyer, dice=dice), buyer.die_cost, "a new die")


def _add(draft: Draft, sheet: Sheet) -> None:
    sheets = draft.table.sheets
    if len(sheets) >= MOST_SHEETS:
        draft.object_to(f"The table is full at {MOST_SHEETS} sheets.")
    draft.table = replace(draft.table, sheets=(*sheets, replace(sheet, id=draft.id).tidied()))


def _numbered(name: str, sheets: tuple[Sheet, ...]) -> str:
    stem = re.sub(r" \d+$", "", name)[:55].rstrip()
    taken = {each.name for each in sheets}
    return next(f"{stem} {n}" for n in count(2) if f"{stem} {n}" not in taken)


def _pay(draft: Draft, sheet: StonesSheet, cost: int, bought: str) -> None:
    if (free := max(0, xp_free(draft.table, sheet))) < cost:
        draft.object_to(f"{sheet.name} has {free} XP, and {bought} costs {cost}.")
    draft.put_sheet(replace(sheet, xp=max(0, sheet.xp - cost)))
