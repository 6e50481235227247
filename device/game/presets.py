"""The games that a table can be set up for in one step, and what comes with each."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from device.game.visibility import TableView
from rules.board_games import BOARD_GAMES, BoardGame
from rules.board_games.board_game import Figure
from rules.codec import patched
from rules.faces import SYMBOLS
from rules.table import (
    AddSheets,
    BaseEvent,
    BaseSheet,
    ChangeSettings,
    HeroSheet,
    Settings,
    Table,
    same_name,
)

# The `dice_set` to give a game that is taken up with the dice now in the tray.
DiceFor = Callable[[Settings], str]


@dataclass(frozen=True, eq=False)
class Preset:
    """`dice_set` is the ready set that reads the dice in its box, and `icons` draw their faces."""

    title: str
    about: str
    dice_set: str
    settings: Mapping[str, Any]
    icons: tuple[str, ...] = tuple(SYMBOLS)
    heroes: tuple[BaseSheet, ...] = ()
    monsters: tuple[BaseSheet, ...] = ()

    def events(self, table: Table, dice_for: DiceFor) -> list[BaseEvent]:
        """A table that takes up the game gets those of its heroes that it lacks."""
        dice_set = dice_for(patched(table.settings, self.settings))
        always = {"dice_set": dice_set, "quick_verdicts": True, "set_up": True}
        changed = ChangeSettings({**self.settings, **always})
        party = [s.name for s in table.sheets if isinstance(s, HeroSheet) and not s.monster]
        lacking = tuple(s for s in self.heroes if not any(same_name(s.name, n) for n in party))
        settled = party and preset_of(table.settings) is self
        return [changed, AddSheets(lacking)] if lacking and not settled else [changed]


_ROLE_PLAYING = Preset(
    "Hero-dice role-playing",
    "Challenges, combat and magic",
    "auto",
    {n: getattr(Settings(), n) for n in ("game", "combat", "stats", "board_game", "pip_dice")},
)
_STONES = Preset("Stones", "Dice that you mark yourself", "stones", {"game": "stones"})


def presets() -> dict[str, Preset]:
    boxes = {name: _boxed(game) for name, game in BOARD_GAMES.items()}
    return {"role-playing": _ROLE_PLAYING, **boxes, "stones": _STONES}


def preset_of(settings: Settings) -> Preset:
    """The one that these settings are nearest to."""
    if settings.game == "stones":
        return _STONES
    return _boxed(settings.box) if settings.box else _ROLE_PLAYING


def dice_set_of(settings: Settings) -> str:
    return settings.dice_set or preset_of(settings).dice_set


def bestiary(view: TableView) -> list[BaseSheet]:
    """The game's own monsters and then the table's, which replace any of the same name."""
    table = Table(view.settings)
    own = [each for each in view.bestiary if table.in_play(each)]
    boxed = preset_of(view.settings).monsters if view.master else ()
    return [*(b for b in boxed if not any(same_name(b.name, each.name) for each in own)), *own]


@cache
def _boxed(game: BoardGame) -> Preset:
    def sheet(figure: Figure, monster: bool) -> BaseSheet:
        weapons = {each.name: each.attack for each in game.wares if each.name == figure.weapon}
        spells = tuple(each for group in figure.spell_groups for each in game.spell_groups[group])
        bare = HeroSheet(figure.name, 0, monster, stats=figure.stats, body=figure.body)
        return replace(bare, weapons=weapons, wields=figure.weapon, things=spells)

    usual = {"game": "hero", "board_game": True, "stats": (), "pip_dice": "auto"}
    return Preset(
        game.title,
        game.about,
        game.dice_set,
        {**usual, "combat": game.name, **game.settings},
        tuple(face.icon for face in game.faces),
        tuple(sheet(each, monster=False) for each in game.heroes),
        tuple(sheet(each, monster=True) for each in game.monsters),
    )
