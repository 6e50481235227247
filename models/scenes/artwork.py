"""Chooses what is printed on the dice of a scene."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np
from numpy.random import Generator

from models.pixels import Image
from models.scenes import drawings, stamps
from models.scenes.materials import flat_reach
from models.scenes.paint import pick
from models.scenes.solid import Solid

OTHER = "other"
"""The mark of a side whose drawing is none of the built-in ones."""

SYMBOLS = ("skull", "shield", "black-shield", "burst", "bang")


@dataclass(frozen=True)
class Artwork:
    """Outside material that widens the scenes. They can be drawn with none.

    All drawings are `stamps.centred`. `symbols` has, for a built-in mark, groups of drawings
    that are used as often as each other. `backdrops` are photos with no dice, and `things` are
    photos of objects, with opacity as a fourth channel. `fonts` are from `numerals.digits_of`.
    """

    glyphs: Sequence[Image] = ()
    symbols: Mapping[str, Sequence[Sequence[Image]]] = field(default_factory=dict)
    backdrops: Sequence[Image] = ()
    things: Sequence[Image] = ()
    fonts: Sequence[Sequence[Image]] = ()

    def symbol(self, rng: Generator, mark: str) -> Image:
        groups = self.symbols.get(mark, ())
        if groups and rng.random() < 0.5:
            return pick(rng, pick(rng, groups))
        if mark == "shield":
            return stamps.centred(drawings.shield(rng, self.glyphs))
        draw = {
            "skull": drawings.skull,
            "black-shield": drawings.black_shield,
            "burst": drawings.burst,
            "bang": drawings.bang,
        }[mark]
        return stamps.centred(draw(rng))


@dataclass(frozen=True)
class MarkedSolid:
    """`mark` is on top; `glyph` says which of the artwork's it is when the mark is `OTHER`.

    A die with numerals has a `shape`, and `numbers` has the mark of each stamp.
    """

    solid: Solid
    mark: str
    glyph: int = -1
    shape: str | None = None
    numbers: tuple[str, ...] = ()
    ornate: bool = False


def random_stamp(rng: Generator, cube: Solid, drawing: Image) -> Image:
    reach = min(flat_reach(cube), 1.08) * rng.triangular(0.52, 0.85, 1.02)
    angle = rng.uniform(0, 7) if rng.random() < 0.5 else pick(rng, (0, 0, 0, np.pi / 4))
    stamp = stamps.stamped(stamps.redrawn(rng, drawing), reach, angle, rng.uniform(0.94, 1.06))
    return np.roll(stamp, rng.integers(-2, 3, 2), (0, 1))


def _coloured_in(rng: Generator, stamp: Image) -> Image:
    """A second, fainter ink inside the outline, or a sticker under the drawing."""
    under = stamps.blank()
    if rng.random() < 0.5:
        solid = (stamp > 100).astype(np.uint8)
        outlines, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        cv2.drawContours(under, outlines, -1, (rng.uniform(40, 120),), -1)
    else:
        cv2.circle(under, (32, 32), int(rng.integers(25, 30)), (rng.uniform(20, 90),), -1)
    return cv2.max(stamp, under)


def with_pips(rng: Generator, cube: Solid, style: stamps.PipStyle, top: int) -> MarkedSolid:
    first = pick(rng, [n for n in range(1, 7) if n not in (top, 7 - top)])
    second = pick(rng, [n for n in range(1, 7) if n not in (top, 7 - top, first, 7 - first)])
    sides = [stamps.pips(n, style) for n in (first, second, top, 7 - first, 7 - second, 7 - top)]
    if rng.random() < 0.25:
        # Not every maker has opposite sides add up to seven.
        sides[0], sides[5] = sides[5], sides[0]
    if rng.random() < 0.1:
        sides[2] = stamps.worn(rng, sides[2])
    return MarkedSolid(replace(cube, stamps=tuple(sides)), str(top))


def with_drawing(
    rng: Generator, cube: Solid, artwork: Artwork, mark: str, others: Sequence[Image]
) -> MarkedSolid:
    """A die with `mark` on top, and stamps from `others` round its sides."""
    glyph = int(rng.integers(len(artwork.glyphs))) if mark == OTHER else -1
    top = stamps.blank()
    if mark != "blank":
        top = random_stamp(
            rng, cube, artwork.glyphs[glyph] if glyph >= 0 else artwork.symbol(rng, mark)
        )
        if rng.random() < 0.12:
            top = _coloured_in(rng, top)
        if rng.random() < 0.12:
            top = stamps.worn(rng, top)
    sides = [pick(rng, others) for _ in range(6)]
    sides[2] = top
    engraved = replace(cube, stamps=tuple(sides), engraving=cube.engraving * 0.6)
    return MarkedSolid(engraved, mark, glyph)


def side_stamps(rng: Generator, cube: Solid, artwork: Artwork) -> list[Image]:
    if rng.random() < 0.2:
        return [stamps.pips(number, stamps.PipStyle()) for number in range(1, 7)]
    pool = [artwork.symbol(rng, pick(rng, SYMBOLS[:3]))]
    if artwork.glyphs:
        pool.append(pick(rng, artwork.glyphs))
    return [
        *(random_stamp(rng, cube, drawing) for drawing in pool for _ in range(2)),
        stamps.blank(),
    ]
