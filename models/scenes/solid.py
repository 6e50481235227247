"""Ray-casts one die: a cube or another polyhedron, with rounded edges, trimmed by a sphere.

The view's axes are x right, y down and z towards the camera; lengths are in half die widths.
"""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from models.pixels import Floats, Image
from models.scenes.polyhedra import Polyhedron
from models.scenes.stamps import SIDE

REACH = 1.75
"""No part of a die is further than this from its centre."""


@dataclass(frozen=True)
class Lamp:
    """A tube or a ring of light, as a polished top mirrors it. A `radius` of 0 is a tube.

    Plastic sinks round each pip as it cools, and `warp` is how far that bends the reflection.
    """

    strength: float
    angle: float
    offset: tuple[float, float]
    breadth: float
    radius: float
    warp: float


@dataclass(frozen=True)
class Solid:
    """`stamps` are the faces of its `polyhedron`, or a cube's: +x, +y, +z (the top), -x, -y, -z.

    `body` is a colour texture laid out like six stamps, side by side.
    """

    stamps: tuple[Image, ...]
    body: Image
    ink: Floats
    sphere: float = 1.55
    bevel: float = 0.12
    gloss: float = 0.4
    shininess: float = 40
    engraving: float = 0.5
    translucency: float = 0
    side_contrast: float = 0.6
    """Below 1 as light soaks through the plastic and bounces off the floor."""
    edge_glint: float = 0
    streak: tuple[float, float, float] = (0, 0, 1)
    """A lamp's reflection across the die: its strength, offset and width."""
    mirrored: Lamp | None = None
    clarity: float = 0
    """How much of the floor's own pattern shows through."""
    polyhedron: Polyhedron | None = None


@dataclass(frozen=True)
class Lighting:
    """`lamp` and `up` are unit vectors in the view; `ambient` is the share of light in shadow."""

    lamp: Floats
    up: Floats
    ambient: float


@dataclass(frozen=True)
class Sprite:
    """A square picture of a die; `cover` is its opacity and `top` marks the flat of its top."""

    colours: Image
    cover: Floats
    top: Image


class _Hits(NamedTuple):
    """For each ray: the point and normal that it hits, in the die's axes, and whether it does.

    `u` and `v` are the point's place in the row of stamps. It is `flat` away from the edges.
    """

    point: Floats
    normal: Floats
    hit: Image
    u: Floats
    v: Floats
    flat: Image
    on_top: Image


def _length(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("ijk,ijk->jk", vectors, vectors)))


def _cast_cube(solid: Solid, rotation: Floats, x: Floats, y: Floats) -> _Hits:
    along = np.where(np.abs(rotation[2]) < 1e-4, 1e-4, rotation[2])[:, None, None]
    start = rotation[0][:, None, None] * x + rotation[1][:, None, None] * y
    middle, half = start / -along, 1 / np.abs(along)
    ball = np.sqrt(np.maximum(solid.sphere**2 - x * x - y * y, 0))
    near = (middle + half).min(0)
    depth = np.minimum(near, ball)
    hit = depth > np.maximum((middle - half).max(0), -ball)
    core = np.float32(1 - solid.bevel)
    for _ in range(3):
        point = start + depth * along
        normal = point - np.clip(point, -core, core)
        gap = _length(normal) - solid.bevel
        depth = depth - np.clip(gap, 0, 0.3) * 1.5
    normal /= gap + (solid.bevel + 1e-6)
    on_ball = np.clip(-gap * 40, 0, 1) * (ball < near)
    normal += on_ball * (point / solid.sphere - normal)
    u, v, side = _unwrapped(point)
    return _Hits(point, normal, hit & (gap < 0.03), u, v, np.abs(normal).max(0) > 0.97, side == 2)


