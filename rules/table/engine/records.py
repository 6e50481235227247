"""The history of an evening: its throws and its results."""

from collections import Counter
from dataclasses import dataclass

from rules.codec import Tagged
from rules.faces import SYMBOLS, Counts, Die
from rules.outcome import Outcome
from rules.stones import ABILITIES
from rules.table.engine.events import Source
from rules.table.requests import Request
from rules.table.settings import Settings


@dataclass(frozen=True)
class ThrowRecord(Tagged):
    """A throw with its corrections made. `request` is None for a plain one."""

    id: int
    dice: tuple[Die, ...]
    source: Source
    words: str
    who: int | None = None
    name: str = ""
    request: int | None = None
    why: str = ""
    secret: bool = False

    @property
    def counts(self) -> dict[str, int]:
        """Dice per face. Skull, shield and special are always present."""
        return dict.fromkeys(SYMBOLS, 0) | Counter(die.face for die in self.dice if die.counts)

    @property
    def sure(self) -> bool:
        return all(die.status != "doubtful" for die in self.dice)


@dataclass(frozen=True)
class Result(Tagged):
    """A settled request. `id` is the event that settled it."""

    id: int
    request_id: int
    request: Request
    title: str
    outcome: Outcome
    throws: tuple[int, ...] = ()
    secret: bool = False


Record = ThrowRecord | Result


def dice_words(dice: tuple[Die, ...], settings: Settings) -> str:
    """Such as "2 ☠️ 1 🔰 0 ❗" or "3 Strength, 1 Agility"."""
    lying = [die for die in dice if die.counts]
    others = Counter(die.face for die in lying if die.face not in SYMBOLS)
    faces = sorted(others, key=lambda face: (face not in ABILITIES, face))
    parts = [Counts.of(lying).words] if others.total() < len(lying) or not others else []
    return ", ".join(parts + [f"{others[face]} {settings.name_of(face)}" for face in faces])
