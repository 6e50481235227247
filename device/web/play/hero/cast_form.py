"""The form for a cast: a spell with its number of dice, then a target."""

from dataclasses import dataclass, replace
from fractions import Fraction

from device.web.filters import data
from device.web.play.choices import Chip, ChipRow, Chooser
from device.web.play.game_page import Panel
from device.web.play.hero.cast_lead import obstacle, other_casters, risk_tables
from device.web.play.hero.rows import fighter_rows, readable_sheets
from device.web.play.hero.spell_accounts import Account, account
from device.web.play.request_forms import Pick, RequestForm
from rules import RuleError
from rules.codec import from_json
from rules.formulas import work_out
from rules.magic.backlash import backlash_odds
from rules.magic.spellbook import Spellbook
from rules.magic.spells import Spell
from rules.table import MOST_MAGIC_DICE, Cast, HeroSheet, Side, Table, preview

_USUAL_MAGIC_DICE = 4


@dataclass(frozen=True)
class Variant:
    """One way to cast an entry of the list, with each number of dice that it may have."""

    name: str
    label: str
    account: Account
    counts: list[int]
    secret: bool | None


def cast(chooser: Chooser) -> Panel:
    sheets = readable_sheets(chooser)
    wizards = [sheet for sheet in sheets if sheet.magic_dice or sheet.school]
    caster = _caster(chooser, sheets, wizards)
    counts = list(range(1, (caster.magic_left if caster else _USUAL_MAGIC_DICE) + 1))
    if chooser.landed and not (caster and not counts):
        counts = [chooser.landed]
    entries = _entries(chooser, caster, counts) if counts else {}
    school = chooser.view.schools.get(caster.school.casefold()) if caster else None
    form = RequestForm(
        f"{caster.name} casts" if caster else "Cast",
        {"type": "cast", "caster": {"who": caster and caster.id}},
        Pick("Which spell, and how many dice?", "request", []),
        Pick("At whom?", "request.targets[]", _target_rows(chooser)),
        {},
    )
    values = {
        "form": form,
        "caster": caster,
        "wizards": wizards,
        "cantrips": school.cantrips if school and not chooser.landed else (),
        "casters": other_casters(wizards, caster, seated=bool(chooser.by)),
        "obstacle": obstacle(caster, bool(entries)),
        "entries": entries,
        "risks": risk_tables(chooser.view.settings.backlash, counts) if entries else [],
        "targets": [chip for row in form.second.rows[:2] for chip in _sheet_chips(row)],
    }
    return Panel("hero/cast.html", values)


def chosen(chooser: Chooser, caster: int | None, name: str, dice: int) -> Panel:
    """What one spell does with so many dice, and its odds at each target that may be known."""
    view = chooser.view
    spell = next((each for each in view.spells if each.name == name), None)
    if spell is None or not 1 <= dice <= MOST_MAGIC_DICE:
        raise RuleError("That spell is no longer in the spellbook. Open Cast again.")
    backlash = view.settings.backlash
    values = {
        "account": account(spell, backlash, dice, dice),
        "backlash": backlash_odds(backlash, dice) if backlash != "spell" else None,
        "chances": _chances(chooser, caster, spell, dice),
    }
    return Panel("hero/cast_chosen.html", values)


def _caster(
    chooser: Chooser, sheets: list[HeroSheet], wizards: list[HeroSheet]
) -> HeroSheet | None:
    """The one picked, or the player's own, or the wizard whose turn it is. 0 picks no sheet."""
    wanted = chooser.by if chooser.picked is None else chooser.picked
    if wanted is not None:
        return next((each for each in sheets if each.id == wanted), None)
    return next((each for each in wizards if each.id == chooser.actor), next(iter(wizards), None))


def _entries(
    chooser: Chooser, caster: HeroSheet | None, counts: list[int]
) -> dict[str, list[Variant]]:
    backlash, entries = chooser.view.settings.backlash, {}
    for family, spells in chooser.view.spell_families.items():
        variants = []
        for spell in spells:
            if caster and not chooser.view.knows(caster, spell):
                continue
            own = counts
            if chooser.landed:
                # Dice that have landed may hold an attack's extra ones.
                extra = spell.form(backlash).extra_dice or "0"
                fewer = range(1, chooser.landed)
                own = [n for n in fewer if n + work_out(extra, {"dice": n}) in counts] + counts
            if own := [n for n in own if n <= MOST_MAGIC_DICE]:
                label = spell.name.removeprefix(f"{family}, ") if spell.name != family else ""
                told = account(spell, backlash, own[0], own[-1])
                variants.append(Variant(spell.name, label, told, own, spell.secret))
        if variants:
            entries[family] = variants
    return entries


def _target_rows(chooser: Chooser) -> list[ChipRow]:
    """A fallen friend is whom healing is for, and so is not folded away."""
    *sheets, bare, box = fighter_rows(chooser, "defence", acting=False)
    friends = {each.id for each in chooser.view.characters if each.present and not each.monster}
    near, aside = list[Chip](), list[Chip]()
    for row in sheets:
        for chip in row.lines[""]:
            (aside if row.aside and chip.who not in friends else near).append(chip)
    rows = [ChipRow("", {"": [*near, Chip("No target", None)]})]
    rows += [ChipRow("", {"": aside}, aside=True)] if aside else []
    return [*rows, replace(bare, name="Someone else, by their number of dice"), box]


def _sheet_chips(row: ChipRow) -> list[Chip]:
    return [] if row.aside else [chip for chip in row.lines.get("", ()) if chip.who]


def _chances(chooser: Chooser, caster: int | None, spell: Spell, dice: int) -> dict[str, Fraction]:
    """By each chip's value. The table that they are worked out at has only sheets in sight."""
    view = chooser.view
    form = spell.form(view.settings.backlash)
    if not (form.save or form.kind in ("attack", "challenge")):
        return {}
    sheets = tuple(each.sheet for each in view.characters if each.sheet)
    table = Table(view.settings, sheets, spellbook=Spellbook().with_edits((spell,), (), None))
    rows = (row for row in _target_rows(chooser) if not row.number)
    chances = {}
    for chip in (chip for row in rows for line in row.lines.values() for chip in line):
        try:
            target: Side = from_json(Side, chip.value)
            odds = preview(table, Cast(Side(caster), spell.name, dice, (target,))).odds[-1]
        except RuleError:
            continue
        chances[data(chip.value)] = next(iter(odds.outcomes.values()))
    return chances
