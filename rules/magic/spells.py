"""What a spell is. Field names are the spellbook's format, and the stored one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from rules.effects import Change, points
from rules.faces import Die
from rules.formulas import every_first_throw, has_dice, names_in
from rules.limits import Label, Name, Points, Text, Within
from rules.magic.backlash import Backlash, reads_pips
from rules.magic.values import every_value
from rules.odds import Tally

LONGEST_TEXT = 10_000

Value = Literal["dice", "skulls", "shields", "specials", "sum", "highest", "lowest", "margin"]
Prose = Annotated[str, Within(0, LONGEST_TEXT)]


@dataclass(frozen=True, kw_only=True)
class SpellRow(Change):
    """Applies when the value `when` is `at_least` so much."""

    when: Value
    at_least: Points


Rows = Annotated[tuple[SpellRow, ...], Within(0, 30)]


def best_rows(rows: Sequence[SpellRow], values: Mapping[str, int]) -> list[SpellRow]:
    """The best row that each of `values` reaches."""
    best: dict[str, SpellRow] = {}
    for row in rows:
        reached = values.get(row.when, -1) >= row.at_least
        if reached and row.at_least >= best.get(row.when, row).at_least:
            best[row.when] = row
    return list(best.values())


@dataclass(frozen=True)
class Form:
    """How a spell works on one kind of dice.

    A target that makes its `save` is spared the rows and effects, and takes `saved_damage`.
    """

    kind: Literal["effect", "attack", "damage", "challenge", "heal"] = "effect"
    text: Prose = ""
    extra_dice: Text = ""
    amount: Text = ""
    against: Label = ""
    needs_hit: bool = False
    rows: Rows = ()
    save: Label = ""
    save_need: Text = ""
    saved_damage: Literal["none", "half", "all"] = "none"
    effects: Annotated[tuple[Change, ...], Within(0, 10)] = ()

    def rows_for(self, values: Mapping[str, int]) -> list[SpellRow]:
        return best_rows(self.rows, values)

    def dealing(self, amount: str) -> Change:
        """The harm, or under `heal` the healing, that its kind does."""
        if self.kind == "heal":
            return Change(heal=amount)
        return Change(harm=amount if self.kind in ("attack", "damage") else "")

    def damage_tally(self, dice: int, kept: Sequence[Die] = (), pips: bool = True) -> Tally:
        """Empty if the amount has more than one lot of dice, since those cases are too many."""
        tally: dict[int, int] = defaultdict(int)
        for amount, thrown in every_first_throw(self.amount, dice + len(kept)):
            for values, ways in every_value(names_in(amount), dice, kept, pips):
                if not has_dice(amount):
                    tally[points(amount, values)] += ways * thrown
        return tally

    def shields_to_save(self, dice: int) -> int:
        return points(self.save_need or "1", {"dice": dice})


@dataclass(frozen=True)
class Spell:
    """`risks` apply only under the `spell` backlash. `doubt` says what was not understood.

    Players know nothing of a `secret` spell. None means that nobody has said yet.
    """

    name: Name
    range: Text
    target: Text
    hero: Form
    classic: Form | None = None
    duration: Text = "instant"
    max_targets: Text = ""
    mishap: Text = ""
    variant_of: Label = field(default="", kw_only=True)
    risks: Rows = field(default=(), kw_only=True)
    doubt: Text = field(default="", kw_only=True)
    secret: bool | None = field(default=None, kw_only=True)

    def form(self, backlash: Backlash) -> Form:
        return self.classic if reads_pips(backlash) and self.classic else self.hero

    @property
    def reach(self) -> str:
        """Range, target and duration, with their formulas."""
        return ", ".join(part for part in (self.range, self.target, self.duration) if part)
