"""The games that a table can be set up for in one step, and what comes with each."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from device.game.visibility import TableView
from rules.table import AddSheets, ChangeSettings, HeroSheet, Settings, Table
from rules.table.engine.events import BaseEvent
from rules.table.engine.sheets import BaseSheet, same_name


@dataclass(frozen=True, eq=False)
class Preset:
    """`dice_set` is the ready set that reads the dice in its box."""

    title: str
    about: str
    dice_set: str
    settings: Mapping[str, Any]
    heroes: tuple[BaseSheet, ...] = ()
    monsters: tuple[BaseSheet, ...] = ()

    def events(self, table: Table) -> list[BaseEvent]:
        """Its heroes come only to a table that has none."""
        changed = ChangeSettings({**self.settings, "quick_verdicts": True})
        party = [s for s in table.sheets if isinstance(s, HeroSheet) and not s.monster]
        return [changed, AddSheets(self.heroes)] if self.heroes and not party else [changed]


def _hero_dice(combat: str, *stats: str, board_game: bool = True) -> dict[str, Any]:
    pips = "faces" if combat == "cthulhu-wars" or not board_game else "auto"
    own = {"combat": combat, "stats": stats, "board_game": board_game, "pip_dice": pips}
    return {"game": "hero", **own}


def _figure(name: str, attack: int, defence: int, body: int, mind: int, move: int = 0) -> HeroSheet:
    """Heroes throw for their move, so only a monster has one."""
    stats = {"attack": attack, "defence": defence, "mind": mind} | ({"move": move} if move else {})
    return HeroSheet(name, monster=bool(move), stats=stats, body=body)


_HEROES = (
    _figure("Barbarian", 3, 2, 8, 2),
    _figure("Dwarf", 2, 2, 7, 3),
    _figure("Elf", 2, 2, 6, 4),
    _figure("Wizard", 1, 2, 4, 6),
)
_MONSTERS = (
    _figure("Goblin", 2, 1, 1, 1, 10),
    _figure("Orc", 3, 2, 1, 2, 8),
    _figure("Skeleton", 2, 2, 1, 0, 6),
    _figure("Zombie", 2, 3, 1, 0, 5),
    _figure("Mummy", 3, 4, 2, 0, 4),
    _figure("Fimir", 3, 3, 2, 3, 6),
    _figure("Chaos Warrior", 4, 4, 3, 3, 7),
    _figure("Gargoyle", 4, 5, 3, 4, 6),
)

PRESETS = {
    "role-playing": Preset(
        "Hero-dice role-playing",
        "Challenges, combat and magic",
        "auto",
        _hero_dice("heroscape", *Settings().stats, board_game=False),
    ),
    "heroquest": Preset(
        "HeroQuest",
        "With its heroes and monsters",
        "heroquest",
        _hero_dice("heroquest", "mind"),
        _HEROES,
        _MONSTERS,
    ),
    "heroscape": Preset(
        "Heroscape", "Skulls against shields", "heroscape", _hero_dice("heroscape")
    ),
    "funkoverse": Preset(
        "Funkoverse", "Knocked down, knocked out", "funkoverse", _hero_dice("funkoverse")
    ),
    "cthulhu-wars": Preset(
        "Cthulhu Wars", "Kills and pains", "cthulhu-d6", _hero_dice("cthulhu-wars")
    ),
    "stones": Preset("Stones", "Dice that you mark yourself", "stones", {"game": "stones"}),
}


def preset_name(settings: Settings) -> str:
    """The one that these settings are nearest to."""
    if settings.game == "stones":
        return "stones"
    return settings.combat if settings.board_game else "role-playing"


def bestiary(view: TableView) -> list[BaseSheet]:
    """The game's own monsters and then the table's, which replace any of the same name."""
    table = Table(view.settings)
    own = [each for each in view.bestiary if table.in_play(each)]
    boxed = PRESETS[preset_name(view.settings)].monsters if view.master else ()
    return [*(b for b in boxed if not any(same_name(b.name, each.name) for each in own)), *own]
