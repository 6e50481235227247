"""Scenes of the kinds that are hardest to read, and the blend of all kinds that is trained on."""

from dataclasses import replace
from functools import partial

from models.scenes.clutter import CLUTTER
from models.scenes.unusual.boards import tabletop
from models.scenes.unusual.grounds import busy_surface, lettering, logo
from models.scenes.unusual.lamps import under_hard_lamp
from models.scenes.unusual.pips import adorned, pip_style
from models.scenes.unusual.plastics import fancy_cube, legible_cube
from models.scenes.unusual.tokens import plug, token
from models.scenes.variety import Variety

UNUSUAL = Variety(
    material=fancy_cube,
    pip_style=pip_style,
    adorned=adorned,
    surface=busy_surface,
    clutter=(*CLUTTER, *(lettering, logo) * 6),
    relit=under_hard_lamp,
    mark_shares=(0.52, 0.67, 0.86),
    stretched_share=0.3,
    stretches=(0.72, 1.38),
)

_PLAIN = Variety(
    surface=tabletop,
    clutter=(*CLUTTER, *(lettering, logo) * 3, *(token,) * 6, plug, plug),
    mark_shares=(0.33, 0.41, 0.68),
    smallest=(0.97, 0.97, 0.97, 0.75, 0.5),
    covered_share=0.2,
)
_FANCY = replace(
    UNUSUAL,
    surface=tabletop,
    clutter=_PLAIN.clutter,
    mark_shares=(0.43, 0.57, 0.81),
    smallest=_PLAIN.smallest,
)
_PIPS = replace(_FANCY, adorned=partial(adorned, disc_share=0.2), mark_shares=(0.82, 0.91, 1))
_MIXED = replace(
    _PLAIN,
    material=legible_cube,
    mark_shares=(0.45, 0.52, 0.75),
    numbered_share=0.6,
)

BLEND = (*(_PLAIN,) * 4, *(_FANCY,) * 3, *(_PIPS,) * 2, *(_MIXED,) * 3)
"""Each training scene is of one of these."""

NUMBERED = replace(
    _MIXED,
    numbered_share=0.94,
    mark_shares=(0.2, 0.25, 0.45),
    slants=(0, 3, 28),
    steep_share=0.14,
    steep_slants=(28, 58),
    stretched_share=0.1,
    smallest=(0.97,),
    covered_share=0,
    detail=0.55,
)
"""For the numeral reader, which learns from these slants how likely each side is to be the top."""
