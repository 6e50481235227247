"""One thing that a request asks for."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from rules.faces import UNKNOWN, Die
from rules.numbered import shape_of, shape_words
from rules.table.engine.dice import DiceKind


@dataclass(frozen=True)
class Step:
    """Who throws how many dice and why or, if it has `options`, who decides what.

    Where `why` tells something of the sheet `who`, `public_why` says it without. If only some
    `faces` matter they are named, the usual one first, and the other dice need not be known. A
    `total` is read as a number, and not as faces. A step may name the `shapes` of its dice.
    """

    key: str
    who: int | None
    name: str
    dice: int
    why: str
    kind: DiceKind
    letters: str = ""
    options: tuple[str, ...] = ()
    showing: tuple[Die, ...] = ()
    public_why: str = ""
    faces: tuple[str, ...] = ()
    monster: bool = False
    total: bool = False
    shapes: tuple[str, ...] = ()

    @property
    def needed(self) -> str:
        """What its dice must do."""
        return f"be {shape_words(self.shapes)}" if self.shapes else f"each show {self.kind.needed}"

    def shapes_beyond(self, dice: Iterable[Die]) -> tuple[str, ...]:
        """Those of its shapes that are not among `dice`."""
        return tuple((Counter(self.shapes) - Counter(map(shape_of, dice))).elements())

    def fit(self, die: Die) -> Die | None:
        if self.shapes and shape_of(die) not in self.shapes:
            return None
        if die.face == UNKNOWN:
            return die if self.faces and set(self.faces) <= set(die.is_not) else None
        return self.kind.fit(die)
