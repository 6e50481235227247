"""The chips from which a request is put together. Each carries its part of the request's JSON."""

from dataclasses import dataclass, field
from typing import Any

from device.game.characters import Character
from device.game.visibility import TableView
from rules.table import GameRules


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
    that field of its chip. One that is set `aside` is folded away below the others.
    """

    name: str
    lines: dict[str, list[Chip]] = field(default_factory=dict)
    who: int | None = None
    note: str = ""
    letters: bool = False
    number: str = ""
    aside: bool = False

    @property
    def spoken(self) -> str:
        return self.name or ("Any number" if self.number else "")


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
        """All who are in sight and on their feet."""
        return [each for each in self._playing(game) if not (each.hidden or each.health.fallen)]

    def aside(self, game: GameRules[Any], acting: bool = False) -> list[Character]:
        """The fallen and the hidden, who are seldom the ones wanted."""
        others = (each for each in self._playing(game) if each.hidden or each.health.fallen)
        return [each for each in others if each.sheet or not acting]

    def _playing(self, game: GameRules[Any]) -> list[Character]:
        playing = (each for each in self.view.characters if each.game == game.name)
        return sorted(playing, key=lambda each: (each.id != self.by, each.monster))

    @property
    def actor(self) -> int | None:
        """The player's own sheet or, for the game master, whoever has the turn."""
        fight = self.view.fight
        return self.by or (fight.actor.id if self.view.master and fight and fight.actor else None)

    def actors(self, game: GameRules[Any]) -> list[Character]:
        return [each for each in self.everyone(game) if each.sheet]

    def targets(self, game: GameRules[Any]) -> list[Character]:
        """Monsters first, as they are the usual ones."""
        return sorted(self.everyone(game), key=lambda each: not each.monster)

    def sides(self, game: GameRules[Any], acting: bool) -> list[Character]:
        return self.actors(game) if acting else self.targets(game)


def mark(character: Character) -> str:
    """Why it is set aside, if it is, or else the conditions that bear on its throws."""
    if character.hidden and character.sheet:
        return f"hidden in {character.sheet.room}" if character.sheet.room else "hidden"
    if character.health.fallen:
        return character.health
    acting = ((name, terms.changes) for name, terms in character.terms.items())
    return "; ".join(f"{name}: {changes}" for name, changes in acting if changes)
