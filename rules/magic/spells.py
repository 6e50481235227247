"""What a spell is, and the numbers that a casting throw gives it."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from rules.faces import PIP_FACES, Counts, Die
from rules.limits import MOST_POINTS, Label, Name, Points, Text, Within
from rules.magic.backlash import Backlash
from rules.magic.formulas import fill_in, names_in, work_out
from rules.odds import Tally

Value = Literal["dice", "skulls", "shields", "specials", "sum", "margin"]


@dataclass(frozen=True)
class SpellRow:
    """Applies when the value `when` is `at_least` so much. `condition` goes on the targets."""

    when: Value
    at_least: Points
    text: Text
    condition: Text = ""


@dataclass(frozen=True)
class Form:
    """How a spell works on one kind of dice."""

    kind: Literal["effect", "attack", "damage", "challenge"] = "effect"
    text: Text = ""
    extra_dice: Text = ""
    amount: Text = ""
    against: Label = ""
    needs_hit: bool = False
    rows: Annotated[tuple[SpellRow, ...], Within(0, 30)] = ()

    def rows_for(self, values: Mapping[str, int]) -> list[SpellRow]:
        """The best row that each of `values` reaches."""
        best: dict[str, SpellRow] = {}
        for row in self.rows:
            reached = values.get(row.when, -1) >= row.at_least
            if reached and row.at_least >= best.get(row.when, row).at_least:
                best[row.when] = row
        return list(best.values())

    def damage(self, values: Mapping[str, int]) -> int:
        return min(work_out(self.amount, values), MOST_POINTS)

    def damage_tally(self, dice: int, kept: Sequence[Die] = ()) -> Tally:
        names = sorted(names_in(self.amount))
        tally: dict[int, int] = defaultdict(int)
        for values, ways in _every_value(names, dice, kept).items():
            tally[self.damage(dict(zip(names, values, strict=True)))] += ways
        return tally


@dataclass(frozen=True)
class Spell:
    name: Name
    range: Text
    target: Text
    hero: Form
    classic: Form | None = None
    duration: Text = "instant"
    max_targets: Text = ""
    mishap: Text = ""

    def form(self, backlash: Backlash) -> Form:
        return self.classic if backlash == "pips" and self.classic else self.hero

    def summary(self, dice: int) -> str:
        """Range, target and duration when cast with so many dice."""
        parts = (self.range, self.target, self.duration)
        return ", ".join(fill_in(part, {"dice": dice}) for part in parts if part)


def values_of(dice: Sequence[Die]) -> dict[str, int]:
    counts = Counts.of(dice)
    return {
        "dice": len(dice),
        "skulls": counts.skull,
        "shields": counts.shield,
        "specials": counts.special,
        "sum": sum(int(die.mark) for die in dice if die.mark in PIP_FACES),
    }


def _every_value(
    names: Collection[str], dice: int, kept: Sequence[Die]
) -> Mapping[tuple[int, ...], int]:
    # Following only the values that a formula uses keeps the cases few.
    sides = [[values_of([Die(face, pip)])[n] for n in names] for pip, face in PIP_FACES.items()]
    totals: Mapping[tuple[int, ...], int] = {tuple(values_of(kept)[n] for n in names): 1}
    for _ in range(dice):
        grown: dict[tuple[int, ...], int] = defaultdict(int)
        for total, ways in totals.items():
            for side in sides:
                grown[tuple(a + b for a, b in zip(total, side, strict=True))] += ways
        totals = grown
    return totals
