"""Reading the dice of a throw into faces, and correcting them."""

from dataclasses import replace

from rules.faces import PIP_FACES, SYMBOLS, Die
from rules.limits import RuleError, check_pool
from rules.table.engine.events import AddDie, Confirm, Correct, Correction
from rules.table.settings import Settings

_MARK_FACES = {"burst": "skull", "black-shield": "special", "bang": "special", "blank": "special"}
_CTHULHU_FACES = dict(zip(PIP_FACES, ["skull"] * 3 + ["shield"] * 2 + ["special"], strict=True))


def read_die(die: Die, settings: Settings, lenient: bool = False) -> Die:
    """`die` with its face as the rules name it.

    A camera's throw cannot be typed again, so `lenient` keeps a face that means nothing here.
    """
    written = die.face or die.mark
    name = written.casefold()
    pips = _CTHULHU_FACES if settings.combat == "cthulhu-wars" else PIP_FACES
    face = name if name in SYMBOLS else settings.ability(name) or (_MARK_FACES | pips).get(name)
    if not face and not lenient:
        known = ", ".join((*SYMBOLS, "1 to 6", *settings.abilities))
        raise RuleError(f"No die shows {written!r}; expected one of {known}.")
    return Die(face or written, die.mark or (name if name in pips else ""), die.status)


def corrected(dice: tuple[Die, ...], event: Correction) -> tuple[Die, ...]:
    """Discarded dice stay in place, so that each die keeps its index and its spot on the photo."""
    if isinstance(event, AddDie):
        check_pool(len(dice) + 1)
        return (*dice, Die(event.face, event.mark))
    if event.die is not None and event.die >= len(dice):
        raise RuleError(f"That throw has dice 0 to {len(dice) - 1}, and no die {event.die}.")

    def fixed(die: Die) -> Die:
        if isinstance(event, Correct):
            return Die(event.face, event.mark)
        if isinstance(event, Confirm):
            return replace(die, status="sure") if die.status == "doubtful" else die
        return replace(die, status="cocked" if event.cocked else "not-a-die")

    return tuple(fixed(die) if event.die in (None, n) else die for n, die in enumerate(dice))
