"""The shipped networks, how their inputs are cut, and the built-in dice sets."""

from models.dice_sets import BUILT_IN_SETS, DiceSet, Mark

__all__ = ["BUILT_IN_SETS", "DiceSet", "Mark"]
