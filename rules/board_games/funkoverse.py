"""Funkoverse."""

from rules.board_games.board_game import BoardGame, Face, Harm
from rules.faces import Scoring

FUNKOVERSE = BoardGame(
    name="funkoverse",
    title="Funkoverse",
    about="Knocked down, knocked out",
    rule="a special counts three",
    dice_set="funkoverse",
    faces=(Face("burst", "burst"), Face("shield", "shield"), Face("triple", "triple")),
    attack=Scoring(skull=1, special=3),
    defence=Scoring(shield=1, special=3),
    harm=Harm("hits", "hit", "{name} is hit", most=1),
    attack_word="Challenge",
    gauge="hits",
)
