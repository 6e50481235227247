"""Stones: lettered dice whose sides are abilities."""

from collections.abc import Mapping
from random import Random

from rules.faces import Die
from rules.sentences import Phrase
from rules.software import throw_stones
from rules.stones import ABILITIES
from rules.table.engine.dice import Dice, DiceKind
from rules.table.stones.settings import StonesSettings


def _by_ability(die: Die) -> Die | None:
    return die if die.face in ABILITIES else None


def _thrown(_dice: int, letters: str, rng: Random) -> tuple[Die, ...]:
    return throw_stones(letters, rng)


LETTERED = DiceKind(
    "stones",
    "one of the three abilities",
    fit=_by_ability,
    roll=_thrown,
    sides={face: Die(face) for face in ABILITIES},
)


def _words(settings: StonesSettings, counts: Mapping[str, int]) -> Phrase:
    text = ", ".join(f"{n} {settings.name_of(face)}" for face, n in counts.items())
    return Phrase(text, text)


DICE = Dice[StonesSettings](
    kinds=(LETTERED,),
    faces=lambda settings: {face: settings.name_of(face) for face in ABILITIES},
    words=_words,
    roll=lambda _, pool, rng: throw_stones(pool, rng) if isinstance(pool, str) else None,
)
