"""A verdict's lines, ranked by how much they matter."""

from dataclasses import dataclass

from device.game.entries import Verdict
from device.web.filters import tone

_LONG, _VERY_LONG = 40, 160
_MOST_WORKING = 3


@dataclass(frozen=True)
class Told:
    """`largest` are falls, dooms and mishaps if there are any, and then the verdict is the `cause`.

    Long `working` is `folded`, or it would push what it led to off the screen.
    """

    largest: tuple[str, ...]
    size: str
    cause: str
    notes: tuple[str, ...]
    working: tuple[str, ...]
    folded: bool
    grave: bool
    colour: str


def told_of(verdict: Verdict) -> Told:
    sentences = verdict.sentences or (verdict.verdict,)
    grave = (*verdict.backlash, *verdict.headline)
    largest = grave or sentences
    length = len(" ".join(largest))
    # Nobody is harmed by a miss, so it is never the colour of blood.
    usual = "shield" if verdict.result == "miss" else tone(verdict.result)
    return Told(
        largest=largest,
        size="long very-long" if length > _VERY_LONG else "long" if length > _LONG else "",
        cause=" ".join(each for each in sentences if each not in largest),
        notes=tuple(each for each in verdict.notes if each not in largest),
        working=verdict.working,
        folded=len(verdict.working) > _MOST_WORKING,
        grave=bool(grave),
        colour=verdict.tone or usual,
    )
