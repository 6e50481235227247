"""Dice with numerals, of every shape: plain, edged, framed and ornate."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from models.numbered import SHAPES
from models.pixels import Floats, Image
from models.scenes import stamps
from models.scenes.artwork import OTHER, SYMBOLS, Artwork, MarkedSolid
from models.scenes.numerals import Typeface
from models.scenes.paint import between, box, fill, noise, oval, pick, stroke
from models.scenes.polyhedra import Polyhedron, polyhedron
from models.scenes.solid import Solid
from models.scenes.stamps import SIDE

WIDTHS = {"d4": 0.95, "d6": 1, "d8": 1, "d10": 1.05, "d100": 1.05, "d12": 1.12, "d20": 1.2}
"""Beside the d6 of the same set."""

# Shapes with more sides have more to learn.
_SHAPES = ("d4", "d100", "d4", "d100", *("d6", "d8", "d12") * 3, *("d10",) * 4, *("d20",) * 6)
# The least and greatest height of a numeral, and its greatest width, over a face's inner radius.
_HEIGHTS = {
    "d4": (0.7, 1, 0.9),
    "d6": (0.75, 1.5, 1.4),
    "d8": (0.95, 1.65, 1.4),
    "d10": (0.9, 1.55, 1.4),
    "d100": (0.85, 1.4, 1.9),
    "d12": (0.75, 1.3, 1.5),
    "d20": (0.95, 1.6, 1.7),
}
_MIDDLE = SIDE / 2 - 0.5
_ORNATE_SHARE, _SYMBOLS_SHARE = 0.1, 0.06
_CUBE_TOP = 2


def _face(shape: Polyhedron | None) -> tuple[Floats, float]:
    """A face's corners about its middle, and its inner radius, in pixels of a stamp."""
    outline = (shape.outline / shape.span if shape else box(1, 1)) * _MIDDLE
    return outline, cv2.pointPolygonTest(outline.astype(np.float32), (0, 0), True)


def _d4_stamps(
    shape: Polyhedron, type_: Typeface, numbers: list[str], height: float, rise: float
) -> list[Image]:
    """Each corner has a number, which stands upright when that corner is at the top."""
    by_height = shape.corners[np.argsort(-shape.corners[:, 2])]
    faces = []
    for frame, middle in zip(shape.frames, shape.middles, strict=True):
        face = stamps.blank()
        for number, (x, y, out) in zip(numbers, (by_height - middle) @ frame.T, strict=True):
            if abs(out) < 1e-3:
                face = cv2.max(face, type_.stamp(number, height, height, np.arctan2(x, -y), rise))
        faces.append(face)
    return faces


def numbered(
    rng: Generator, solid: Solid, shape: str, mark: str, type_: Typeface, size: float = 0.6
) -> MarkedSolid:
    """A plain die that shows `mark`. Its numerals' `size` is from 0 to 1."""
    geometry = None if shape == "d6" else polyhedron(shape)
    numbers = [str(each) for each in rng.permutation([n for n in SHAPES[shape] if n != mark])]
    numbers.insert(0 if geometry else _CUBE_TOP, mark)
    least, greatest, widest = np.multiply(_HEIGHTS[shape], radius := _face(geometry)[1])
    height = least + (greatest - least) * size
    if geometry and not geometry.has_top:
        rise = radius * 0.72 if rng.random() < 0.7 else height * 0.6 - radius
        faces = _d4_stamps(geometry, type_, numbers, height, rise)
    else:
        sideways = shape == "d100" and rng.random() < 0.7
        upended = shape in ("d10", "d12") and rng.random() < 0.15
        angle = np.pi / 2 * pick(rng, (-1, 1)) * sideways + np.pi * upended
        rise = radius * rng.uniform(-0.15, 0.1) * (geometry is not None and not sideways)
        zero = "0" if shape == "d10" and rng.random() < 0.9 else "10"
        texts = [zero if number == "10" else number for number in numbers]
        faces = [type_.stamp(text, height, widest, angle, rise) for text in texts]
    solid = replace(solid, stamps=tuple(faces), engraving=solid.engraving * 0.5)
    if geometry:
        trim = pick(rng, (1, rng.uniform(0.9, 1)))
        sphere = float(np.linalg.norm(geometry.corners, axis=1).max()) * trim
        solid = replace(solid, polyhedron=geometry, sphere=sphere, bevel=0.015 + solid.bevel / 4)
    return MarkedSolid(solid, mark, -1, shape, tuple(numbers))


