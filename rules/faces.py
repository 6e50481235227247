"""Dice as they lie, and what their faces score."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import comb
from typing import Annotated, Literal, NamedTuple

from rules.limits import Label, Within, check_pool
from rules.odds import Tally, add_up
from rules.sentences import Phrase, counted, plural

SYMBOLS = {"skull": "☠️", "shield": "🔰", "special": "❗"}
PIP_FACES = {
    "1": "special",
    "2": "shield",
    "3": "shield",
    "4": "skull",
    "5": "skull",
    "6": "skull",
}
DRAWN_FACES = {"burst": "skull", "black-shield": "special", "bang": "special", "blank": "special"}
UNKNOWN = "unknown"

SideNumber = Annotated[int, Within(0, 1)]


@dataclass(frozen=True)
class Die:
    """`mark` is what is printed on the top side, if known, and `face` what it counts as.

    `side` is 0 or 1 in a throw that two sides share. `again` is set on a die that no longer counts
    and is owed a new throw. Of a die whose face is `UNKNOWN`, only what it `is_not` is known.
    One with numerals has a `shape`, such as "d20", and its `mark` is its number.
    """

    face: Label = ""
    mark: Label = ""
    status: Literal["sure", "doubtful", "not-a-die", "cocked", "replaced"] = "sure"
    side: SideNumber | None = None
    side_sure: bool = True
    again: bool = False
    is_not: Annotated[tuple[Label, ...], Within(0, 6)] = ()
    shape: Label = ""

    @property
    def has_pips(self) -> bool:
        """A d6 with numerals counts exactly as one with pips."""
        return self.mark in PIP_FACES and self.shape in ("", "d6")

    @property
    def counts(self) -> bool:
        return self.status in ("sure", "doubtful")

    @property
    def in_doubt(self) -> bool:
        return self.status == "doubtful" or (self.counts and not self.side_sure)


def face_count(dice: int, face: str, word: str = "") -> Phrase:
    """It is said with the table's `word` for the face."""
    return Phrase(f"{dice} {SYMBOLS[face]}", counted(dice, word or face, plural(word or face)))


class Counts(NamedTuple):
    skull: int = 0
    shield: int = 0
    special: int = 0

    @classmethod
    def of(cls, dice: Iterable[Die]) -> "Counts":
        faces = [die.face for die in dice]
        return cls(*(faces.count(face) for face in SYMBOLS))

    @property
    def words(self) -> Phrase:
        return Phrase.joined(" ", map(face_count, self, SYMBOLS))


SIDES = Counts(skull=3, shield=2, special=1)


class Scoring(NamedTuple):
    """What each face is worth to one side."""

    skull: int = 0
    shield: int = 0
    special: int = 0

    def score(self, counts: Counts) -> int:
        return sum(worth * n for worth, n in zip(self, counts, strict=True))

    @property
    def faces(self) -> tuple[str, ...]:
        """Those that are worth anything."""
        return tuple(face for face, worth in zip(SYMBOLS, self, strict=True) if worth)

    def tally(self, dice: int) -> Tally:
        """In how many ways `dice` dice reach each score."""
        die = tuple(self.score(Counts.of([Die(face)])) for face in PIP_FACES.values())
        return add_up((die,) * check_pool(dice))

    def working(self, counts: Counts) -> Phrase:
        """Such as "3 ☠️" or "(1 ☠️ + 2 ❗×3)"."""
        terms = [
            (n, Phrase(*(f"{w}×{worth}" if worth > 1 else w for w in face_count(n, face))))
            for worth, n, face in zip(self, counts, SYMBOLS, strict=True)
            if worth
        ]
        shown = [words for n, words in terms if n] or [terms[0][1]]
        if len(shown) == 1:
            return shown[0]
        return Phrase(*(f"({words})" for words in Phrase.joined(" + ", shown)))


def every_count(dice: int) -> dict[Counts, int]:
    """Each way that `dice` dice can lie, with the number of throws that give it."""
    check_pool(dice)
    return {
        Counts(skulls, shields, dice - skulls - shields): comb(dice, skulls)
        * comb(dice - skulls, shields)
        * SIDES.skull**skulls
        * SIDES.shield**shields
        for skulls in range(dice + 1)
        for shields in range(dice - skulls + 1)
    }
