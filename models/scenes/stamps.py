"""The ink on one side of a die: a mask `SIDE` px wide that spans the whole side."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from models.pixels import Image
from models.scenes.paint import fill, noise, oval, stroke, turned

SIDE = 64

_CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1))
_PIPS = {
    1: ((0, 0),),
    2: _CORNERS[:2],
    3: (*_CORNERS[:2], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}


def blank() -> Image:
    return np.zeros((SIDE, SIDE), np.uint8)


@dataclass(frozen=True)
class PipStyle:
    """Lengths are in half die widths."""

    radius: float = 0.17
    spread: float = 0.46
    six_columns: float = 0.42
    six_rows: float = 0.5
    one_radius: float = 0.17
    upright_two: bool = False
    outline: str = "round"
    two_spread: float = 1
    """Below 1, the pips of a 2 are closer than those of a 3."""

    @classmethod
    def random(cls, rng: Generator, flat: float) -> "PipStyle":
        """A style that fits a side whose flat part reaches `flat` from its centre."""
        radius = rng.triangular(0.09, 0.2, 0.28)
        widest = min(0.62, (flat - radius * 0.85) / 1.414)
        spread = max(radius * 1.55, widest * rng.triangular(0.68, 1, 1.05))
        rows = max(radius * 2.02, spread * rng.uniform(1, 1.25))
        columns = max(radius * 1.15, spread * min(1, rng.uniform(0.55, 1.25)))
        one = radius * (rng.uniform(1.2, 2.3) if rng.random() < 0.3 else 1)
        outline = str(rng.choice(["round", "ring", "square"], p=[0.94, 0.04, 0.02]))
        return cls(radius, spread, columns, rows, one, rng.random() < 0.1, outline)


def pips(number: int, style: PipStyle) -> Image:
    spacing = (style.six_columns, style.six_rows) if number == 6 else (style.spread,) * 2
    centres = np.array(_PIPS[number]) * spacing
    if number == 2:
        centres = centres * style.two_spread
    if number == 2 and style.upright_two:
        centres = turned(centres, np.pi / 4) * 0.7
    # Smooth drawing spreads ink by about half a pixel.
    radius = (style.one_radius if number == 1 else style.radius) * SIDE / 2 - 0.5
    stamp = blank()
    for centre in (centres + 1) * SIDE / 2 - 0.5:
        outline = oval(centre, radius, radius)
        if style.outline == "ring":
            stroke(stamp, outline, 2, closed=True)
            fill(stamp, oval(centre, radius / 4, radius / 4))
        else:
            fill(stamp, outline[::7] if style.outline == "square" else outline)
    return stamp


def centred(drawing: Image, side: int = 96) -> Image:
    """The drawing scaled so that the smallest circle round its ink just fits a square."""
    solid = (drawing > 60).astype(np.uint8)
    outlines, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    (x, y), radius = cv2.minEnclosingCircle(cv2.convexHull(np.vstack(outlines)))
    scale = (side / 2 - 2) / max(radius, 1)
    matrix = np.array([[scale, 0, side / 2 - x * scale], [0, scale, side / 2 - y * scale]])
    return cv2.warpAffine(drawing, matrix, (side, side))


def stamped(drawing: Image, reach: float, angle: float = 0, stretch: float = 1) -> Image:
    """A `centred` drawing, out to `reach` half die widths from the middle of the side."""
    scale = reach * SIDE / len(drawing)
    middle = np.full(2, len(drawing) / 2 - 0.5)
    linear = turned(np.diag([scale * stretch, scale / stretch]), angle).T
    matrix = np.column_stack([linear, SIDE / 2 - 0.5 - linear @ middle])
    return cv2.warpAffine(cv2.GaussianBlur(drawing, (3, 3), 0.7), matrix, (SIDE, SIDE))


def redrawn(rng: Generator, drawing: Image) -> Image:
    """The same drawing from another press or pen: bent a little, bolder or finer."""
    rows, columns = np.indices(drawing.shape, np.float32)
    bend = rng.uniform(0, 1.6)
    u = columns + bend * noise(rng, drawing.shape, 28)
    v = rows + bend * noise(rng, drawing.shape, 28)
    soft = cv2.GaussianBlur(cv2.remap(drawing, u, v, cv2.INTER_LINEAR), (0, 0), 1)
    return cv2.addWeighted(soft, 2.2, soft, 0, rng.uniform(-190, -40))


def worn(rng: Generator, stamp: Image) -> Image:
    rubbed = np.clip(noise(rng, stamp.shape, rng.uniform(2, 10)) - rng.uniform(0, 1), 0, 0.75)
    return np.asarray(stamp * (1 - rubbed), np.uint8)
