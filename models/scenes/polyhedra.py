"""The geometry of the dice that are no cubes. Each rests with +z up; lengths are half die widths.

A die's width is about that of a square as large as its outline from above.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

import cv2
import numpy as np

from models.pixels import Floats

_GOLDEN = (1 + 5**0.5) / 2
_CUBE = np.array(list(product((-1.0, 1.0), repeat=3)))
_REACH = {"d4": 1.6, "d8": 1.5, "d10": 1.36, "d100": 1.36, "d12": 1.2, "d20": 1.26}


@dataclass(frozen=True, eq=False)
class Polyhedron:
    """Every face is `inradius` from the centre. The first is the top, or a d4's bottom.

    `frames` has each face's right, down and outward axes, with a corner straight up. `middles` are
    the faces' centres, and `outline` is any face's corners in its own frame.
    """

    corners: Floats
    frames: Floats
    middles: Floats
    inradius: float
    outline: Floats

    @property
    def has_top(self) -> bool:
        return len(self.frames) > 4

    @property
    def span(self) -> float:
        """From a face's centre to its furthest corner. A stamp reaches this far."""
        return float(np.linalg.norm(self.outline, axis=1).max())


def _cyclic(first: float, second: float) -> Floats:
    signs = product((-1, 1), repeat=2)
    return np.array([np.roll([0, a * first, b * second], k) for a, b in signs for k in range(3)])


def _corners(shape: str) -> Floats:
    if shape == "d4":
        return np.asarray(_CUBE[_CUBE.prod(1) > 0])
    if shape == "d8":
        return np.vstack([np.eye(3), -np.eye(3)])
    if shape == "d12":
        return np.vstack([_CUBE, _cyclic(1 / _GOLDEN, _GOLDEN)])
    if shape == "d20":
        return _cyclic(1, _GOLDEN)
    # The zigzag of a d10's waist is as high as makes its kites flat.
    angles, rise = np.arange(10) * np.pi / 5, np.tan(np.pi / 10) ** 2
    waist = np.column_stack([np.cos(angles), np.sin(angles), rise * (-1) ** np.arange(10)])
    return np.vstack([waist * (0.98, 0.98, 1), [(0, 0, 1), (0, 0, -1)]])


def _faces(corners: Floats) -> list[tuple[Floats, Floats]]:
    """The outward normal and the corners of each."""
    faces = {}
    for a, b, c in combinations(corners, 3):
        normal = np.cross(b - a, c - a)
        normal *= np.sign(normal @ a) / np.linalg.norm(normal)
        beyond = (corners - a) @ normal
        if beyond.max() < 1e-6 and normal @ a > 1e-6:
            faces[tuple(beyond > -1e-6)] = normal, corners[beyond > -1e-6]
    return list(faces.values())


@cache
def polyhedron(shape: str) -> Polyhedron:
    corners = _corners(shape)
    corners = corners * (_REACH[shape] / np.linalg.norm(corners, axis=1).max())
    faces, frames = _faces(corners), []
    for normal, points in faces:
        spokes = points - points.mean(0)
        lengths = np.linalg.norm(spokes, axis=1)
        down = -spokes[lengths.argmax()] / lengths.max()
        frames.append([np.cross(down, normal), down, normal])
    middles = np.array([points.mean(0) for _, points in faces])
    first = np.array(frames[0])
    outline = ((faces[0][1] - middles[0]) @ first[:2].T).astype(np.float32)
    upright = (first if len(faces) > 4 else first * [[1], [-1], [-1]]).T
    return Polyhedron(
        corners @ upright,
        (np.array(frames) @ upright).astype(np.float32),
        (middles @ upright).astype(np.float32),
        float(first[2] @ middles[0]),
        np.reshape(cv2.convexHull(outline), (-1, 2)),
    )
