"""Pips as some makers set them: close together, large and red, in a disc, or among print."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from models.pixels import Image
from models.scenes.artwork import MarkedSolid
from models.scenes.paint import blended, brightness, colour, fill, filled, oval, pick, stroke
from models.scenes.solid import Solid
from models.scenes.stamps import SIDE, PipStyle, blank
from models.scenes.unusual.grounds import word

_TOP = 2
_PRINT_SHARE = 0.07
_MIDDLE = (SIDE / 2 - 0.5,) * 2


def pip_style(rng: Generator, flat: float) -> PipStyle:
    style = PipStyle.random(rng, flat)
    if rng.random() < 0.2:
        # All huddled in the middle of the side.
        shrink = rng.uniform(0.65, 0.9)
        style = replace(
            style,
            radius=max(0.1, style.radius * shrink),
            spread=style.spread * shrink,
            six_columns=style.six_columns * shrink,
            six_rows=style.six_rows * shrink,
        )
    if rng.random() < 0.3:
        upright = rng.random() < 0.6
        apart = style.spread * 1.414 * (0.7 if upright else 1)
        closeness = min(1, style.radius * rng.uniform(1.1, 1.8) / apart)
        style = replace(style, upright_two=upright, two_spread=closeness)
    if rng.random() < 0.25:
        style = replace(style, one_radius=rng.uniform(0.3, 0.52))
    return style


def _with_top(cube: Solid, top: Image) -> Solid:
    return replace(cube, stamps=(*cube.stamps[:_TOP], top, *cube.stamps[_TOP + 1 :]))


def _in_discs(rng: Generator, cube: Solid) -> Solid:
    """Each side's pips on a disc of the die's colour, ringed or set in another colour."""
    outside = np.full((SIDE, SIDE), 255, np.uint8)
    rows, columns = np.nonzero(cube.stamps[_TOP] > 100)
    reach = np.hypot(rows - _MIDDLE[0], columns - _MIDDLE[1]).max(initial=0)
    radius = max(reach + 2, rng.uniform(21, 31))
    if rng.random() < 0.3:
        outside = blank()
        stroke(outside, oval(_MIDDLE, radius + 1, radius + 1), rng.uniform(1, 3), closed=True)
    else:
        fill(outside, oval(_MIDDLE, radius, radius), (0,))
    surround = filled(cube.body.shape, pick(rng, (cube.ink, colour(rng))))
    return replace(cube, body=blended(cube.body, surround, np.tile(outside, 6) / 255))


def _with_print(rng: Generator, cube: Solid) -> Solid:
    """A serial number or a maker's name, in the gaps between the pips."""
    text, top = blank(), cube.stamps[_TOP]
    for row in rng.choice([12, 22, 32, 42, 52], pick(rng, (1, 1, 2)), replace=False):
        line = word(rng, rng.integers(3, 7))
        width, height = int(rng.integers(18, 42)), int(rng.integers(6, 12))
        left, above = (SIDE - width) // 2, row - height // 2
        small = cv2.resize(line, (width, height), interpolation=cv2.INTER_AREA)
        text[above : above + height, left : left + width] = small
    text[cv2.dilate(top, np.ones((5, 5))) > 60] = 0
    return _with_top(cube, cv2.max(top, cv2.convertScaleAbs(text, alpha=rng.uniform(0.6, 1.3))))


def adorned(rng: Generator, marked: MarkedSolid, disc_share: float = 0.09) -> MarkedSolid:
    cube, kind = marked.solid, rng.random()
    if marked.mark == "blank" and kind < 0.4:
        cube = replace(cube, stamps=(blank(),) * 6)
    elif marked.mark.isdigit():
        pale = brightness(cube.body.mean((0, 1))) > 150
        if marked.mark in "14" and pale and rng.random() < 0.5:
            cube = replace(cube, ink=colour(rng, (-0.03, 0.03), (0.65, 1), (0.5, 0.95)))
        if kind < disc_share:
            cube = _in_discs(rng, cube)
        elif kind < disc_share + _PRINT_SHARE:
            cube = _with_print(rng, cube)
    return replace(marked, solid=cube)
