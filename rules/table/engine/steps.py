"""One thing that a request asks for."""

from dataclasses import dataclass

from rules.faces import UNKNOWN, Die
from rules.table.engine.dice import DiceKind


@dataclass(frozen=True)
class Step:
    """Who throws how many dice and why or, if it has `options`, who decides what.

    Where `why` tells something of the sheet `who`, `public_why` says it without. If only some
    `faces` matter they are named, the usual one first, and the other dice need not be known. A
    `total` is read as a number, and not as faces.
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

    def fit(self, die: Die) -> Die | None:
        if die.face == UNKNOWN:
            return die if self.faces and set(self.faces) <= set(die.is_not) else None
        return self.kind.fit(die)
