"""Heroscape."""

from rules.board_games.board_game import BoardGame, Face

HEROSCAPE = BoardGame(
    name="heroscape",
    title="Heroscape",
    about="Skulls against shields",
    rule="shields block for all",
    dice_set="heroscape",
    faces=(Face("skull", "skull"), Face("shield", "shield"), Face("blank", "blank")),
    powers=True,
    sheet_word="figure",
    body_word="Life",
)
