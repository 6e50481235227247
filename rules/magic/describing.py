"""What a spell does, in words, before its dice are thrown."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from rules.effects import Change, Numbers, effect_words
from rules.faces import SYMBOLS
from rules.formulas import (
    each_formula,
    exactly,
    formulas_in,
    has_dice,
    names_in,
    numeral,
    sign_of,
    simplified,
)
from rules.magic.backlash import Backlash
from rules.magic.spells import Form, Spell, SpellRow
from rules.magic.values import PIP_NAMES, every_value

_COUNTED = {f"{face}s": symbol for face, symbol in SYMBOLS.items()}
_WHO = {"targets": "The target", "caster": "The caster", "near": "Those near"}
_SAVED = {"none": "", "half": ", and take half damage", "all": ", but for the damage"}


def as_formulas(dice: int | None) -> Numbers:
    """With [dice] worked out, if it is given, and the rest left as it is."""
    return lambda formula: simplified(formula, {} if dice is None else {"dice": dice})


def as_spans(fewest: int, most: int, pips: bool) -> Numbers:
    """From the least to the most that casts with so many dice can give."""
    return lambda formula: _span(formula, fewest, most, pips)


@lru_cache(maxsize=4096)
def _span(formula: str, fewest: int, most: int, pips: bool) -> str:
    names = names_in(formula)
    if "margin" in names or has_dice(formula):
        known = {"dice": most} if fewest == most else {}
        return simplified(formula, known).replace("[margin]", "margin")
    throws = (each for n in {fewest, most} for each, _ in every_value(names, n, (), pips))
    numbers = [exactly(formula, values) for values in throws]
    return "–".join(dict.fromkeys(map(numeral, (min(numbers), max(numbers)))))


def mechanics(form: Form, numbers: Numbers) -> list[str]:
    """What the table does for the spell, whatever the dice show."""
    attack = f"[dice]+({form.extra_dice})" if form.extra_dice else "[dice]"
    kinds: dict[str, Callable[[], str]] = {
        "effect": lambda: "",
        "attack": lambda: f"Attack with {_counted(numbers(attack), 'die', 'dice')}.",
        "damage": lambda: f"{numbers(form.amount)} damage, with no defence.",
        "heal": lambda: f"Heals {numbers(form.amount)}.",
        "challenge": lambda: f"Challenges the target's {form.against}.",
    }
    lines = [kinds[form.kind](), "It must hit." if form.needs_hit else ""]
    lines += [change_words(each, "targets", numbers) for each in form.effects]
    if form.save:
        need = f"{numbers(form.save_need or '1')} {SYMBOLS['shield']}"
        lines.append(f"{need} on a {form.save} save to resist{_SAVED[form.saved_damage]}.")
    return [line for line in lines if line]


def row_words(row: SpellRow, usually_on: str, numbers: Numbers) -> str:
    if row.when in _COUNTED:
        trigger = f"{row.at_least}+ {_COUNTED[row.when]}"
    else:
        trigger = f"{row.at_least}+ dice" if row.when == "dice" else f"{row.when} {row.at_least}+"
    return f"With {trigger}: {change_words(row, usually_on, numbers)}"


def change_words(change: Change, usually_on: str, numbers: Numbers) -> str:
    # The text of a row on the targets is what tells of its condition.
    told = isinstance(change, SpellRow) and change.text and usually_on == "targets"
    does = effect_words(change, numbers, condition=not told or change.condition_acts)
    effect = f"{_WHO[change.on or usually_on]}: {does}." if does else ""
    return " ".join(filter(None, (each_formula(change.text, numbers), effect)))


def rows_in_play(spell: Spell, backlash: Backlash) -> list[tuple[SpellRow, str]]:
    """Each with whom it is on unless it says."""
    risks = spell.risks if backlash == "spell" else ()
    rows = spell.form(backlash).rows
    return [*((row, "targets") for row in rows), *((row, "caster") for row in risks)]


def row_chance(row: SpellRow, rows: Sequence[SpellRow], dice: int, pips: bool) -> Fraction | None:
    """That it is the one of `rows` to apply. A margin's depends on the target."""
    if row.when == "margin":
        return None
    better = [r.at_least for r in rows if r.when == row.when and r.at_least > row.at_least]
    throws = every_value((row.when,), dice, (), pips)
    reached = (
        ways
        for values, ways in throws
        if values[row.when] >= row.at_least and all(values[row.when] < n for n in better)
    )
    return Fraction(sum(reached), sum(ways for _, ways in throws))


def pip_names(spell: Spell, backlash: Backlash, others: Sequence[Change] = ()) -> list[str]:
    """Those of its values that need a stand-in on dice with no numbers."""
    form, rows = spell.form(backlash), [row for row, _ in rows_in_play(spell, backlash)]
    formulas = [form.amount, *formulas_in(form.text), *formulas_in(spell.reach)]
    formulas += [each for change in (*rows, *form.effects, *others) for each in _formulas(change)]
    used = {row.when for row in rows} | {n for each in formulas if each for n in names_in(each)}
    return [name for name in PIP_NAMES if name in used]


def _formulas(change: Change) -> Iterator[str]:
    yield from (change.harm, change.heal, change.rounds, sign_of(change.bonus)[1])
    yield from (*formulas_in(change.text), *formulas_in(change.condition))


def _counted(number: str, one: str, many: str) -> str:
    return f"{number} {one if number == '1' else many}"
