"""The readers of the table's dice set and tray."""

from collections.abc import Callable

from models import BUILT_IN_SETS, DiceSet
from vision import Reader, Tray


class Readers:
    """A tray describes the fixed camera's view, so only `fixed` has it."""

    def __init__(self, new_reader: Callable[[DiceSet, Tray | None], Reader]) -> None:
        self.new_reader = new_reader
        self.use(BUILT_IN_SETS["auto"], None)

    def use(self, dice_set: DiceSet, tray: Tray | None) -> None:
        free = self.new_reader(dice_set, None)
        fixed = self.new_reader(dice_set, tray) if tray else free
        self.dice_set, self.tray, self.fixed, self.free = dice_set, tray, fixed, free

    def relearn(self, dice_set: DiceSet) -> None:
        """The same marks with other examples. A throw in progress is not disturbed."""
        self.free.relearn(dice_set)
        self.fixed.relearn(dice_set)
        self.dice_set = dice_set
