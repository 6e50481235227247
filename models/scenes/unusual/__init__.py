"""Scenes of the kinds that are hardest to read."""

from dataclasses import replace
from functools import partial

from models.scenes.clutter import CLUTTER
from models.scenes.unusual.grounds import busy_surface, lettering, logo
from models.scenes.unusual.lamps import under_hard_lamp
from models.scenes.unusual.pips import adorned, pip_style
from models.scenes.unusual.plastics import fancy_cube
from models.scenes.variety import Variety

UNUSUAL = Variety(
    cube=fancy_cube,
    pip_style=pip_style,
    adorned=adorned,
    surface=busy_surface,
    clutter=(*CLUTTER, *(lettering, logo) * 6),
    relit=under_hard_lamp,
    mark_shares=(0.52, 0.67, 0.86),
    stretched_share=0.3,
    stretches=(0.72, 1.38),
)
UNUSUAL_PIPS = replace(
    UNUSUAL, adorned=partial(adorned, disc_share=0.22), mark_shares=(0.8, 0.95, 1)
)
