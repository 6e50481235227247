"""The choices that a table makes about hero dice."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from rules.board_games import BOARD_GAMES, BoardGame
from rules.faces import SYMBOLS
from rules.limits import Name, OneOf, Within
from rules.magic.backlash import Backlash, reads_pips
from rules.table.engine.sheets import BaseSettings


@dataclass(frozen=True)
class HeroSettings(BaseSettings):
    """`stats` are those to offer first; any other stays playable.

    `pip_dice` that the camera sees count by their faces, or show their total: always, or with
    "auto" once dice with symbols have been thrown. A table that plays the `board_game` of its
    combat rules has that game's words for the faces.
    """

    stats: Annotated[tuple[Name, ...], Within(0, 20)] = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
    combat: Annotated[str, OneOf(BOARD_GAMES)] = "heroscape"
    one_trapped_unit: bool = False
    backlash: Backlash = "matches"
    pip_dice: Literal["faces", "totals", "auto"] = field(default="faces", kw_only=True)
    board_game: bool = field(default=False, kw_only=True)

    @property
    def rules(self) -> BoardGame:
        return BOARD_GAMES[self.combat]

    @property
    def magic_pips(self) -> bool:
        return reads_pips(self.backlash)

    @property
    def box(self) -> BoardGame | None:
        """The board game, at a table that plays it and not just its combat."""
        return self.rules if self.board_game else None

    @property
    def attack_verb(self) -> str:
        return self.box.attack_word.lower() if self.box else "attack"

    @property
    def face_words(self) -> dict[str, str]:
        own = [face.word for face in self.box.faces] if self.box else list(SYMBOLS)
        return dict(zip(SYMBOLS, own, strict=True))
