"""A throw by the computer, of whatever the table is waiting for."""

from random import Random

from rules.limits import RuleError
from rules.software import throw_hero_dice, throw_stones
from rules.table.engine.events import Throw
from rules.table.engine.prompting import next_prompt, prompt_for
from rules.table.engine.state import Table


def software_throw(
    table: Table,
    rng: Random,
    request: int | None = None,
    dice: int | str | None = None,
    secret: bool = False,
) -> Throw:
    """The dice that `request`, or the next one, still needs.

    With `dice`, a plain throw of so many hero dice or of those stones letters.
    """
    if isinstance(dice, str):
        return Throw(throw_stones(dice, rng), "software", plain=True, secret=secret)
    if dice is not None:
        thrown = throw_hero_dice(dice, rng, pips=table.settings.backlash == "pips")
        return Throw(thrown, "software", plain=True, secret=secret)
    prompt = next_prompt(table, secret) if request is None else prompt_for(table.pending(request))
    if prompt is None:
        raise RuleError("Nothing is waiting for dice: say how many to throw.")
    if prompt.state != "throw":
        raise RuleError(prompt.words)
    if prompt.marks == "stones":
        thrown = throw_stones(prompt.letters[prompt.seen :], rng)
    else:
        thrown = throw_hero_dice(prompt.dice - prompt.seen, rng, pips=prompt.marks == "pips")
    return Throw(thrown, "software", request=prompt.request, secret=secret)
