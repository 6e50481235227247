"""The rules that a table has chosen."""

from dataclasses import dataclass
from typing import Annotated, Literal

from rules.combat import Combat
from rules.faces import PIP_FACES, SYMBOLS
from rules.limits import MOST_POINTS, Name, RuleError, Within
from rules.magic.backlash import Backlash
from rules.stones import ABILITIES, Ability, Skills


@dataclass(frozen=True)
class Settings:
    """`game` and `stats` say what to offer first; both games and any stat stay playable."""

    game: Literal["hero", "stones"] = "hero"
    stats: Annotated[tuple[Name, ...], Within(0, 20)] = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
    combat: Combat = "heroscape"
    one_trapped_unit: bool = False
    backlash: Backlash = "matches"
    abilities: Annotated[tuple[Name, ...], Within(3, 3)] = ("Strength", "Agility", "Intelligence")
    strength: Ability = "X"
    agility: Ability = "Y"
    skills: Skills = "add"
    initiative: Literal["rank", "throw"] = "rank"
    death: Literal["check", "total"] = "check"
    death_at: Annotated[int, Within(-MOST_POINTS, -1)] = -10

    def __post_init__(self) -> None:
        for letter, name in zip(ABILITIES, self.abilities, strict=False):
            if self.ability(name) != letter or name.casefold() in SYMBOLS | PIP_FACES:
                raise RuleError(f"An ability cannot be called {name!r}: that name is taken.")

    def ability(self, name: str) -> Ability | None:
        """The ability meant by a letter or by the table's name for it."""
        for names in (ABILITIES, self.abilities):
            for letter, known in zip(ABILITIES, names, strict=False):
                if known.casefold() == name.casefold():
                    return letter
        return None

    def ability_named(self, name: str) -> Ability:
        if ability := self.ability(name):
            return ability
        known = ", ".join((*ABILITIES, *self.abilities))
        raise RuleError(f"There is no ability {name!r}; expected one of {known}.")

    def name_of(self, ability: str) -> str:
        names: dict[str, str] = dict(zip(ABILITIES, self.abilities, strict=True))
        return names.get(ability, ability)
