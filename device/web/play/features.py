"""Which parts of the page a table's game has any use for."""

from dataclasses import dataclass

from device.game.visibility import TableView
from rules.board_games import BoardGame
from rules.table import HERO, HeroSheet


@dataclass(frozen=True)
class Features:
    """`box` is the board game being played. It has no `magic` unless someone has magic dice."""

    box: BoardGame | None
    magic: bool

    @property
    def quests(self) -> bool:
        return bool(self.box and self.box.quests)

    @property
    def rooms(self) -> bool:
        """Whether monsters lie in wait, and heroes find things and gold."""
        return not self.box or self.quests

    @property
    def rests(self) -> bool:
        return not self.box or self.magic


def features_of(view: TableView) -> Features:
    if view.settings.game != HERO.name:
        return Features(None, magic=False)
    sheets = (each.sheet for each in view.characters if each.present)
    casters = any(isinstance(each, HeroSheet) and each.magic_dice for each in sheets)
    return Features(view.settings.box, magic=casters or not view.settings.box)
