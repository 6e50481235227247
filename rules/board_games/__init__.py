"""The board games whose combat a table can play. A new one is a file here, and a name below."""

from rules.board_games.board_game import BoardGame
from rules.board_games.cthulhu_wars import CTHULHU_WARS
from rules.board_games.funkoverse import FUNKOVERSE
from rules.board_games.heroquest import HEROQUEST
from rules.board_games.heroscape import HEROSCAPE

BOARD_GAMES: dict[str, BoardGame] = {
    game.name: game for game in (HEROQUEST, HEROSCAPE, FUNKOVERSE, CTHULHU_WARS)
}

__all__ = ["BOARD_GAMES", "BoardGame"]
