"""What the engine needs of any game's requests."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self

from rules.codec import Tagged
from rules.limits import Label, RuleError
from rules.table.engine.sheets import BaseSheet


@dataclass(frozen=True)
class BaseSide:
    """Someone who throws: the sheet `who`, or just a `name`."""

    who: int | None = None
    name: Label = ""

    @property
    def uses(self) -> str:
        """The name of the stat or skill that it takes from its sheet, if any."""
        return ""


@dataclass(frozen=True)
class BaseRequest(Tagged):
    """Class names are the stored format."""

    repeatable: ClassVar[bool] = True
    # Whether the actor attacks with its own dice.
    attacks: ClassVar[bool] = False

    @property
    def takes_turn(self) -> bool:
        """The fallen and the helpless cannot make such a request."""
        return self.attacks

    @property
    def roles(self) -> dict[str, BaseSide]:
        """Its fields that hold a side. The one that acts comes first."""
        parts = {each.name: getattr(self, each.name) for each in fields(self)}
        return {role: part for role, part in parts.items() if isinstance(part, BaseSide)}

    @property
    def sides(self) -> tuple[BaseSide, ...]:
        return tuple(self.roles.values())

    @property
    def sheets(self) -> tuple[int, ...]:
        """The ids of the sheets that it names."""
        return tuple(dict.fromkeys(side.who for side in self.sides if side.who is not None))

    @property
    def actor(self) -> int | None:
        """The sheet that acts, and so may spend something of its own."""
        return self.sides[0].who

    @property
    def target(self) -> int | None:
        """The sheet that it attacks, if it is a plain attack such as a turn has ready."""
        return None

    @property
    def acting(self) -> tuple[int | None, ...]:
        """The actor, and any sheets that act beside it."""
        return (self.actor,)

    def parties(self, terms: Any) -> Iterable[Sequence[int | None]]:
        """It comes to nothing once all of any one of these have fallen."""
        return ([side.who] for side in self.sides)

    def tells_a_secret_of(self, sheet: BaseSheet) -> bool:
        return bool(sheet.hidden) and sheet.id in self.sheets

    def check(self, table: Any) -> None:
        """Raises `RuleError` if it may not be asked now. A stored request is not checked again."""
        first, *others = (side.who for side in self.roles.values()) if self.roles else (None,)
        if first is not None and first in others:
            name = table.sheet(first).name
            raise RuleError(f"{name} cannot take both sides. Pick someone else.")

    def filled_in(self, table: Any) -> Self:
        """With whatever it copies from the table when it is asked."""
        return self

    def own_terms(self, table: Any) -> dict[str, Any]:
        """What its script needs from the table besides the sheets and settings."""
        return {}
