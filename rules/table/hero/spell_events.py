"""Changes to the spellbook, and to who knows what."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, cast

from rules.limits import Label, Name, RuleError, Within
from rules.magic.books import MOST_SCHOOLS, MOST_SPELLS, Perils, School
from rules.magic.spellbook import Spellbook, no_such_school
from rules.magic.spells import Spell
from rules.table.engine.draft import Draft
from rules.table.engine.events import BaseEvent, SheetAction
from rules.table.engine.sheets import BaseSheet, same_name
from rules.table.hero.sheet import HeroSheet
from rules.table.hero.table import HeroTable


@dataclass(frozen=True)
class SetSpellbook(BaseEvent):
    """Replaces the table's own spellbook with the TOML in `text`."""

    text: str


@dataclass(frozen=True)
class EditSpellbook(BaseEvent):
    """Saves, removes or renames single spells and schools.

    A spell that is `renamed` stays known to those who knew it. `removed_schools` gives, for each
    school that goes, the school that takes its wizards, or "".
    """

    save: Annotated[tuple[Spell, ...], Within(0, MOST_SPELLS)] = ()
    remove: Annotated[tuple[Name, ...], Within(0, MOST_SPELLS)] = ()
    renamed: Annotated[Mapping[Name, Name], Within(0, MOST_SPELLS)] = field(default_factory=dict)
    perils: Perils | None = None
    schools: Annotated[tuple[School, ...], Within(0, MOST_SCHOOLS)] = ()
    removed_schools: Annotated[Mapping[Name, Label], Within(0, MOST_SCHOOLS)] = field(
        default_factory=dict
    )


@dataclass(frozen=True)
class LearnSpell(SheetAction):
    """Adds a spell to a sheet's list, or takes it off if `known` is false."""

    who: int
    spell: Name
    known: bool = True


SpellEvent = SetSpellbook | EditSpellbook | LearnSpell


def set_spellbook(draft: Draft, event: SetSpellbook) -> None:
    _put_book(draft, cast(HeroTable, draft.table).spellbook.with_text(event.text), EditSpellbook())


def edit_spellbook(draft: Draft, event: EditSpellbook) -> None:
    old = cast(HeroTable, draft.table).spellbook
    book = old.with_edits(event.save, event.remove, event.perils, event.renamed)
    book = book.with_schools(event.schools, event.removed_schools)
    for heir in filter(None, event.removed_schools.values()):
        if not book.school(heir):
            raise no_such_school(heir)
    if draft.live and (event.save or event.perils or event.schools):
        book.check_size()
    _put_book(draft, book, event)


def _put_book(draft: Draft, book: Spellbook, edit: EditSpellbook) -> None:
    """Heroes forget a spell that goes or is made secret, and monsters one that is removed by name.

    So a monster's spell that comes back with a later text is secret again.
    """
    table = cast(HeroTable, draft.table)
    names = {old.casefold(): new for old, new in edit.renamed.items()}
    heirs = {old.casefold(): new for old, new in edit.removed_schools.items()}
    removed = {name.casefold() for name in edit.remove if not book.has(name)}
    had = (names.get(each.name.casefold(), each.name) for each in table.spellbook.spells)
    lost = {name.casefold() for name in had if not book.is_public(name)}

    def relearnt(sheet: BaseSheet) -> BaseSheet:
        if not isinstance(sheet, HeroSheet):
            return sheet
        school = heirs.get(sheet.school.casefold(), sheet.school)
        known = dict.fromkeys(names.get(each.casefold(), each) for each in sheet.spells)
        gone = () if table.settings.version == 1 else removed if sheet.monster else lost
        spells = tuple(each for each in known if each.casefold() not in gone)
        return replace(sheet, spells=spells, school=school)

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
