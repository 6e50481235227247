"""The game master's ruling on a spell, mishap or doom that was only words."""

from dataclasses import dataclass, replace
from typing import Annotated, cast

from rules.codec import as_json, patched
from rules.effects import Change
from rules.limits import RuleError, Within, blaming
from rules.magic.books import Perils
from rules.magic.spellbook import Spellbook
from rules.magic.spells import Spell
from rules.outcome import OnlyWords, Part
from rules.table.engine.draft import Draft
from rules.table.engine.events import Ask, BaseEvent
from rules.table.engine.queue import ask
from rules.table.engine.records import result_of
from rules.table.hero.cast_request import Cast
from rules.table.hero.settings import HeroSettings
from rules.table.hero.table import HeroTable
from rules.table.hero.using import Apply


@dataclass(frozen=True)
class Ruling(BaseEvent):
    """Applies an `effect` for a spell, mishap or doom that had no rule.

    `request` is the cast, and `part` says which of the three it was. The effect's formulas may use
    the cast's values. With `keep`, the effect becomes the rule for later casts.
    """

    request: int
    effect: Change
    targets: Annotated[tuple[int, ...], Within(1, 30)]
    part: Part = "spell"
    keep: bool = False


def rule(draft: Draft, event: Ruling) -> None:
    result, table = result_of(event.request, draft.history()), cast(HeroTable, draft.table)
    words = result.outcome.only_words if result else ()
    if not (found := next((each for each in words if each.part == event.part), None)):
        raise RuleError(f"That verdict has no {event.part} that is only words.")
    assert result and isinstance(result.request, Cast)
    name = result.request.spell if event.part == "spell" else f"The {event.part}"
    applied = Apply(event.targets, event.effect, name, values=found.values)
    if event.keep:
        with blaming("It cannot be kept as the rule"):
            if event.part == "spell":
                book = _with_spell_rule(table, table.spellbook.spell(name), event.effect)
            else:
                book = _with_peril_rule(table.spellbook, found, event.effect)
        if draft.live:
            book.check_size()
        draft.table = replace(table, spellbook=book)
    ask(
        draft,
        Ask(
            replace(applied, rules_on={event.part: event.request}), secret=result.secret, first=True
        ),
    )


def _with_spell_rule(table: HeroTable, spell: Spell, effect: Change) -> Spellbook:
    """A condition takes the place of one that has its name, and so far did nothing."""
    form = spell.form(cast(HeroSettings, table.settings).backlash)
    if form.kind != "effect" or any(each.has_rule for each in form.effects):
        raise RuleError(f"{spell.name} has a rule by now.")
    same = effect.condition.casefold()
    kept = [each for each in form.effects if not same or each.condition.casefold() != same]
    ruled = patched(form, {"effects": as_json([*kept, _plainly(effect, "targets")])})
    spell = replace(spell, classic=ruled) if form is spell.classic else replace(spell, hero=ruled)
    return table.spellbook.with_edits([spell])


def _with_peril_rule(book: Spellbook, found: OnlyWords, effect: Change) -> Spellbook:
    """In the school's table, if it has one. A built-in table is first copied into the book."""
    name, school = f"{found.part}s", book.school(found.school)
    perils = book.perils_for(school)
    mishaps = (Change(text=perils.mishap),) if perils.mishap else perils.mishaps
    rows = list(mishaps if found.part == "mishap" else perils.dooms)
    if (at := found.row) is None or at >= len(rows) or rows[at].text != found.written:
        raise RuleError(f"that {found.part} is not in a table of the spellbook.")
    if rows[at].has_rule:
        raise RuleError(f"that {found.part} has a rule by now.")
    effect = _plainly(effect, "caster")
    harm_too = replace(rows[at], on=effect.on, harm=effect.harm, heal=effect.heal)
    rows[at] = replace(effect, text=found.written) if effect.condition else harm_too
    changes = {name: as_json(rows)}
    if school and getattr(school, name):
        return book.with_schools([patched(school, changes)])
    own: Perils = patched(book.own_book.perils, changes)
    return book.with_edits((), perils=replace(own, mishap="") if own.mishaps else own)


def _plainly(effect: Change, usually_on: str) -> Change:
    return replace(effect, on=None) if effect.on == usually_on else effect
