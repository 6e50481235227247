"""The kinds of dice, ground and light that a random scene is drawn from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from numpy.random import Generator

from models.pixels import Floats, Image
from models.scenes.artwork import MarkedSolid
from models.scenes.clutter import CLUTTER, Litter
from models.scenes.materials import random_cube
from models.scenes.renderer import Pose, Renderer
from models.scenes.solid import Solid
from models.scenes.stamps import PipStyle
from models.scenes.surfaces import Shape, any_surface


@dataclass(frozen=True)
class Variety:
    """Tests rely on the seeded scenes of the defaults, so new kinds go in another `Variety`."""

    material: Callable[[Generator], Solid] = random_cube
    pip_style: Callable[[Generator, float], PipStyle] = PipStyle.random
    adorned: Callable[[Generator, MarkedSolid], MarkedSolid] = lambda _, marked: marked
    surface: Callable[[Generator, Shape, float, Sequence[Image]], Image] = any_surface
    clutter: Sequence[Callable[[Litter, Floats], None]] = CLUTTER
    relit: Callable[[Generator, Renderer, Sequence[Pose]], Renderer] = lambda _, lit, __: lit
    mark_shares: tuple[float, float, float] = (0.39, 0.45, 0.71)
    """Of the cubes with no numerals: running totals of pips, blanks and built-in symbols."""
    numbered_share: float = 0
    matching_share: float = 0.35
    rows_share: float = 0.14
    reach: float = 1
    """The share of the picture's width in which scattered dice lie."""
    stretched_share: float = 0.15
    stretches: tuple[float, float] = (0.82, 1.22)
    slants: tuple[float, float, float] = (0, 5, 45)
    """The camera's least, likeliest and greatest degrees from upright."""
    steep_share: float = 0.13
    steep_slants: tuple[float, float] = (32, 45)
    smallest: tuple[float, ...] = (0.97, 0.97, 0.72)
    """A scene takes one of these as its smallest die's share of the full width."""
    covered_share: float = 0.15
    detail: float = 1
    """The size of a mark's details beside a pip die's. The camera's blur is in proportion."""


USUAL = Variety()
