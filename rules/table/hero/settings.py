"""The choices that a table makes about hero dice."""

from dataclasses import dataclass
from typing import Annotated

from rules.combat import Combat
from rules.limits import Name, Within
from rules.magic.backlash import Backlash
from rules.table.engine.sheets import BaseSettings


@dataclass(frozen=True)
class HeroSettings(BaseSettings):
    """`stats` are those to offer first; any other stays playable."""

    stats: Annotated[tuple[Name, ...], Within(0, 20)] = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
    combat: Combat = "heroscape"
    one_trapped_unit: bool = False
    backlash: Backlash = "matches"
