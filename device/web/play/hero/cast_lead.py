"""What comes before the spells in a cast's form: who casts, what stops them, and the risks."""

from dataclasses import dataclass

from device.web.filters import percent
from rules import Odds
from rules.magic.backlash import backlash_odds
from rules.table import MOST_MAGIC_DICE, HeroSheet

_FIRST_COLUMNS, _LATER_COLUMNS = 5, 4


@dataclass(frozen=True)
class Obstacle:
    """Why nothing can be cast. `on_sheet` means that editing the sheet would mend it."""

    words: str
    on_sheet: bool


def obstacle(caster: HeroSheet | None, has_spells: bool) -> Obstacle | None:
    if not caster:
        return None
    if not caster.magic_dice:
        return Obstacle(f"{caster.name} has no magic dice. Add some to the sheet.", True)
    if not caster.magic_left:
        return Obstacle("No magic dice are left. Rest first.", False)
    if not has_spells:
        return Obstacle(f"None of {caster.name}'s spells can be cast now.", True)
    return None


def other_casters(
    wizards: list[HeroSheet], caster: HeroSheet | None, seated: bool
) -> list[tuple[int, str, bool]]:
    """The id and name of each choice, and whether it is chosen. A lone wizard's player has none."""
    unsettled = wizards and not (seated and caster)
    if not (wizards[1:] or unsettled or (caster and not caster.magic_left)):
        return []
    choices = [(each.id, each.name, each is caster) for each in wizards]
    return [*choices, (0, "No sheet", caster is None)]


@dataclass(frozen=True)
class RiskTable:
    """A column for each number of dice. A row is its tone, its name and its cells."""

    dice: list[int]
    rows: list[tuple[str, str, list[str]]]


def risk_tables(backlash: str, counts: list[int]) -> list[RiskTable]:
    """As many as it takes to fit a phone. There are none where each spell has its own risks."""
    shown = [n for n in counts if backlash != "spell" and n <= MOST_MAGIC_DICE]
    later = range(_FIRST_COLUMNS, len(shown), _LATER_COLUMNS)
    parts = [shown[:_FIRST_COLUMNS], *(shown[at : at + _LATER_COLUMNS] for at in later)]
    return [_risks(backlash, dice) for dice in parts if dice]


def _risks(backlash: str, dice: list[int]) -> RiskTable:
    odds = [backlash_odds(backlash, n) for n in dice]
    unsafe = [percent(1 - each.outcomes["safe"]) for each in odds]
    if backlash == "feedback":
        rows = ("mixed", "Feedback", unsafe), ("bad", "Average damage", [*map(_mean, odds)])
    else:
        dooms = [percent(each.outcomes["doom"]) for each in odds]
        rows = ("mixed", "Mishap or worse", unsafe), ("bad", "Doom", dooms)
    return RiskTable(dice, list(rows))


def _mean(odds: Odds) -> str:
    return f"{float(sum(number * chance for number, chance in odds.spread.items())):.1f}"
