"""Conditions on a sheet: gaining them, counting them down and ending them."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import TypeVar

from rules.conditions import ConditionTerms, Until
from rules.table.engine.sheets import MOST_CONDITIONS, BaseSettings, BaseSheet

S = TypeVar("S", bound=BaseSheet)


def no_room_for(name: str, sheet: BaseSheet, settings: BaseSettings) -> str:
    """Why `sheet` cannot gain that condition, or "". Version 1 dropped the oldest instead."""
    if len({*sheet.conditions, name}) <= MOST_CONDITIONS or settings.version == 1:
        return ""
    return f"{sheet.name} has {MOST_CONDITIONS} conditions, the most. End one to add “{name}”."


def with_condition(sheet: BaseSheet, name: str, terms: ConditionTerms | None) -> BaseSheet:
    """One that it has already starts afresh, on the new terms."""
    name = name[:1000].strip()
    names = tuple(dict.fromkeys((*sheet.conditions, name)))[-MOST_CONDITIONS:]
    held = {each: kept for each, kept in sheet.condition_terms.items() if each != name}
    if terms and terms != ConditionTerms():
        held[name] = replace(terms, counting=False)
    return _having(sheet, names, held)


def without_conditions(sheet: S, names: Collection[str]) -> S:
    left = tuple(each for each in sheet.conditions if each not in names)
    return _having(sheet, left, sheet.condition_terms)


def secret_conditions(sheet: BaseSheet) -> list[str]:
    return [name for name, terms in sheet.condition_terms.items() if terms.secret]


def turn_begun(sheet: BaseSheet) -> BaseSheet:
    held = {n: replace(t, counting=bool(t.rounds)) for n, t in sheet.condition_terms.items()}
    return _having(sheet, sheet.conditions, held)


def turn_closed(sheet: BaseSheet) -> BaseSheet:
    held = sheet.condition_terms
    counted = {n: replace(t, rounds=t.rounds - 1) for n, t in held.items() if t.counting}
    over = [name for name, terms in counted.items() if terms.rounds < 1]
    return without_conditions(_having(sheet, sheet.conditions, {**held, **counted}), over)


def lasting_until(sheet: BaseSheet, what: Until) -> list[str]:
    return [name for name, terms in sheet.condition_terms.items() if terms.until == what]


def taking_the_turn(sheet: BaseSheet) -> list[str]:
    return [name for name, terms in sheet.condition_terms.items() if terms.takes_the_turn]


def after_fight(sheet: BaseSheet) -> BaseSheet:
    return without_conditions(sheet, [n for n, t in sheet.condition_terms.items() if t.rounds])


def rested(sheet: BaseSheet) -> BaseSheet:
    timed = [n for n, t in sheet.condition_terms.items() if t.rounds or t.until_rest]
    things = tuple(each.restored(new_quest=False) for each in sheet.things)
    return without_conditions(replace(sheet, things=things), timed)


def _having(sheet: S, names: tuple[str, ...], terms: Mapping[str, ConditionTerms]) -> S:
    return replace(sheet, conditions=names, condition_terms=terms).tidied()
