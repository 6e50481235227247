"""A throw by the computer, of whatever the table is waiting for."""

from random import Random

from rules.faces import Die
from rules.limits import RuleError
from rules.table.engine.events import Throw
from rules.table.engine.prompting import next_pending, progress
from rules.table.engine.state import BaseTable


def software_throw(
    table: BaseTable,
    rng: Random,
    request: int | None = None,
    dice: int | str | None = None,
    secret: bool = False,
) -> Throw:
    """The dice that `request`, or the next one, still needs.

    With `dice`, a plain throw of that pool: a number of dice, or their letters.
    """
    if dice is not None:
        return Throw(_roll_pool(table, dice, rng), "software", plain=True, secret=secret)
    pending = next_pending(table, secret) if request is None else table.pending(request)
    if pending is None:
        raise RuleError("Nothing is waiting for dice: say how many to throw.")
    reached = progress(table, pending)
    if reached.state != "throw":
        raise RuleError(f"No dice are wanted now for “{reached.play.title}”.")
    step, seen = reached.step, reached.seen
    thrown = step.kind.roll(step.dice - seen, step.letters[seen:], rng)
    return Throw(thrown, "software", request=pending.id, secret=secret)


def _roll_pool(table: BaseTable, pool: int | str, rng: Random) -> tuple[Die, ...]:
    for game in table.games.each:
        if (thrown := game.dice.roll(table.settings, pool, rng)) is not None:
            return thrown
    raise RuleError(f"No game at this table rolls {str(pool)[:60]!r}.")