def _cast_polyhedron(
    solid: Solid, shape: Polyhedron, rotation: Floats, x: Floats, y: Floats
) -> _Hits:
    normals = shape.frames[:, 2]
    across, down, facing = (rotation @ normals.T)[..., None, None]
    facing = np.where(np.abs(facing) < 1e-4, np.float32(1e-4), facing)
    depths = (shape.inradius - across * x) / facing - down / facing * y
    front = facing.ravel() > 0
    ball = np.sqrt(np.maximum(solid.sphere**2 - x * x - y * y, 0))
    depth = np.minimum(depths[front].min(0), ball)
    hit = depth > np.maximum(depths[~front].max(0), -ball)
    point = np.tensordot(rotation.T, np.stack([*np.broadcast_arrays(x, y), depth]), 1)
    beyond = (depth - depths) * facing
    nearest = beyond.max(0)
    # Near an edge, the normal is a blend of those of the faces that meet there.
    shares = np.maximum(beyond - (nearest - np.float32(solid.bevel)), 0) ** 2
    normal = np.tensordot(normals.T, shares, 1)
    normal /= _length(normal) + 1e-9
    face = beyond.argmax(0)
    planar = np.tensordot(shape.frames[:, :2], point, 1)
    u, v = np.take_along_axis(planar, face[None, None], 0)[0]
    origins = np.einsum("fij,fj->if", shape.frames[:, :2], shape.middles)
    u, v = (
        (np.clip((along - origin[face]) / shape.span, -1, 1) + 1) * ((SIDE - 1) / 2)
        for along, origin in zip((u, v), origins, strict=True)
    )
    flat = shares.sum(0) < 1.2 * solid.bevel**2
    on_top = (face == 0) == shape.has_top
    return _Hits(point, normal, hit, u + face.astype(np.float32) * SIDE, v, flat, on_top)


def _unwrapped(point: Floats) -> tuple[Floats, Floats, Image]:
    """Where each point is in the row of stamps, and on which side."""
    x, y, z = point
    reach = np.abs(point)
    on_z = reach[2] >= np.maximum(reach[0], reach[1])
    on_x = ~on_z & (reach[0] >= reach[1])
    out = np.where(on_z, z, np.where(on_x, x, y))
    u = np.where(on_z, x, np.where(on_x, y, z))
    v = np.where(on_z, y, np.where(on_x, z, x)) * np.sign(out)
    side = 1 + on_z.astype(np.float32) - on_x + np.float32(3) * (out < 0)
    half = (SIDE - 1) / 2
    return (np.clip(u, -1, 1) + 1) * half + side * SIDE, (np.clip(v, -1, 1) + 1) * half, side


def draw_solid(
    solid: Solid, rotation: Floats, lighting: Lighting, width: float, centre: Floats, floor: Floats
) -> Sprite:
    """The die `width` px wide. `centre` is its place in the sprite, which is twice that wide.

    `floor` is the colour under it, which shows through a translucent die.
    """
    span = 2 * int(centre[0])
    rays = round(span * min(2, max(1, 52 / width)))
    steps = (np.arange(rays, dtype=np.float32) + 0.5) * (span / rays) - 0.5
    x = ((steps - float(centre[0])) * (2 / float(width)))[None, :]
    y = ((steps - float(centre[1])) * (2 / float(width)))[:, None]
    rotation = rotation.astype(np.float32)
    point, normal, hit, u, v, flat, on_top = (
        _cast_polyhedron(solid, solid.polyhedron, rotation, x, y)
        if solid.polyhedron
        else _cast_cube(solid, rotation, x, y)
    )
    stamps = np.hstack(solid.stamps)
    ink = cv2.remap(stamps, u, v, cv2.INTER_LINEAR).astype(np.float32) / 255
    body = cv2.remap(solid.body, u, v, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)
    if solid.translucency:
        body = _seen_through(solid, body, stamps, (u, v), point, rotation, floor)
    normal = (rotation @ normal.reshape(3, -1)).reshape(normal.shape)
    glare = _glare(solid.mirrored, ink, normal, rotation[:, 2], x, y) if solid.mirrored else 0
    if solid.engraving:
        hollow = cv2.GaussianBlur(ink, (0, 0), rays / 42)
        slope = ink * (solid.engraving * rays / 70)
        normal[0] += cv2.Sobel(hollow, cv2.CV_32F, 1, 0) * slope
        normal[1] += cv2.Sobel(hollow, cv2.CV_32F, 0, 1) * slope
    normal /= _length(normal) + 1e-6
    diffuse, shine = _lit(solid, normal, lighting)
    shine += glare
    strength, offset, breadth = solid.streak
    if strength:
        across, along = (x + y * 0.4 - offset) / breadth, y - x * 0.4 + offset
        shine += np.exp(-across * across - along * along) * (255 * strength)
    paint = np.empty_like(body)
    paint[:] = solid.ink
    albedo = cv2.blendLinear(body, paint, 1 - ink, ink)
    cover = hit.astype(np.float32)
    if solid.clarity:
        cover *= 1 - solid.clarity * (1 - ink) * flat
    colours = albedo * cv2.merge([diffuse * cover] * 3) + cv2.merge([shine * cover] * 3)
    top = (hit & on_top & flat).astype(np.uint8)
    size = (span, span)
    return Sprite(
        cv2.resize(np.minimum(colours, 255), size, interpolation=cv2.INTER_AREA),
        cv2.resize(cover, size, interpolation=cv2.INTER_AREA),
        cv2.resize(top, size, interpolation=cv2.INTER_NEAREST),
    )