def _ornament(rng: Generator, outline: Floats, radius: float) -> Image:
    """Scrollwork, rays or runes that fill a face, with a frame round them."""
    field = noise(rng, (SIDE, SIDE), radius * between(rng, 0.14, 0.5))
    rays = np.sin(np.arctan2(*np.indices(field.shape) - _MIDDLE) * rng.integers(6, 20) + field)
    lines = pick(rng, (0.45 - np.abs(field), 0.45 - np.abs(field), field - 0.2, rays - 0.2))
    within = stamps.blank()
    border = outline * rng.uniform(0.72, 0.95) + _MIDDLE
    fill(within, border)
    pattern = np.asarray(np.clip(lines * 4, 0, 1) * within, np.uint8)
    if rng.random() < 0.7:
        stroke(pattern, border, rng.uniform(1, 2.5), closed=True)
    return pattern


def ornate(rng: Generator, solid: Solid) -> Solid:
    outline, radius = _face(solid.polyhedron)
    pattern, ground = _ornament(rng, outline, radius), stamps.blank()
    if rng.random() < 0.4:
        clearing = oval((_MIDDLE, _MIDDLE), *[radius * rng.uniform(0.55, 0.9)] * 2)
        fill(pattern, clearing, (0,))
        stroke(pattern, clearing, 1, closed=True)
    if rng.random() < 0.5:
        # Raised from a painted ground, rather than painted.
        fill(ground, outline * rng.uniform(0.78, 0.92) + _MIDDLE)
    gap = np.ones((pick(rng, (3, 3, 5)),) * 2)
    faces = (cv2.max(face, cv2.subtract(pattern, cv2.dilate(face, gap))) for face in solid.stamps)
    return replace(solid, stamps=tuple(cv2.absdiff(face, ground) for face in faces))


def _edged(rng: Generator, solid: Solid) -> Solid:
    """With painted or metal edges."""
    edge = stamps.blank()
    outline = _face(solid.polyhedron)[0] * pick(rng, (1, 1, rng.uniform(0.85, 1))) + _MIDDLE
    stroke(edge, outline, rng.uniform(1, 5), (rng.uniform(90, 255),), closed=True)
    return replace(solid, stamps=tuple(cv2.max(face, edge) for face in solid.stamps))


def _with_symbols(rng: Generator, marked: MarkedSolid, artwork: Artwork) -> MarkedSolid:
    """Another game's die, or one with a maker's emblem in place of its highest number."""
    glyph = int(rng.integers(len(artwork.glyphs))) if artwork.glyphs and rng.random() < 0.6 else -1
    drawing = artwork.glyphs[glyph] if glyph >= 0 else artwork.symbol(rng, pick(rng, SYMBOLS))
    reach = _face(marked.solid.polyhedron)[1] / _MIDDLE * rng.uniform(0.7, 1.1)
    top, others = stamps.stamped(drawing, reach), list(marked.solid.stamps[1:])
    if rng.random() < 0.7:
        others = [pick(rng, (top, top[::-1], stamps.blank())) for _ in others]
        if rng.random() < 0.2:
            top, glyph = stamps.blank(), -1
    solid = replace(marked.solid, stamps=(top, *others))
    return replace(
        marked, solid=solid, mark=OTHER, glyph=glyph, numbers=(OTHER,) * len(solid.stamps)
    )


def random_numbered(rng: Generator, solid: Solid, artwork: Artwork) -> MarkedSolid:
    shape, kind = pick(rng, _SHAPES), rng.random()
    # The six and the nine are the hardest to tell apart.
    marks = [*SHAPES[shape], *(mark for mark in "69" if mark in SHAPES[shape])]
    type_ = Typeface.random(rng, artwork.fonts, shape)
    marked = numbered(rng, solid, shape, pick(rng, marks), type_, rng.triangular(0, 0.55, 1))
    if kind < _ORNATE_SHARE * (1 + (shape == "d6")):
        return replace(marked, solid=ornate(rng, marked.solid), ornate=True)
    if kind > 1 - _SYMBOLS_SHARE and shape not in ("d4", "d6"):
        return _with_symbols(rng, marked, artwork)
    return replace(marked, solid=_edged(rng, marked.solid)) if rng.random() < 0.08 else marked
