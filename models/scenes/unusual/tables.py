"""Scenes as a table's camera mostly shows them: sharp and legible, but of every kind of die.

Training ends on these. Scenes that are past reading teach a network that any blur may be a die.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from numpy.random import Generator

from models.pixels import Image
from models.scenes.clutter import CLUTTER
from models.scenes.materials import random_cube
from models.scenes.paint import between, pick
from models.scenes.surfaces import Shape, carpet, weave
from models.scenes.unusual.boards import tabletop
from models.scenes.unusual.bowls import bowl
from models.scenes.unusual.grounds import lettering, logo
from models.scenes.unusual.lamps import under_hard_lamp
from models.scenes.unusual.pips import adorned, pip_style
from models.scenes.unusual.plastics import faint_cube, fancy_cube, legible_cube
from models.scenes.unusual.tokens import plug, token
from models.scenes.variety import Variety


def _ground(rng: Generator, shape: Shape, die: float, backdrops: Sequence[Image]) -> Image:
    if rng.random() < 0.1:
        # The knots of a coarse cloth are as far apart as pips.
        return pick(rng, (weave, weave, carpet))(rng, shape, die * between(rng, 1, 2))
    return tabletop(rng, shape, die, backdrops)


_PLAIN = Variety(
    surface=_ground,
    clutter=(*CLUTTER, *(lettering, logo) * 2, *(token,) * 3, plug),
    mark_shares=(0.42, 0.49, 0.8),
    reach=0.86,
    smallest=(0.97, 0.97, 0.97, 0.75, 0.55),
    covered_share=0.1,
    detail=0.65,
)
_STYLED = replace(
    _PLAIN,
    material=legible_cube,
    pip_style=pip_style,
    adorned=partial(adorned, disc_share=0.15),
    relit=under_hard_lamp,
    mark_shares=(0.62, 0.68, 0.87),
)
_MARBLED = replace(
    _STYLED, material=fancy_cube, mark_shares=(0.9, 0.9, 1), stretched_share=0.4, detail=0.8
)
_FAINT = replace(
    _MARBLED, material=faint_cube, adorned=partial(adorned, disc_share=0.45), detail=0.5
)
_STEEP = replace(_PLAIN, mark_shares=(0.7, 0.73, 0.9), steep_share=1, steep_slants=(28, 48))
_MIXED = replace(_STYLED, mark_shares=(0.45, 0.52, 0.75), numbered_share=0.6)
_BOXED = replace(
    _PLAIN,
    material=partial(random_cube, pale_share=0.8),
    mark_shares=(0.1, 0.1, 0.2),
    matching_share=1,
    rows_share=1,
    slants=(0, 2, 20),
    steep_share=0,
)
_IN_BOWLS = [
    replace(each, surface=bowl, reach=0.33, rows_share=0, covered_share=0)
    for each in (_PLAIN, _STYLED, _FAINT, _MIXED)
]

TABLES = (
    *(_PLAIN,) * 8,
    *(_STYLED,) * 5,
    *(_MARBLED, _MIXED) * 4,
    *(_FAINT, _STEEP) * 2,
    _BOXED,
    *_IN_BOWLS,
)
"""Each scene is of one of these."""
