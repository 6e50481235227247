"""HeroQuest. Its numbers are from fans' lists, and editions differ on the stronger monsters."""

from rules.board_games.board_game import BoardGame, Face, Figure, Harm
from rules.faces import Scoring


def _figure(name: str, attack: int, defence: int, body: int, mind: int, **more: int) -> Figure:
    return Figure(name, body, {"attack": attack, "defence": defence, "mind": mind, **more})


HEROQUEST = BoardGame(
    name="heroquest",
    title="HeroQuest",
    about="With its heroes and monsters",
    rule="monsters block with specials",
    dice_set="heroquest",
    faces=(
        Face("skull", "skull"),
        Face("white shield", "shield"),
        Face("black shield", "black-shield"),
    ),
    monster_defence=Scoring(special=1),
    harm=Harm(noun="body point", wording="{name} loses {harm}"),
    body_word="Body",
    traps=True,
    settings={"stats": ("mind",)},
    # Heroes throw for their move, so only a monster has one.
    heroes=(
        _figure("Barbarian", 3, 2, 8, 2),
        _figure("Dwarf", 2, 2, 7, 3),
        _figure("Elf", 2, 2, 6, 4),
        _figure("Wizard", 1, 2, 4, 6),
    ),
    monsters=(
        _figure("Goblin", 2, 1, 1, 1, move=10),
        _figure("Orc", 3, 2, 1, 2, move=8),
        _figure("Skeleton", 2, 2, 1, 0, move=6),
        _figure("Zombie", 2, 3, 1, 0, move=5),
        _figure("Mummy", 3, 4, 2, 0, move=4),
        _figure("Fimir", 3, 3, 2, 3, move=6),
        _figure("Chaos Warrior", 4, 4, 3, 3, move=7),
        _figure("Gargoyle", 4, 5, 3, 4, move=6),
    ),
)
