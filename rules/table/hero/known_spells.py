"""Who knows which spells."""

from collections.abc import Callable
from dataclasses import replace

from rules.magic.spellbook import Spellbook
from rules.magic.spells import Spell
from rules.table.hero.sheet import HeroSheet

# The list of a sheet that knows none, since with an empty list it may cast any.
NO_SPELLS = "(none)"


def knows(sheet: HeroSheet, spell: Spell, book: Spellbook) -> bool:
    """Whoever knows a spell knows its variants."""
    return sheet.knows(spell.name) or sheet.knows(book.family(spell))


def without_spells(sheet: HeroSheet, gone: Callable[[str], bool]) -> HeroSheet:
    """A sheet that loses its last spell must not thereby gain them all."""
    kept = tuple(name for name in sheet.spells if not gone(name))
    return sheet if kept == sheet.spells else replace(sheet, spells=kept or (NO_SPELLS,))
