"""Who knows which spells."""

from rules.magic.spellbook import Spellbook
from rules.magic.spells import Spell
from rules.table.hero.sheet import HeroSheet
from rules.table.hero.table import HeroTable


def knows(sheet: HeroSheet, spell: Spell, book: Spellbook) -> bool:
    """Whoever knows a spell knows its variants."""
    return sheet.knows(spell.name) or sheet.knows(book.family(spell))


def monsters_spells(table: HeroTable) -> frozenset[str]:
    """The names of the table's own spells that some monster lists, and no hero does."""
    book, listed = table.spellbook, {True: set[str](), False: set[str]()}
    for sheet in (*table.sheets, *table.bestiary):
        if isinstance(sheet, HeroSheet):
            listed[sheet.monster].update(name.casefold() for name in sheet.spells)

    def is_secret(spell: Spell) -> bool:
        names = {spell.name.casefold(), book.family(spell).casefold()}
        return bool(names & listed[True] and not names & listed[False])

    return frozenset(each.name for each in book.own_book.spells if is_secret(each))
