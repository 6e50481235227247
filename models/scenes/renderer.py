"""Puts dice on a floor, seen from one camera under one lamp."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from models.pixels import Floats, Image
from models.scenes.paint import fill, overlap, shaded, softened
from models.scenes.solid import REACH, Lighting, Solid, Sprite, draw_solid

UP = np.array([0.0, 0.0, 1.0])
_CORNERS = np.array([[x, y, z] for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)], float)
_EDGE_POINTS = np.vstack([_CORNERS * np.roll([1, 1, 0.55], axis) for axis in range(3)])


def rotation(vector: Floats | Sequence[float]) -> Floats:
    """The matrix that turns about `vector` by its length, in radians."""
    return cv2.Rodrigues(np.asarray(vector, float))[0]


def tipped(lean: Floats) -> Floats:
    """The rotation that tips "up" towards the picture direction `lean`, by its length."""
    return rotation((-lean[1], lean[0], 0))


@dataclass(frozen=True)
class Pose:
    """`place` is the pixel of the floor under the die; `lift` is in half die widths."""

    solid: Solid
    place: Floats
    width: float
    turn: Floats
    lift: float = 0


@dataclass(frozen=True)
class Drawn:
    """Where a cube's top or another die's middle ended up, and how much of the top can be seen."""

    centre: Floats
    visible: float


@dataclass(frozen=True)
class Renderer:
    """`lean` is where upright things lean in the middle of the picture, in radians.

    They lean further outwards by `spread` radians a pixel, as under a near camera.
    """

    floor: Image
    lean: Floats
    spread: float
    lamps: tuple[Floats, ...]
    ambient: float
    softness: float

    def view_at(self, place: Floats) -> Floats:
        middle = np.array(self.floor.shape[1::-1]) / 2
        return tipped(self.lean + (place - middle) * self.spread)

    def draw(self, poses: Sequence[Pose], cover: Image | None = None) -> tuple[Image, list[Drawn]]:
        """The picture, and each pose's outcome. `cover` masks whatever will be drawn on top."""
        canvas = self._shadowed(poses)
        owner = np.full(canvas.shape[:2], -1, np.int16)
        views = [self.view_at(pose.place) for pose in poses]
        tops, centres = {}, {}
        for index in sorted(range(len(poses)), key=lambda i: _nearness(poses[i], views[i])):
            pose, view = poses[index], views[index]
            half = pose.width / 2
            middle = pose.place + view[:2, 2] * (height_of(pose) * half)
            rise = 0 if pose.solid.polyhedron else half
            centres[index] = middle + (view @ pose.turn)[:2, 2] * rise
            corner = np.floor(middle).astype(int) - int(REACH * half + 2)
            sprite = self._sprite(pose, view, middle - corner)
            window, part = overlap(canvas, corner[0], corner[1], sprite.cover)
            opacity = sprite.cover[part]
            under = canvas[window] * (1 - opacity[..., None])
            canvas[window] = np.minimum(under + sprite.colours[part], 255)
            owner[window][opacity > 0.5] = index
            tops[index] = (window, sprite.top[part] > 0, max(1, int(sprite.top.sum())))
        if cover is not None:
            owner[cover > 127] = -1
        drawn = []
        for index in range(len(poses)):
            window, top, area = tops[index]
            drawn.append(Drawn(centres[index], int((owner[window][top] == index).sum()) / area))
        return canvas, drawn

    def _sprite(self, pose: Pose, view: Floats, centre: Floats) -> Sprite:
        lighting = Lighting(view @ self.lamps[0], view[:, 2], self.ambient)
        x, y = np.clip(pose.place.astype(int), 0, np.array(self.floor.shape[1::-1]) - 1)
        under = self.floor[y, x].astype(np.float32)
        return draw_solid(pose.solid, view @ pose.turn, lighting, pose.width, centre, under)

    def _shadowed(self, poses: Sequence[Pose]) -> Image:
        if not poses:
            return self.floor.copy()
        width = poses[0].width
        light = np.ones(self.floor.shape[:2], np.float32)
        casts = [(lamp, (1 - self.ambient) / len(self.lamps), self.softness) for lamp in self.lamps]
        for lamp, depth, softness in [*casts, (UP, self.ambient * 0.45, 0.1)]:
            mask = np.zeros(light.shape, np.uint8)
            for pose in poses:
                fill(mask, self.shadow(pose, lamp), (255 * (1 - pose.solid.translucency / 2),))
            light *= 1 - softened(mask, softness * width) * np.float32(depth / 255)
        return shaded(self.floor, light)

    def shadow(self, pose: Pose, lamp: Floats) -> Floats:
        """The outline of the shadow that `lamp` casts of a die."""
        shape = pose.solid.polyhedron
        corners = shape.corners * 0.96 if shape else _EDGE_POINTS * min(1, pose.solid.sphere / 1.52)
        points = corners @ pose.turn.T
        points[:, 2] += height_of(pose)
        on_floor = points[:, :2] - points[:, 2:] * lamp[:2] / lamp[2]
        outline = pose.place + on_floor @ self.view_at(pose.place)[:2, :2].T * (pose.width / 2)
        return np.reshape(cv2.convexHull(outline.astype(np.float32)), (-1, 2))


def height_of(pose: Pose) -> float:
    """Of the die's middle above the floor, in half die widths."""
    if shape := pose.solid.polyhedron:
        return float(pose.lift - (shape.corners @ pose.turn[2]).min())
    return float(min(np.abs(pose.turn[2]).sum(), pose.solid.sphere) + pose.lift)


def _nearness(pose: Pose, view: Floats) -> float:
    return float(pose.lift * 1000 - pose.place @ view[:2, 2] + height_of(pose) * pose.width)
