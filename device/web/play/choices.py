"""The chips from which a request is put together. Each carries its part of the request's JSON."""

from dataclasses import dataclass, field
from typing import Any

from device.game.visibility import Character, TableView
from rules.table.engine.games import GameRules


@dataclass(frozen=True)
class Chip:
    label: str
    value: dict[str, Any] | None
    detail: str = ""
    who: int | None = None
    chosen: bool = False


@dataclass(frozen=True)
class ChipRow:
    """`lines` are chips under their labels.

    A row with `letters` also asks which stones dice. One with `number` has a box, which fills in
    that field of its chip.
    """

    name: str
    lines: dict[str, list[Chip]] = field(default_factory=dict)
    who: int | None = None
    note: str = ""
    letters: bool = False
    number: str = ""


@dataclass(frozen=True)
class Chooser:
    """Whoever is choosing: the player of the sheet `by`, or the game master.

    `landed` is the number of dice in the throw that the request is for, if it is already made.
    `picked` is the sheet that they have switched the form to, if it has such a switch.
    """

    view: TableView
    by: int | None = None
    landed: int = 0
    picked: int | None = None

    def everyone(self, game: GameRules[Any]) -> list[Character]:
        playing = (each for each in self.view.characters if each.game == game.name)
        return sorted(playing, key=lambda each: (each.id != self.by, each.monster))

    def actors(self, game: GameRules[Any]) -> list[Character]:
        return [each for each in self.everyone(game) if each.sheet]

    def targets(self, game: GameRules[Any]) -> list[Character]:
        """Monsters first, as they are the usual ones."""
        return sorted(self.everyone(game), key=lambda each: not each.monster)

    def sides(self, game: GameRules[Any], acting: bool) -> list[Character]:
        return self.actors(game) if acting else self.targets(game)
