"""Which side each die of a picture belongs to, by its colour or by where it lies."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import vision
from rules import Die
from rules.table import LINE_SCALE, Sides
from vision.colours import colour_distance, colour_groups, typical_colour, which_colour

# In widths of a top. Nearer than this, a die's body touches the line.
_ON_THE_LINE = 0.7
# A phone frames the tray a little differently each time. As a share of the picture's long side.
_HAND_HELD = 0.04


class SideGuess(NamedTuple):
    side: int
    sure: bool


def guess_sides(
    dice: Sequence[vision.Die], sides: Sides, size: tuple[int, int], hand_held: bool
) -> list[SideGuess]:
    """`size` is the width and height of the picture."""
    if sides.colours:
        first, second = sides.colours
        return [_by_colour(die.colour, (first, second)) for die in dice]
    x1, y1, x2, y2 = (at * size[n % 2] / LINE_SCALE for n, at in enumerate(sides.line))
    start, along = complex(x1, y1), complex(x2 - x1, y2 - y1)
    slack = _HAND_HELD * max(size) if hand_held else 0
    offsets = [((complex(die.x, die.y) - start) / along).imag * abs(along) for die in dice]
    return [
        SideGuess(int(offset < 0), abs(offset) > _ON_THE_LINE * die.size + slack)
        for die, offset in zip(dice, offsets, strict=True)
    ]


def with_sides(
    dice: Sequence[Die], guesses: Sequence[SideGuess], wanted: Sequence[int] = (0, 0)
) -> tuple[Die, ...]:
    """Until someone says, an unclear die counts for a side that still has `wanted` dice to come."""
    room = [n - guesses.count(SideGuess(side, True)) for side, n in enumerate(wanted)]
    placed = []
    for die, (side, sure) in zip(dice, guesses, strict=True):
        if not sure:
            side = 1 - side if room[side] <= 0 < room[1 - side] else side
            room[side] -= 1
        placed.append(replace(die, side=side, side_sure=sure))
    return tuple(placed)


def two_colours(colours: Sequence[str]) -> list[tuple[str, int]]:
    """The colours of a throw, each with its number of dice, or nothing unless there are two."""
    groups = colour_groups(colours, 3) if colours else []
    found = [[c for c, g in zip(colours, groups, strict=True) if g == n] for n in set(groups)]
    # One stray die, or one in deep shade, is no third side.
    found = sorted(found, key=len, reverse=True)
    if len(found) < 2 or (found[2:] and len(found[2]) >= min(2, len(found[1]))):
        return []
    return [(typical_colour(each), len(each)) for each in found[:2]]


def halves(tray: vision.Tray | None) -> dict[str, tuple[int, ...]]:
    """For each half of the tray, the line that gives it to the first side."""
    x = y = LINE_SCALE // 2
    if tray and tray.outline:
        x, y = (
            min(max(round((min(ats) + max(ats)) / 2 / length * LINE_SCALE), 0), LINE_SCALE)
            for ats, length in zip(
                zip(*tray.outline, strict=True), (tray.width, tray.height), strict=True
            )
        )
    return {
        "Left": (x, 0, x, LINE_SCALE),
        "Right": (x, LINE_SCALE, x, 0),
        "Top": (LINE_SCALE, y, 0, y),
        "Bottom": (0, y, LINE_SCALE, y),
    }


def _by_colour(colour: str | None, colours: tuple[str, str]) -> SideGuess:
    if (side := which_colour(colour, colours)) is not None:
        return SideGuess(side, True)
    distances = [colour_distance(colour, each) if colour else 0 for each in colours]
    return SideGuess(int(distances[1] < distances[0]), False)
