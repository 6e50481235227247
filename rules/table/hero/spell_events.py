"""Changes to the spellbook, and to who knows what."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, cast

from rules.limits import Name, RuleError, Within
from rules.magic.books import MOST_SPELLS, Perils
from rules.magic.spells import Spell
from rules.table.engine.draft import Draft
from rules.table.engine.events import BaseEvent, SheetAction
from rules.table.engine.sheets import BaseSheet, same_name
from rules.table.hero.sheet import HeroSheet
from rules.table.hero.table import HeroTable


@dataclass(frozen=True)
class SetSpellbook(BaseEvent):
    text: str


@dataclass(frozen=True)
class EditSpellbook(BaseEvent):
    """Changes only what it names. A spell that is `renamed` stays known to those who knew it."""

    save: Annotated[tuple[Spell, ...], Within(0, MOST_SPELLS)] = ()
    remove: Annotated[tuple[Name, ...], Within(0, MOST_SPELLS)] = ()
    renamed: Annotated[Mapping[Name, Name], Within(0, MOST_SPELLS)] = field(default_factory=dict)
    perils: Perils | None = None


@dataclass(frozen=True)
class LearnSpell(SheetAction):
    """One spell joins a sheet's list or, unless `known`, leaves it."""

    who: int
    spell: Name
    known: bool = True


SpellEvent = SetSpellbook | EditSpellbook | LearnSpell


def set_spellbook(draft: Draft, event: SetSpellbook) -> None:
    table = cast(HeroTable, draft.table)
    draft.table = replace(table, spellbook=replace(table.spellbook, own=event.text, edited=None))


def edit_spellbook(draft: Draft, event: EditSpellbook) -> None:
    table = cast(HeroTable, draft.table)
    book = table.spellbook.with_edits(event.save, (*event.remove, *event.renamed), event.perils)
    if draft.live and (event.save or event.perils):
        book.check_size()
    names = {old.casefold(): new for old, new in event.renamed.items()}

    def relearnt(sheet: BaseSheet) -> BaseSheet:
        if not (names and isinstance(sheet, HeroSheet)):
            return sheet
        known = dict.fromkeys(names.get(each.casefold(), each) for each in sheet.spells)
        return replace(sheet, spells=tuple(known))

    sheets, bestiary = tuple(map(relearnt, table.sheets)), tuple(map(relearnt, table.bestiary))
    draft.table = replace(table, spellbook=book, sheets=sheets, bestiary=bestiary)


def learn_spell(draft: Draft, event: LearnSpell) -> None:
    table = cast(HeroTable, draft.table)
    sheet = HeroSheet.required(table.sheet(event.who))
    spells = [each for each in sheet.spells if not same_name(each, event.spell)]
    spells += [table.spellbook.spell(event.spell).name] if event.known else []
    if len(spells) > MOST_SPELLS:
        raise RuleError(f"A sheet knows at most {MOST_SPELLS} spells.")
    draft.put_sheet(replace(sheet, spells=tuple(spells)))
