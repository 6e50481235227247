"""The choices that a table makes about stones."""

from dataclasses import dataclass
from typing import Annotated, Literal

from rules.faces import PIP_FACES, SYMBOLS
from rules.limits import MOST_POINTS, Name, RuleError, Within
from rules.stones import ABILITIES, Ability, Skills
from rules.table.engine.sheets import BaseSettings


@dataclass(frozen=True)
class StonesSettings(BaseSettings):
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
