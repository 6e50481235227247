"""Which parts of the page a table's game has any use for, and what it calls them."""

from dataclasses import dataclass

from device.game.visibility import TableView
from rules.board_games import BoardGame
from rules.table import HERO, HeroSheet


@dataclass(frozen=True)
class Features:
    """`box` is the board game being played. It has no `magic` unless someone has magic dice."""

    box: BoardGame | None
    magic: bool
    hero_dice: bool = True

    @property
    def quests(self) -> bool:
        return bool(self.box and self.box.quests)

    @property
    def rooms(self) -> bool:
        """Whether monsters lie in wait, and heroes find things and gold."""
        return not self.box or self.quests

    @property
    def gear(self) -> bool:
        """Whether figures take up weapons and armour."""
        return not self.box or bool(self.box.wares)

    @property
    def rests(self) -> bool:
        return not self.box or self.magic

    @property
    def sheet_word(self) -> str:
        return self.box.sheet_word if self.box else BoardGame.sheet_word

    @property
    def attack_word(self) -> str:
        return self.box.attack_word if self.box else BoardGame.attack_word

    @property
    def fighting_stats(self) -> tuple[str, ...]:
        return self.box.fighting_stats if self.box else BoardGame.fighting_stats


def features_of(view: TableView) -> Features:
    if view.settings.game != HERO.name:
        return Features(None, magic=False, hero_dice=False)
    sheets = (each.sheet for each in view.characters if each.in_play)
    casters = any(isinstance(each, HeroSheet) and each.magic_dice for each in sheets)
    return Features(view.settings.box, magic=casters or not view.settings.box)
