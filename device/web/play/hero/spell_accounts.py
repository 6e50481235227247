"""A spell in words for the page, with its numbers worked out for so many dice."""

from dataclasses import dataclass
from fractions import Fraction

from rules.formulas import each_formula
from rules.magic import describing
from rules.magic.backlash import Backlash, reads_pips
from rules.magic.spells import Spell


@dataclass(frozen=True)
class Account:
    """`rule` is what the table does. Each of `rows` has its chance, where that is known."""

    reach: str
    rule: str
    text: str
    rows: list[tuple[str, Fraction | None]]
    stand_in: bool

    @property
    def brief(self) -> str:
        words = " ".join(filter(None, (self.rule, self.text))) or " ".join(r for r, _ in self.rows)
        return words if len(words) <= 200 else f"{words[:199]}…"


def account(spell: Spell, backlash: Backlash, fewest: int, most: int) -> Account:
    pips, form = reads_pips(backlash), spell.form(backlash)
    numbers = describing.as_spans(fewest, most, pips)
    rows = []
    for row, on in describing.rows_in_play(spell, backlash):
        rivals = form.rows if on == "targets" else spell.risks
        chance = describing.row_chance(row, rivals, most, pips) if fewest == most else None
        if chance != 0:
            rows.append((describing.row_words(row, on, numbers), chance))
    return Account(
        reach=each_formula(spell.reach, numbers),
        rule=" ".join(describing.mechanics(form, numbers)),
        text=each_formula(form.text, numbers),
        rows=rows,
        stand_in=not pips and bool(describing.pip_names(spell, backlash)),
    )
