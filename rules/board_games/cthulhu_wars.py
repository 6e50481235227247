"""Cthulhu Wars. A battle has no blocking, so spells and traps resolve as in Heroscape."""

from rules.board_games.board_game import BoardGame, Face

CTHULHU_WARS = BoardGame(
    name="cthulhu-wars",
    title="Cthulhu Wars",
    about="Kills and pains",
    rule="kills and pains",
    dice_set="cthulhu-d6",
    faces=(Face("miss", "miss"), Face("pain", "pain"), Face("kill", "kill")),
    marks={
        **dict.fromkeys(("1", "2", "3", "blank"), "skull"),
        **dict.fromkeys(("4", "5"), "shield"),
        "6": "special",
    },
    powers=True,
    battles=True,
    is_out=lambda left: left.beaten or not left.units,
    attack_word="Battle",
    sheet_word="faction",
    gauge="units",
    fighting_stats=("attack",),
    settings={"pip_dice": "faces", "one_trapped_unit": True},
)
