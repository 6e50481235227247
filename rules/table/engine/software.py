"""Making the throw that the table waits for: by the computer, or from a typed score."""

from collections.abc import Mapping
from random import Random

from rules.faces import UNKNOWN, Die
from rules.limits import RuleError
from rules.numbered import throw_shapes
from rules.table.engine.events import Throw
from rules.table.engine.prompting import Progress, answerable, next_pending, next_queued, progress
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
    reached = _waiting(table, request, secret)
    step, pending = reached.step, reached.play.pending
    thrown = throw_shapes(reached.shapes, rng)
    thrown = thrown or step.kind.roll(step.dice - reached.seen, _letters_left(reached), rng)
    return Throw(thrown, "software", request=pending.id, secret=secret)


def monster_throw(table: BaseTable, rng: Random) -> Throw | None:
    """The dice of a monster who is asked for some, at a table where monsters roll their own.

    An attack that is only ready is not made, since the game master may mean it to do otherwise.
    """
    for secret in (False, True) if table.settings.monsters_roll else ():
        if pending := next_queued(table, secret):
            reached = progress(table, pending)
            if reached.state == "throw" and reached.step.monster:
                return software_throw(table, rng, pending.id)
    return None


def scored_throw(
    table: BaseTable, scored: Mapping[str, int], request: int | None = None, secret: bool = False
) -> Throw:
    """The dice that `request`, or the next one, still needs. Only those `scored` are known."""
    reached = _waiting(table, request, secret)
    step, wanted = reached.step, reached.step.dice - reached.seen
    told = {table.read_die(Die(name)).face: n for name, n in scored.items()}
    if not step.faces or not set(step.faces) <= set(told):
        words = " and ".join(table.face_names[face] for face in step.faces) or "every face"
        raise RuleError(f"{step.name}'s throw needs a count of {words}.")
    if min(told.values()) < 0 or sum(told.values()) > wanted:
        raise RuleError(f"{step.name} throws {wanted}, so the counts add up to 0 to {wanted}.")
    known = tuple(Die(face) for face, n in told.items() for _ in range(n))
    unknown = (Die(UNKNOWN, is_not=tuple(told)),) * (wanted - len(known))
    return Throw(known + unknown, "typed", request=reached.play.pending.id, secret=secret)


def _waiting(table: BaseTable, request: int | None, secret: bool) -> Progress:
    pending = next_pending(table, secret) if request is None else answerable(table, request)
    if pending is None:
        raise RuleError("Nothing is waiting for dice: say how many to throw.")
    reached = progress(table, pending)
    if reached.state != "throw":
        raise reached.no_dice_wanted()
    return reached


def _letters_left(reached: Progress) -> str:
    """Dice are taken to land in the order of their letters, so one thrown again keeps its own."""
    step, letters = reached.step, reached.step.letters
    for landed in reached.play.pending.landed(step.key):
        dice = [die for die in landed.dice if die.status != "not-a-die"]
        again = (letter for letter, die in zip(letters, dice, strict=False) if not die.counts)
        letters = "".join(again) + letters[len(dice) :]
    return (letters + step.letters * step.dice)[: step.dice - reached.seen]


def _roll_pool(table: BaseTable, pool: int | str, rng: Random) -> tuple[Die, ...]:
    for game in table.games.each:
        if (thrown := game.dice.roll(table.settings, pool, rng)) is not None:
            return thrown
    raise RuleError(f"No game at this table rolls {str(pool)[:60]!r}.")
