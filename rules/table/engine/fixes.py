"""Putting the dice of a throw right."""

from dataclasses import replace

from rules.faces import Die
from rules.limits import RuleError, check_pool
from rules.table.engine.events import AddDie, Confirm, Correct, DieFix, SetSide


def corrected(dice: tuple[Die, ...], event: DieFix) -> tuple[Die, ...]:
    """Discarded dice stay in place, so that each die keeps its index and its spot on the photo."""
    if isinstance(event, AddDie):
        check_pool(len(dice) + 1)
        side = dice[0].side if event.side is None else event.side
        return (*dice, Die(event.face, event.mark, side=side, shape=event.shape or ""))
    if event.die is not None and event.die >= len(dice):
        raise RuleError(f"That throw has dice 0 to {len(dice) - 1}, and no die {event.die}.")

    def fixed(die: Die) -> Die:
        if isinstance(event, Correct):
            shown = Die(event.face, event.mark, shape=event.shape or "")
            return replace(shown, side=die.side, side_sure=die.side_sure)
        if isinstance(event, SetSide):
            return replace(die, side=event.side, side_sure=True)
        if isinstance(event, Confirm):
            return replace(die, status="sure") if die.status == "doubtful" else die
        if event.again:
            return replace(die, status="cocked" if event.cocked else "replaced", again=True)
        return replace(die, status="cocked" if event.cocked else "not-a-die", again=False)

    spared = event.but if isinstance(event, Confirm) else ()
    meant = [event.die in (None, n) and n not in spared for n in range(len(dice))]
    return tuple(fixed(die) if meant[n] else die for n, die in enumerate(dice))
