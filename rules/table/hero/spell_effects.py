"""A spell's changes on its caster, and on those near."""

from collections.abc import Mapping

from rules.effects import Change
from rules.outcome import Outcome
from rules.table.engine.steps import Step
from rules.table.hero.dice import FACES
from rules.table.hero.effects import Someone, apply_change
from rules.table.hero.side import Hero
from rules.table.hero.table import HeroTerms


def apply_nearby(
    change: Change, caster: Hero, values: Mapping[str, int], key: str, asking: str
) -> Outcome:
    """For a change on the caster, or on those near, whom the game master ticks."""
    play, people = caster.play, [caster.someone]
    if not change.touches_sheets:
        return Outcome.of("")
    if change.on == "near":
        people = []
        if isinstance(play.terms, HeroTerms) and play.terms.asks_who_is_near:
            play.forecast = tuple
            why = f"{asking} Who is caught in it?".strip()
            step = Step(f"near:{key}", None, "Game master", 0, why, FACES, options=("near",))
            people = [Someone(sheet.name, sheet) for sheet in play.choose(step).ticked]
    return apply_change(play, change, people, values, key)
