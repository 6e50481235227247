"""Changes to the spellbook, and to who knows what."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, cast

from rules.limits import Name, RuleError, Within
from rules.magic.books import MOST_SPELLS, Perils
from rules.magic.spellbook import Spellbook
from rules.magic.spells import Spell
from rules.table.engine.draft import Draft
from rules.table.engine.events import BaseEvent, SheetAction
from rules.table.engine.sheets import BaseSheet, same_name
from rules.table.hero.known_spells import NO_SPELLS, without_spells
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
    """Monsters keep their lists, so that a spell which comes back with a later text is secret."""
    _put_book(draft, cast(HeroTable, draft.table).spellbook.with_text(event.text), {}, False)


def edit_spellbook(draft: Draft, event: EditSpellbook) -> None:
    old = cast(HeroTable, draft.table).spellbook
    book = old.with_edits(event.save, event.remove, event.perils, event.renamed)
    if draft.live and (event.save or event.perils):
        book.check_size()
    _put_book(draft, book, event.renamed, True)


def _put_book(
    draft: Draft, book: Spellbook, renamed: Mapping[str, str], monsters_forget: bool
) -> None:
    """Lists follow the book: a removed spell leaves them, and a secret one leaves the heroes'."""
    table = cast(HeroTable, draft.table)
    names = {old.casefold(): new for old, new in renamed.items()}

    def removed(name: str) -> bool:
        return table.spellbook.has(name) and not book.has(name)

    def relearnt(sheet: BaseSheet) -> BaseSheet:
        if not (isinstance(sheet, HeroSheet) and sheet.spells):
            return sheet
        known = dict.fromkeys(names.get(each.casefold(), each) for each in sheet.spells)
        sheet = replace(sheet, spells=tuple(known))
        if sheet.monster:
            return without_spells(sheet, removed) if monsters_forget else sheet
        return without_spells(sheet, lambda name: removed(name) or name.casefold() in book.secrets)

    sheets, bestiary = tuple(map(relearnt, table.sheets)), tuple(map(relearnt, table.bestiary))
    draft.table = replace(table, spellbook=book, sheets=sheets, bestiary=bestiary)


def learn_spell(draft: Draft, event: LearnSpell) -> None:
    table = cast(HeroTable, draft.table)
    sheet = HeroSheet.required(table.sheet(event.who))
    spells = [each for each in sheet.spells if not same_name(each, event.spell)]
    if event.known:
        spells = [each for each in spells if each != NO_SPELLS]
        spells.append(table.spellbook.spell(event.spell).name)
    if len(spells) > MOST_SPELLS:
        raise RuleError(f"A sheet knows at most {MOST_SPELLS} spells.")
    draft.put_sheet(replace(sheet, spells=tuple(spells)))
