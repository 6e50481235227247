"""The kinds of dice, ground and light that a random scene is drawn from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from numpy.random import Generator

from models.pixels import Floats, Image
from models.scenes.artwork import MarkedCube
from models.scenes.clutter import CLUTTER, Litter
from models.scenes.cube import Cube
from models.scenes.materials import random_cube
from models.scenes.renderer import Pose, Renderer
from models.scenes.stamps import PipStyle
from models.scenes.surfaces import Shape, any_surface


@dataclass(frozen=True)
class Variety:
    """Tests rely on the seeded scenes of the defaults, so new kinds go in another `Variety`."""

    cube: Callable[[Generator], Cube] = random_cube
    pip_style: Callable[[Generator, float], PipStyle] = PipStyle.random
    adorned: Callable[[Generator, MarkedCube], MarkedCube] = lambda _, marked: marked
    surface: Callable[[Generator, Shape, float, Sequence[Image]], Image] = any_surface
    clutter: Sequence[Callable[[Litter, Floats], None]] = CLUTTER
    relit: Callable[[Generator, Renderer, Sequence[Pose]], Renderer] = lambda _, lit, __: lit
    mark_shares: tuple[float, float, float] = (0.39, 0.45, 0.71)
    """Running totals of pips, blanks and built-in symbols. The rest are other drawings."""
    stretched_share: float = 0.15
    stretches: tuple[float, float] = (0.82, 1.22)


USUAL = Variety()
