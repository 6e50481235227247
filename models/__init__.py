"""The shipped networks, how their inputs are cut, and the built-in dice sets."""

from models.dice_sets import BUILT_IN_SETS
from models.dice_sets import DiceSet as DiceSet
from models.dice_sets import Mark as Mark

# What the manual shows. The other names are for this project's own use.
__all__ = ["BUILT_IN_SETS"]
