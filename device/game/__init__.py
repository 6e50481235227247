"""A game in progress: the rules' evening, joined to the journal and the camera."""

from device.game.game import Game as Game
from device.game.game import GameState as GameState
