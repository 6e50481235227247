"""How play makes a spell secret or public."""

from dataclasses import replace
from typing import cast

from rules.magic.spellbook import Spellbook
from rules.magic.spells import Spell
from rules.table.engine.draft import Draft
from rules.table.hero.cast_request import Cast
from rules.table.hero.sheet import HeroSheet
from rules.table.hero.table import HeroTable


def review_secrets(draft: Draft) -> None:
    table = cast(HeroTable, draft.table)
    if (book := reviewed_book(table)) is not table.spellbook:
        draft.table = replace(table, spellbook=book)


def reviewed_book(table: HeroTable) -> Spellbook:
    """A spell that is on a hero's sheet or is cast in the open is public, as its name is on show.

    Only the game master can put a secret one there. One of which nobody has said either becomes
    secret once only monsters list it.
    """
    book, heroes, monsters = table.spellbook, set[str](), set[str]()
    if not book.own_book.spells:
        return book
    for sheet in (*table.sheets, *table.bestiary):
        if isinstance(sheet, HeroSheet):
            (monsters if sheet.monster else heroes).update(map(str.casefold, sheet.spells))
    asked = (each.request for each in table.queue if not each.secret)
    shown = heroes | {each.spell.casefold() for each in asked if isinstance(each, Cast)}
    if told := [book.lineage(book.spell(name)) for name in sorted(shown & book.secrets)]:
        book = book.with_edits(replace(s, secret=False) for each in told for s in each if s.secret)
    hidden = {
        spell.name: replace(spell, secret=True)
        for spell in (book.own_book.spells if monsters else ())
        if spell.secret is None and _only_for_monsters(spell, book, monsters, shown)
    }
    # A variant that is secret with its spell is left to become public with it.
    marked = [
        spell
        for spell in hidden.values()
        if not any(each.secret or each.name in hidden for each in book.lineage(spell)[1:])
    ]
    return book.with_edits(marked) if marked else book


def _only_for_monsters(spell: Spell, book: Spellbook, monsters: set[str], shown: set[str]) -> bool:
    """Listing a built-in spell, which is never secret, lists the table's own variants of it."""
    name, family = spell.name.casefold(), book.family(spell).casefold()
    listed = name in monsters or (family in monsters and not book.is_own(family))
    return listed and name not in shown and family not in shown
