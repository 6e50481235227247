"""Finds tonight's run of throws that showed marks which the set in use does not know."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from calibration.dice.sets import TaughtSet
from device.game import GameState
from device.game.entries import ShownDie
from device.game.shots import Spot
from device.rig.kept_dice import SHOWS_ITS_MARK
from vision import Doubt

_RECORDS_SEARCHED = 120
_MOST_DICE = 90
# So many throws with no unknown mark end the run: those dice have been put away.
_LONGEST_GAP = 4
_LEAST_THROWS = 3
_LEAST_UNKNOWN = 4
# One side in six is the least that can be unknown. Much less than that is a stray or a glint.
_LEAST_SHARE = 0.1


@dataclass(frozen=True)
class Thrown:
    """A throw's dice that lay flat and in full view, but for numbered ones, each with its place.

    `unknown` is how many of them showed a mark that the set does not know.
    """

    picture: str
    dice: tuple[tuple[ShownDie, Spot], ...]
    unknown: int


def unknown_run(now: GameState, dice: TaughtSet, after: int) -> list[Thrown]:
    """Those since the event `after`, oldest first; none unless the marks keep coming up."""
    run: list[Thrown] = []
    gap: list[Thrown] = []
    for thrown in _read_with(now, dice, after):
        gap.append(thrown)
        if thrown.unknown:
            run, gap = run + gap, []
        if len(gap) >= _LONGEST_GAP or sum(len(each.dice) for each in run) >= _MOST_DICE:
            break
    keeps_coming = sum(bool(each.unknown) for each in run) >= _LEAST_THROWS
    enough = sum(each.unknown for each in run) >= _LEAST_UNKNOWN
    return run[::-1] if keeps_coming and enough and unknown_share(run) >= _LEAST_SHARE else []


def unknown_share(run: list[Thrown]) -> float:
    return sum(each.unknown for each in run) / sum(len(each.dice) for each in run)


def _read_with(now: GameState, dice: TaughtSet, after: int) -> Iterator[Thrown]:
    """Newest first, back to when another set was in use."""
    for entry in now.view(master=True).entries(_RECORDS_SEARCHED):
        shot = now.stamps[entry.id].seen
        if not shot or not shot.picture or shot.demo or entry.id <= after:
            continue
        if (shot.dice_set, shot.edition) != (dice.name, dice.edition):
            return
        counted = (die for die in entry.dice if die.counts and not die.shape)
        clear = ((d, d.spot) for d in counted if d.spot and d.spot.doubt_code in SHOWS_ITS_MARK)
        flat = tuple(islice(clear, _MOST_DICE))
        yield Thrown(shot.picture, flat, sum(_is_unknown(*each, dice) for each in flat))


def _is_unknown(die: ShownDie, spot: Spot, dice: TaughtSet) -> bool:
    """Another artist's skull is half recognised by a built-in set, and so is merely unclear."""
    other_art = bool(dice.built_in_marks) and not die.mark.isdigit()
    return spot.doubt_code is Doubt.UNKNOWN_MARK or (other_art and spot.doubt_code is Doubt.UNCLEAR)
