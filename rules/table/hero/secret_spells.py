"""How play makes a spell secret or public."""

from dataclasses import replace
from typing import TypeVar, cast

from rules.magic.spells import Spell
from rules.table.engine.draft import Draft
from rules.table.engine.records import Result
from rules.table.hero.cast_request import Cast
from rules.table.hero.sheet import HeroSheet
from rules.table.hero.table import HeroTable

T = TypeVar("T", bound=HeroTable)


def review_secrets(draft: Draft) -> None:
    settled = (each for each in draft.records if isinstance(each, Result))
    draft.table = with_secrets(cast(HeroTable, draft.table), *settled)


def with_secrets(table: T, *settled: Result) -> T:
    """Players see the name of a spell that a hero lists or that is cast in the open.

    A hero's school reveals nothing. One that only monsters have, or a secret one, hides its spells.
    """
    asked = [each.request for each in table.queue if not each.secret]
    asked += [each.request for each in settled if not each.secret]
    shown = {each.spell.casefold() for each in asked if isinstance(each, Cast)}
    book, monsters, taught = table.spellbook, set[str](), set[str]()
    monsters.update(name.casefold() for each in book.schools if each.secret for name in each.spells)
    for sheet in (*table.sheets, *table.bestiary):
        if isinstance(sheet, HeroSheet):
            (monsters if sheet.monster else shown).update(map(str.casefold, sheet.spells))
            if school := table.school_of(sheet):
                (monsters if sheet.monster else taught).update(map(str.casefold, school.spells))
    revealed, unseen = shown & book.secrets, ((monsters - taught) | book.secrets) - shown

    def secrecy(spell: Spell) -> bool | None:
        names = {spell.name.casefold(), book.family(spell).casefold()}
        if spell.secret is None:
            return True if names & unseen and not names & shown else None
        return spell.secret and not names & revealed

    spells = book.own_book.spells if revealed or unseen else ()
    changed = [replace(s, secret=now) for s in spells if (now := secrecy(s)) != s.secret]
    return replace(table, spellbook=book.with_edits(changed)) if changed else table
