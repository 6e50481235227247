"""The request to cast a spell."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from rules.effects import Change
from rules.limits import Name, SheetError, Within
from rules.magic.spellbook import no_such_school
from rules.magic.spells import Form, SpellRow
from rules.sentences import counted
from rules.table.engine.fallen import refuse_the_gone
from rules.table.engine.requests import BaseRequest, BaseSide
from rules.table.hero.requests import Side
from rules.table.hero.sheet import HeroSheet
from rules.table.hero.table import HeroTable, HeroTerms

MOST_MAGIC_DICE = 20


@dataclass(frozen=True)
class Cast(BaseRequest):
    """Casts a `spell` with a number of magic `dice`.

    `follow_up` is ignored, except when events of version 1 are replayed.
    """

    caster: Side
    spell: Name
    dice: Annotated[int, Within(1, MOST_MAGIC_DICE)]
    targets: Annotated[tuple[Side, ...], Within(0, 30)] = ()
    follow_up: bool = field(default=True, kw_only=True)

    @property
    def takes_turn(self) -> bool:
        return True

    @property
    def sides(self) -> tuple[BaseSide, ...]:
        return (self.caster, *self.targets)

    def parties(self, terms: HeroTerms) -> list[list[int | None]]:
        forms = filter(None, (terms.spell.hero, terms.spell.classic) if terms.spell else ())
        heals = any(f.kind == "heal" or any(each.heal for each in f.effects) for f in forms)
        return [[self.caster.who], [] if heals else [each.who for each in self.targets]]

    def check(self, table: HeroTable) -> None:
        super().check(table)
        spell = table.spellbook.spell(self.spell)
        if spell.form(getattr(table.settings, "backlash", "matches")).kind in ("attack", "damage"):
            refuse_the_gone(table, [each.who for each in self.targets])
        if self.caster.who is None:
            return
        sheet = HeroSheet.required(table.sheet(self.caster.who))
        if sheet.school and not table.school_of(sheet):
            words = f"{no_such_school(sheet.school)} Pick another on {sheet.name}'s sheet."
            raise SheetError(words, sheet.id)
        if not table.knows(sheet, spell):
            words = f"{sheet.name} does not know {spell.name}: add it to the sheet's spells."
            raise SheetError(words, sheet.id)
        casts = (each.request for each in table.queue)
        held = sum(c.dice for c in casts if isinstance(c, Cast) and c.actor == sheet.id)
        if held and self.dice <= sheet.magic_left < held + self.dice:
            left = counted(sheet.magic_left, "magic die", "magic dice")
            words = f"{sheet.name} has {left} left, and a cast that is waiting needs {held}. "
            raise SheetError(f"{words}Settle or cancel that first.", sheet.id)

    def own_terms(self, table: HeroTable) -> dict[str, Any]:
        book = table.spellbook
        spell, perils = book.spell(self.spell), book.own_book.perils
        if self.follow_up or table.settings.version > 1:
            sheet = None if self.caster.who is None else table.sheet(self.caster.who)
            school = table.school_of(sheet) if isinstance(sheet, HeroSheet) else None
            perils = book.perils_for(school)
        elif not book.is_own(spell.name):
            classic = spell.classic and _with_no_follow_up(spell.classic)
            spell = replace(spell, hero=_with_no_follow_up(spell.hero), classic=classic)
        form = spell.form(getattr(table.settings, "backlash", "matches"))
        changes = (*form.effects, *form.rows, *spell.risks, *perils.mishaps, *perils.dooms)
        dooms_bite = any(doom.touches_sheets for doom in perils.dooms)
        return {
            "spell": spell,
            "mishap": perils.mishap,
            "dooms": tuple(doom.text for doom in perils.dooms),
            "mishaps": perils.mishaps,
            "doom_effects": perils.dooms if dooms_bite else (),
            "asks_who_is_near": bool(table.sheets) and any(map(_reaches_others, changes)),
        }


def _reaches_others(change: Change) -> bool:
    return change.on == "near" and change.touches_sheets


def _with_no_follow_up(form: Form) -> Form:
    """Those near are only told of, and a condition's name says how long it lasts."""

    def plain(row: SpellRow) -> SpellRow:
        if row.on == "near":
            return SpellRow(when=row.when, at_least=row.at_least, text=row.text)
        name = f"{row.condition} for {{{row.rounds}}} rounds" if row.rounds else row.condition
        return replace(row, condition=name)

    return replace(form, rows=tuple(map(plain, form.rows)))
