"""The chips from which a request is put together. Each carries its part of the request's JSON."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

from rules.stones import ABILITIES
from rules.table import HeroSheet, Sheet, StonesSheet, Table
from rules.table.sheets import same_name

COMBAT_STATS = ("attack", "defence")
# Chips for a bare number of dice. Modifiers reach any larger pool.
_MOST_BESIDE_SHEETS, _MOST_ALONE = 6, 12

S = TypeVar("S", HeroSheet, StonesSheet)


@dataclass(frozen=True)
class Chip:
    label: str
    value: dict[str, Any] | None
    detail: str = ""
    who: int | None = None
    chosen: bool = False


@dataclass(frozen=True)
class ChipRow:
    """`lines` are chips under their labels. A row with `letters` also asks which stones dice."""

    name: str
    lines: dict[str, list[Chip]] = field(default_factory=dict)
    who: int | None = None
    note: str = ""
    letters: bool = False


@dataclass(frozen=True)
class Chooser:
    """The table as seen by whoever is choosing: the player of sheet `by`, or the game master.

    `landed` is the number of dice in the throw that the request is for, if it is already made.
    """

    table: Table
    master: bool
    by: int | None = None
    landed: int = 0

    @property
    def heroes(self) -> list[HeroSheet]:
        return self._own_first([s for s in self.table.sheets if isinstance(s, HeroSheet)])

    @property
    def stones(self) -> list[StonesSheet]:
        return self._own_first([s for s in self.table.sheets if isinstance(s, StonesSheet)])

    def knows(self, sheet: Sheet) -> bool:
        return self.master or not sheet.monster

    def stat_rows(self, acting: bool) -> list[ChipRow]:
        rows = [
            ChipRow(sheet.name, {"": chips}, sheet.id)
            for sheet in self._cast(self.heroes, acting)
            if (chips := [self._stat_chip(sheet, stat) for stat in self._stats(sheet)])
        ]
        return [*rows, self.dice_row(acting)]

    def fighter_rows(self, stat: str, acting: bool) -> list[ChipRow]:
        chips = [
            Chip(
                sheet.name,
                {"who": sheet.id},
                self._dice(sheet, stat),
                sheet.id,
                chosen=acting and sheet.id == self.by,
            )
            for sheet in self._cast(self.heroes, acting)
        ]
        return [*([ChipRow("", {"": chips})] if chips else []), self.dice_row(acting)]

    def dice_row(self, acting: bool) -> ChipRow:
        own = acting and any(sheet.id == self.by for sheet in self.heroes)
        most = _MOST_BESIDE_SHEETS if self.heroes else _MOST_ALONE
        counts = sorted({*range(1, most + 1), self.landed if acting else 1} - {0})
        chips = [Chip(str(n), {"who": self.by if own else None, "dice": n}) for n in counts]
        return ChipRow("Or a number of dice" if self.heroes else "Number of dice", {"": chips})

    def ability_rows(self, acting: bool) -> list[ChipRow]:
        rows = [
            ChipRow(sheet.name, self._skill_lines(sheet), sheet.id)
            for sheet in self._cast(self.stones, acting)
        ]
        names = self.table.settings.name_of
        chips = [Chip(names(ability), {"ability": ability}) for ability in ABILITIES]
        return [*rows, ChipRow("No sheet", {"": chips}, letters=True)]

    def kinds(self) -> list[str]:
        """The kinds of challenge that someone is trained in."""
        return sorted({kind for s in self.heroes if self.knows(s) for kind in s.training})

    def _own_first(self, sheets: list[S]) -> list[S]:
        return sorted(sheets, key=lambda sheet: (sheet.id != self.by, sheet.monster))

    def _cast(self, sheets: list[S], acting: bool) -> list[S]:
        """Players act for heroes, and mostly against monsters."""
        if acting:
            return [sheet for sheet in sheets if self.knows(sheet)]
        return sorted(sheets, key=lambda sheet: not sheet.monster)

    def _stats(self, sheet: HeroSheet) -> list[str]:
        own = [name for name in sheet.stats if not any(same_name(name, c) for c in COMBAT_STATS)]
        usual = [name for name in self.table.settings.stats if sheet.dice_for(name) is not None]
        return usual + [name for name in own if not any(same_name(name, u) for u in usual)]

    def _stat_chip(self, sheet: HeroSheet, stat: str) -> Chip:
        return Chip(stat, {"who": sheet.id, "stat": stat}, self._dice(sheet, stat), sheet.id)

    def _dice(self, sheet: HeroSheet, stat: str) -> str:
        dice = sheet.dice_for(stat)
        return str(dice) if dice is not None and self.knows(sheet) else ""

    def _skill_lines(self, sheet: StonesSheet) -> dict[str, list[Chip]]:
        known = self.knows(sheet)
        return {
            f"with {skill} {rank if known else ''}".strip() if skill else "": [
                Chip(
                    self.table.settings.name_of(ability),
                    {"who": sheet.id, "ability": ability, "skill": skill},
                    str(sheet.rank(ability)) if known and not skill else "",
                    sheet.id,
                )
                for ability in ABILITIES
            ]
            for skill, rank in {"": 0, **sheet.skills}.items()
        }
