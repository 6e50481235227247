"""The one kind of effect, as people write it: harm, healing or a condition.

Spells, mishaps, dooms, traps, failed saves, things and the game master all use it. Field names are
the spellbook's format, and the stored one.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from rules.conditions import UNTIL, ConditionTerms, Until
from rules.formulas import check_formula, each_formula, sign_of, simplified, work_out
from rules.limits import MOST_DICE, MOST_POINTS, Label, Name, Pool, RuleError, Text, Within, blaming
from rules.sentences import listed

Reach = Literal["targets", "caster", "near"]
# Puts a formula into words: a number, a span such as "2–10", or what is left of the formula.
Numbers = Callable[[str], str]


@dataclass(frozen=True, kw_only=True)
class Change:
    """Harm, healing or a condition.

    `on` says who gets it. By default that is the targets for a spell, and the caster for a mishap
    or doom. `harm`, `heal`, `rounds` and `bonus` are formulas, and all but the last may have dice.
    The condition adds `bonus` dice to the `stats`, or with none named to every throw. The other
    fields mean what they do in a condition's terms.
    """

    text: Text = ""
    on: Reach | None = None
    harm: Text = ""
    heal: Text = ""
    condition: Text = ""
    rounds: Text = ""
    until_rest: bool = False
    bonus: Text = ""
    stats: Annotated[tuple[Name, ...], Within(0, 20)] = ()
    until: Until | None = None
    escape: Label = ""
    least_dice: Pool = 0
    skips_turns: bool = False
    helpless: bool = False

    @property
    def touches_sheets(self) -> bool:
        return bool(self.harm or self.heal or self.condition)

    @property
    def has_rule(self) -> bool:
        """Whether it is more than words, or than a condition that is only a name and a length."""
        return bool(self.harm or self.heal or self.condition_acts)

    @property
    def condition_acts(self) -> bool:
        return bool(self.bonus or self.until or self.escape or self.skips_turns or self.helpless)

    @property
    def has_terms(self) -> bool:
        return bool(self.rounds or self.until_rest or self.condition_acts)

    def terms(self, values: Mapping[str, int]) -> ConditionTerms | None:
        """Once any dice have been thrown."""
        if not self.has_terms:
            return None
        sign, formula = sign_of(self.bonus or "0")
        bonus = sign * min(work_out(formula, values), MOST_DICE)
        return ConditionTerms(
            rounds=points(self.rounds, values),
            until_rest=self.until_rest and not self.rounds,
            dice=dict.fromkeys(self.stats, bonus),
            every_throw=0 if self.stats else bonus,
            until=self.until,
            escape=self.escape,
            least_dice=self.least_dice,
            skips_turns=self.skips_turns,
            helpless=self.helpless,
        )

    def check(self, known: Collection[str] = ()) -> None:
        """`known` are the names that its formulas may use."""
        for name in ("harm", "heal", "rounds", "bonus"):
            if formula := getattr(self, name):
                with blaming(name):
                    bare = sign_of(formula)[1] if name == "bonus" else formula
                    check_formula(bare, known, dice=name != "bonus")
        if self.has_terms and not self.condition:
            raise RuleError("condition is missing; expected a name for it, such as “warded”.")
        if self.stats and not self.bonus:
            raise RuleError(
                "bonus is missing; expected the dice that those stats gain, such as +1."
            )


# Those that the page offers ready made. A table may give any other its own terms.
COMMON_CONDITIONS = (
    Change(condition="asleep", helpless=True, until="wound"),
    Change(condition="stunned", rounds="1", skips_turns=True),
    Change(condition="paralysed", helpless=True),
    Change(condition="blind", bonus="-1", stats=("attack", "defence"), least_dice=1),
    Change(condition="poisoned", until_rest=True, bonus="-1", least_dice=1),
    Change(condition="blessed", until="attack", bonus="+1", stats=("attack",)),
)


def points(formula: str, values: Mapping[str, int]) -> int:
    return min(work_out(formula or "0", values), MOST_POINTS)


def as_written(formula: str, values: Mapping[str, int] | None = None) -> str:
    """With dice that are counted put into words, such as "2-(each 5+ on 2d6)"."""
    return re.sub(r"(\w*d\d+)(?:>=|≥)(\d+)", r"(each \2+ on \1)", simplified(formula, values or {}))


def effect_words(change: Change, numbers: Numbers = as_written, condition: bool = True) -> str:
    """Such as "1d6 damage and blind for 2 rounds"."""
    parts = [f"{numbers(change.harm)} damage"] if change.harm else []
    parts += [f"heals {numbers(change.heal)}"] if change.heal else []
    parts += [condition_words(change, numbers)] if change.condition and condition else []
    return listed(parts) if parts else ""


def condition_words(change: Change, numbers: Numbers) -> str:
    """Such as "warded for 2 rounds (+2 defence)"."""
    words = " ".join([each_formula(change.condition, numbers), " or ".join(_ends(change, numbers))])
    does = ["helpless"] if change.helpless else ["no turns"] if change.skips_turns else []
    if change.bonus:
        sign, formula = sign_of(change.bonus)
        stats = listed(change.stats) if change.stats else "on every throw"
        does.insert(0, f"{'+' if sign > 0 else '−'}{numbers(formula)} {stats}")
    return f"{words.strip()} ({', '.join(does)})" if does else words.strip()


def _ends(change: Change, numbers: Numbers) -> Iterator[str]:
    if change.rounds:
        yield f"for {numbers(change.rounds)} round{'s' * (numbers(change.rounds) != '1')}"
    elif change.until_rest:
        yield "until a rest"
    if change.until:
        yield UNTIL[change.until]
    if change.escape:
        yield "until a 6 is thrown"
