"""HeroQuest. Its numbers are from fans' lists, and editions differ, so a table may edit them."""

from dataclasses import replace
from typing import Any

from rules.board_games.board_game import BoardGame, Face, Figure, Harm, Ware
from rules.effects import Change
from rules.faces import Scoring
from rules.things import Thing


def _figure(name: str, attack: int, defence: int, body: int, mind: int, **more: int) -> Figure:
    return Figure(name, body, {"attack": attack, "defence": defence, "mind": mind, **more})


def _spell(name: str, text: str = "", attack: int = 0, **effect: Any) -> Thing:
    does = Change(**effect) if effect else None
    return Thing(name, 1, text, does, attack, comes_back="quest", most=1, action=True)


def _potion(name: str, **effect: Any) -> Ware:
    return Ware(name, 0, thing=Thing(name, effect=Change(**effect)))


_SPELLS = {
    "Fire": (
        _spell("Ball of Flame", "2 damage, less 1 for each 5 or 6 on two dice.", harm="2 - 2d6>=5"),
        _spell("Fire of Wrath", "1 damage, unless one die shows 5 or 6.", harm="1 - 1d6>=5"),
        _spell("Courage", condition="courageous", bonus="+2", stats=("attack",), until="attack"),
    ),
    "Earth": (
        _spell("Heal Body", heal="4"),
        _spell(
            "Rock Skin", condition="stone-skinned", bonus="+1", stats=("defence",), until="wound"
        ),
        _spell("Pass Through Rock", "On their next move, one hero may walk through walls."),
    ),
    "Water": (
        _spell("Water of Healing", heal="4"),
        _spell("Sleep", condition="asleep", helpless=True, escape="mind"),
        _spell("Veil of Mist", "On their next move, one hero may slip past monsters unseen."),
    ),
    "Air": (
        _spell("Genie", "It attacks with 5 dice, or else opens any one door.", attack=5),
        _spell("Tempest", condition="in a storm", rounds="1", skips_turns=True),
        _spell(
            "Swift Wind", "Twice as many dice for the next move.", condition="swift", rounds="1"
        ),
    ),
}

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
    settings={"stats": ("mind",)},
    # Heroes throw for their move, so only a monster has one.
    heroes=(
        _figure("Barbarian", 3, 2, 8, 2)._replace(weapon="Broadsword"),
        _figure("Dwarf", 2, 2, 7, 3)._replace(weapon="Shortsword"),
        _figure("Elf", 2, 2, 6, 4)._replace(weapon="Shortsword", spell_groups=("Earth",)),
        _figure("Wizard", 1, 2, 4, 6)._replace(
            weapon="Dagger", spell_groups=("Fire", "Water", "Air")
        ),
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
        # What today's box calls the Fimir and the Chaos Warrior.
        _figure("Abomination", 3, 3, 2, 3, move=6),
        _figure("Dread Warrior", 4, 4, 3, 3, move=7),
    ),
    spell_groups={
        group: tuple(replace(each, group=group) for each in spells)
        for group, spells in _SPELLS.items()
    },
    wares=(
        _potion("Potion of Healing", heal="1d6"),
        _potion(
            "Potion of Strength",
            condition="strong",
            bonus="+2",
            stats=("attack",),
            until="attack",
        ),
        Ware("Dagger", 25, attack=1),
        Ware("Staff", 100, attack=1),
        Ware("Shortsword", 150, attack=2),
        Ware("Broadsword", 250, attack=3),
        Ware("Longsword", 350, attack=3),
        Ware("Crossbow", 350, attack=3),
        Ware("Battle axe", 450, attack=4),
        Ware("Helmet", 125, defence=1),
        Ware("Shield", 150, defence=1),
        Ware("Chain mail", 500, defence=1),
        Ware("Plate mail", 850, defence=2),
    ),
    hazards={
        "Pit": Change(
            harm="1", condition="in a pit", bonus="-1", stats=("attack", "defence"), least_dice=1
        )
    },
    trap_dice={"Spear trap": 1, "Falling block": 3},
    quests=True,
)