def _glare(lamp: Lamp, ink: Floats, normal: Floats, top: Floats, x: Floats, y: Floats) -> Floats:
    sunk = cv2.GaussianBlur(ink, (0, 0), len(ink) / 24) * (lamp.warp * len(ink) / 24)
    u = x - top[0] - lamp.offset[0] + (normal[0] - top[0]) * 4 + cv2.Sobel(sunk, cv2.CV_32F, 1, 0)
    v = y - top[1] - lamp.offset[1] + (normal[1] - top[1]) * 4 + cv2.Sobel(sunk, cv2.CV_32F, 0, 1)
    cos, sin = float(np.cos(lamp.angle)), float(np.sin(lamp.angle))
    across, along = u * cos + v * sin, v * cos - u * sin
    if lamp.radius:
        across = np.hypot(u, v) - lamp.radius
    light = np.exp(-((across / lamp.breadth) ** 2) - (along / 1.2) ** 2)
    return np.asarray(light * (1 - 0.75 * ink) * (255 * lamp.strength), np.float32)


def _lit(solid: Solid, normal: Floats, lighting: Lighting) -> tuple[Floats, Floats]:
    halfway = lighting.lamp + np.array([0, 0, 1])
    directions = np.array([lighting.lamp, lighting.up, halfway / np.linalg.norm(halfway)])
    to_lamp, to_sky, to_glint = np.tensordot(directions.astype(np.float32), normal, 1)
    direct = (1 - lighting.ambient) / max(float(lighting.lamp @ lighting.up), 0.55)
    diffuse = lighting.ambient * (0.68 + 0.32 * to_sky) + direct * np.maximum(to_lamp, 0)
    shine = np.exp((np.minimum(to_glint, 1) - 1) * solid.shininess) * (255 * solid.gloss)
    # A whole side that mirrors the lamp is washed out, but never past reading.
    level = np.exp((float(directions[2] @ lighting.up) - 1) * solid.shininess) * solid.gloss
    shine *= float(min(1, 0.35 / (level + 1e-6)))
    if solid.edge_glint:
        band = np.maximum(1 - np.abs(to_sky - 0.88) * 16, 0)
        shine += band * np.abs(normal[0] * 1.6 + normal[1]) * (255 * solid.edge_glint)
    return np.maximum(diffuse, 0.02) ** solid.side_contrast, shine


def _seen_through(
    solid: Solid,
    body: Image,
    stamps: Image,
    place: tuple[Floats, Floats],
    point: Floats,
    rotation: Floats,
    floor: Floats,
) -> Image:
    """The body lit from within: the floor, dark inner edges and a ghost of the opposite side."""
    u, v = place
    shift = rotation[2] * (SIDE * 0.5)
    sides = len(solid.stamps)
    opposite = (u + float(sides // 2 * SIDE - shift[0])) % (sides * SIDE)
    ghost = cv2.remap(stamps, opposite, v - float(shift[1]), cv2.INTER_LINEAR)
    edges = np.clip(_length(point + rotation[2][:, None, None] * 0.4) - 1.55, 0, 0.5)
    glow = 1 + solid.translucency * (
        cv2.blur(ghost, (3, 3)).astype(np.float32) / 600
        - edges * 1.1
        + float(floor.mean()) / 500
        - 0.3
    )
    tinted = cv2.transform(body, np.diag(1 - solid.translucency * 0.45 * (1 - floor / 255)))
    return cv2.multiply(tinted, cv2.merge([glow] * 3), dtype=0)
