"""A random table: its floor, tray, dice, lamp and camera."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from models.dice_sets import BUILT_IN_SETS
from models.numbered import SHAPES
from models.pixels import Floats, Image
from models.scenes.demo import dice_of, numbered_die
from models.scenes.materials import plain_cube
from models.scenes.paint import (
    between,
    blended,
    brightness,
    colour,
    direction,
    fill,
    noise,
    pick,
    shaded,
    softened,
    stroke,
)
from models.scenes.renderer import UP, Renderer, tipped
from models.scenes.solid import Solid
from models.scenes.surfaces import any_surface, felt, wood

VIEW = (360, 480)
MARGIN = 16
"""The floor is this much larger than the view on every side, for a camera that moves."""
_SHAPE = (VIEW[0] + 2 * MARGIN, VIEW[1] + 2 * MARGIN)
MIDDLE = np.array(_SHAPE[::-1]) / 2
HALF_VIEW = np.array(VIEW[::-1]) / 2
_OTHER_SHAPES = ("d8", "d10", "d12", "d20")


class Mount(StrEnum):
    FIXED = "fixed"
    HAND_HELD = "hand-held"
    SWAYING_TRAY = "swaying-tray"


@dataclass(frozen=True)
class Tabletop:
    """`marks` are on the sides of every cube, in the order of its stamps.

    `numbered` are the dice of other shapes that join them, each with the number that it lands on.
    Dice stop inside a superellipse of `half_extent` and `squareness`. `outside` masks what is not
    the tray. `camera_height` is in die widths and `shutter` in seconds.
    """

    renderer: Renderer
    die: float
    dice_set: str
    marks: tuple[str, ...]
    cubes: tuple[Solid, ...]
    half_extent: Floats
    squareness: float
    outside: Image | None
    mount: Mount
    fps: float
    shutter: float
    grain: float
    auto_exposure: bool
    camera_height: float
    numbered: tuple[tuple[Solid, str], ...]

    def scale_at(self, height: float) -> float:
        """How much larger a thing looks that far above the floor."""
        return self.camera_height / (self.camera_height - height)

    def holds(self, places: Floats) -> Floats:
        """Whether dice at these places would be in the tray and wholly in view."""
        shares = np.abs(places - MIDDLE) / self.half_extent
        return np.asarray((shares**self.squareness).sum(-1) <= 1)


def to_edge(heading: float) -> float:
    """From the middle of the view to its edge, along `heading`."""
    return float((HALF_VIEW / np.maximum(np.abs(direction(heading)), 1e-6)).min())


def random_table(
    rng: Generator, fps: float | None = None, mount: Mount | None = None, mixed: bool = False
) -> Tabletop:
    any_fps = pick(rng, (10, 12, 15, 15, 20, 24, 30, 30, 30, 60))
    any_mount = pick(rng, (*[Mount.FIXED] * 8, Mount.HAND_HELD, Mount.SWAYING_TRAY))
    fps, mount = fps or any_fps, mount or any_mount
    die, dice_set = rng.triangular(23, 29, 44), pick(rng, ("d6", "heroquest"))
    if mixed:
        # Numerals need more pixels than pips do.
        die, dice_set = rng.uniform(40, 46), "d6"
    floor = pick(rng, (felt(rng, _SHAPE, die), any_surface(rng, _SHAPE, die, ())))
    ground = np.array(cv2.mean(floor)[:3])
    half, squareness, outside = HALF_VIEW - 8 * (mount is not Mount.FIXED), 12.0, None
    if rng.random() < 0.6:
        half, squareness = half - rng.uniform(8, 22, 2), pick(rng, (12, 12, 12, 2.5))
        floor, outside = _with_rim(rng, floor, die, half, squareness)
    lean = direction(rng.uniform(0, 7)) * np.radians(rng.triangular(0, 4, 20))
    height, hard = rng.uniform(16, 36), rng.random() < 0.3
    renderer = Renderer(
        shaded(floor, 1 + between(rng, 0.02, 0.1) * noise(rng, _SHAPE, 200)),
        lean,
        spread=min(1 / (die * height), 0.001),
        lamps=(tipped(direction(rng.uniform(0, 7)) * rng.triangular(0, 0.5, 0.85)) @ UP,),
        ambient=rng.uniform(0.4, 0.6) if hard else rng.uniform(0.55, 0.88),
        softness=between(rng, 0.03, 0.1) if hard else between(rng, 0.08, 0.25),
    )
    marks, stamps = _sides(dice_set)
    colours = pick(rng, (1, 1, 1, 2))
    return Tabletop(
        renderer,
        die,
        dice_set,
        marks,
        tuple(replace(_cube(rng, ground, dice_set), stamps=stamps) for _ in range(colours)),
        half_extent=half - die * 1.1 - np.abs(lean) * die,
        squareness=squareness,
        outside=outside,
        mount=mount,
        fps=fps,
        shutter=min(between(rng, 1 / 200, 1 / 30), 1 / fps),
        grain=between(rng, 0.7, 3),
        auto_exposure=rng.random() < 0.35,
        camera_height=height,
        numbered=tuple(_numbered(rng, shape) for shape in _OTHER_SHAPES if mixed),
    )


def _numbered(rng: Generator, shape: str) -> tuple[Solid, str]:
    mark = pick(rng, SHAPES[shape])
    return numbered_die(shape, mark), mark


@cache
def _sides(dice_set: str) -> tuple[tuple[str, ...], tuple[Image, ...]]:
    sides = dice_of(BUILT_IN_SETS[dice_set])
    # Opposite pips add up to seven.
    sides = [sides[index] for index in (0, 1, 2, 5, 4, 3)]
    return tuple(mark for mark, _ in sides), tuple(cube.stamps[2] for _, cube in sides)


def _cube(rng: Generator, ground: Floats, dice_set: str) -> Solid:
    """Plain dice that stand out from the floor: this tests settling, not reading."""
    while True:
        body = colour(rng, (0.07, 0.17), (0, 0.3), (0.75, 1))
        if rng.random() < (0.5 if dice_set == "d6" else 0.1):
            body = colour(rng, saturation=(0.3, 1), value=(0.1, 1))
        if np.abs(body - ground).max() > 45 and (dice_set == "d6" or brightness(body) > 140):
            break
    ink = colour(
        rng, saturation=(0, 0.15), value=(0.02, 0.15) if brightness(body) > 125 else (0.9, 1)
    )
    return replace(
        plain_cube(body, ink),
        sphere=rng.uniform(1.42, 1.6),
        bevel=rng.uniform(0.08, 0.2),
        gloss=between(rng, 0.08, 0.35),
        engraving=rng.uniform(0, 0.4),
    )


def _with_rim(
    rng: Generator, floor: Image, die: float, half: Floats, squareness: float
) -> tuple[Image, Image]:
    angles = np.linspace(0, 2 * np.pi, 240, endpoint=False)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    unit = np.sign(circle) * np.abs(circle) ** (2 / squareness)
    breadth = rng.uniform(6, 16)
    outline = MIDDLE + unit * (half + breadth / 2)
    rim, tray = np.zeros(_SHAPE, np.uint8), np.zeros(_SHAPE, np.uint8)
    stroke(rim, outline, breadth, closed=True)
    fill(tray, outline)
    floor = blended(any_surface(rng, _SHAPE, die, ()), floor, tray / np.float32(255))
    floor = shaded(floor, 1 - softened(rim, breadth * 0.7) / np.float32(400))
    floor = blended(floor, pick(rng, (wood, felt))(rng, _SHAPE, die), rim / np.float32(255))
    return floor, (cv2.max(tray, rim) < 128).astype(np.uint8)
