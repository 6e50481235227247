"""A game in progress: the rules' evening, joined to the journal and the camera."""

from device.game.game import Game, Moment
from device.game.intake import Intake

# The name under which it was released.
Spotter = Intake

__all__ = ["Game", "Moment", "Spotter"]
