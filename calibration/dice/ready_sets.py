"""The dice sets that need no teaching."""

from calibration.dice.sets import TaughtSet
from models import BUILT_IN_SETS

READY_SETS = (*BUILT_IN_SETS, "stones")


def ready_set(name: str) -> TaughtSet | None:
    if name == "stones":
        # The renderer that draws its examples is too slow to load for every command.
        from calibration.dice.stickers import stones_set

        return TaughtSet(name, stones_set().marks)
    return TaughtSet(name, BUILT_IN_SETS[name].marks) if name in BUILT_IN_SETS else None
