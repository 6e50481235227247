"""Random labelled pictures of dice at rest."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from models.inputs import Placement
from models.pixels import Floats, Image
from models.scenes.artwork import (
    OTHER,
    SYMBOLS,
    Artwork,
    MarkedSolid,
    side_stamps,
    with_drawing,
    with_pips,
)
from models.scenes.clutter import Litter, hand_mask, skin
from models.scenes.lens import photograph
from models.scenes.materials import flat_reach
from models.scenes.numbered import WIDTHS, random_numbered
from models.scenes.paint import between, box, direction, fill, filled, pick, turned
from models.scenes.renderer import UP, Pose, Renderer, rotation, tipped
from models.scenes.surfaces import any_surface
from models.scenes.variety import USUAL, Variety

# Some numbered dice are wider than the cubes that they are thrown with.
_ROOM_FOR_POLYHEDRA = 1.2
_LEAST_FACING = 0.35


@dataclass(frozen=True)
class Side:
    """A numbered side that shows: where its middle is, and where it faces, as x + iy."""

    place: complex
    lean: complex
    mark: str


@dataclass(frozen=True)
class SceneDie:
    """A die almost wholly out of sight is `Placement.NO_DIE`.

    `lean` is the x and y, in the picture, of a unit vector out of its top, if that is known.
    A die with numerals has a `shape`, and the first of its `sides` is the top.
    """

    x: float
    y: float
    size: float
    mark: str
    glyph: int
    placement: Placement
    lean: tuple[float, float] = (np.nan, np.nan)
    shape: str | None = None
    sides: tuple[Side, ...] = ()
    ornate: bool = False


@dataclass(frozen=True)
class Scene:
    """`decoys` are the places of clutter."""

    picture: Image
    dice: tuple[SceneDie, ...]
    decoys: tuple[Floats, ...]


def _direction(rng: Generator, length: float) -> Floats:
    return direction(rng.uniform(0, 2 * np.pi), length)


def random_renderer(rng: Generator, floor: Image, die: float, variety: Variety = USUAL) -> Renderer:
    lamps = [
        tipped(_direction(rng, rng.triangular(0, 0.55, 1.15))) @ UP
        for _ in range(pick(rng, (1, 1, 1, 2)))
    ]
    hard = rng.random() < 0.4
    return Renderer(
        floor,
        lean=_direction(rng, np.radians(rng.triangular(*variety.slants))),
        spread=min(1 / (die * between(rng, 14, 60)), 0.5 / max(floor.shape)),
        lamps=tuple(lamps),
        ambient=rng.uniform(0.15, 0.6) if hard else rng.uniform(0.5, 0.92),
        softness=between(rng, 0.015, 0.1) if hard else between(rng, 0.06, 0.35),
    )


def _apart(first: tuple[Floats, float], second: tuple[Floats, float], die: float) -> bool:
    """Whether two squares, each a centre and an angle, do not overlap."""
    offset = first[0] - second[0]
    if offset @ offset > 2 * die * die:
        return True
    twist = first[1] - second[1]
    needed = die / 2 * (1 + (abs(np.cos(twist)) + abs(np.sin(twist))) ** 0.75)
    return any(np.abs(turned(offset, -angle)).max() >= needed for angle in (first[1], second[1]))


def _layout(
    rng: Generator, extent: Floats, die: float, count: int, rows_share: float
) -> list[tuple[Floats, float]]:
    """Centres and angles on the floor, about its middle: scattered, huddled or in rows."""
    style = rng.random()
    if style < rows_share:
        angle, pitch = rng.uniform(0, 7), die * pick(rng, (1.02, rng.uniform(1.02, 1.3)))
        columns = int(np.ceil(np.sqrt(count * rng.uniform(1, 2))))
        cells = np.array([divmod(index, columns) for index in range(count)], float).reshape(-1, 2)
        cells -= cells.sum(0) / max(count, 1) + rng.normal(0, 0.5, 2)
        return [(turned(cell * pitch, angle), angle + rng.normal(0, 0.03)) for cell in cells]
    huddle = 0.85 if style < 0.45 else 0.15
    spots: list[tuple[Floats, float]] = []
    for _ in range(count * 8):
        spot = (rng.uniform(-0.5, 0.5, 2) * extent, rng.uniform(0, 7))
        if spots and rng.random() < huddle:
            beside = pick(rng, spots)
            spot = (beside[0] + _direction(rng, die * rng.uniform(1, 1.4)), spot[1])
        inside = (np.abs(spot[0]) < extent / 2).all()
        if len(spots) < count and inside and all(_apart(spot, other, die) for other in spots):
            spots.append(spot)
    return spots


def _marked_dice(
    rng: Generator, artwork: Artwork, count: int, variety: Variety
) -> list[MarkedSolid]:
    matching = rng.random() < variety.matching_share
    cube = variety.material(rng)
    style, others = variety.pip_style(rng, flat_reach(cube)), side_stamps(rng, cube, artwork)
    pips, blanks, symbols = variety.mark_shares
    dice = []
    for _ in range(count):
        if not matching:
            cube = variety.material(rng)
            style = variety.pip_style(rng, flat_reach(cube))
        if variety.numbered_share and rng.random() < variety.numbered_share:
            dice.append(random_numbered(rng, cube, artwork))
            continue
        kind = rng.random()
        if kind < pips:
            dice.append(with_pips(rng, cube, style, pick(rng, (1, 2, 3, 4, 5, 6, 1, 6))))
            continue
        mark = "blank" if kind < blanks else pick(rng, (*SYMBOLS, "skull", "skull", "shield"))
        if kind > symbols and artwork.glyphs:
            mark = OTHER
        dice.append(with_drawing(rng, cube, artwork, mark, others))
    return [each if each.shape else variety.adorned(rng, each) for each in dice]


def _posed(
    rng: Generator, renderer: Renderer, solids: list[MarkedSolid], die: float, variety: Variety
) -> list[tuple[Pose, Placement]]:
    extent = np.array(renderer.floor.shape[1::-1], float)
    squash = tipped(renderer.lean)[:2, :2]
    smallest = pick(rng, variety.smallest)
    posed: list[tuple[Pose, Placement]] = []
    room = die * (_ROOM_FOR_POLYHEDRA if variety.numbered_share else 1)
    spots = _layout(rng, extent * variety.reach, room, len(solids), variety.rows_share)
    for marked, (spot, angle) in zip(solids, spots, strict=False):
        place = extent / 2 + squash @ spot - renderer.lean * die
        pose = Pose(marked.solid, place, die * rng.uniform(smallest, 1), rotation((0, 0, angle)))
        placement, chance = Placement.FLAT, rng.random()
        if marked.solid.polyhedron:
            pose = replace(pose, width=pose.width * WIDTHS[marked.shape or ""])
        elif chance < 0.03:
            turn = tipped(_direction(rng, np.radians(rng.uniform(25, 45)))) @ pose.turn
            # Otherwise one of its sides would pass for its top.
            if np.abs((renderer.view_at(place) @ turn)[2]).argmax() == 2:
                pose, placement = replace(pose, turn=turn), Placement.COCKED
        elif chance < 0.045 and posed and posed[-1][1] is Placement.FLAT:
            on_top = posed[-1][0].place + _direction(rng, die * rng.uniform(0.1, 0.45))
            pose = replace(pose, place=on_top, width=die * 1.05, lift=2)
            placement = Placement.STACKED
        posed.append((pose, placement))
    return posed


def _cover(rng: Generator, floor: Image, poses: list[Pose], die: float) -> tuple[Image, Image]:
    """The mask and the paint of a hand, or of a rim or a card that hangs over a die."""
    shape, angle = floor.shape[:2], rng.uniform(0, 7)
    if not poses or rng.random() < 0.4:
        away = turned(np.array([rng.uniform(2, 6) * die, rng.normal(0, die)]), angle)
        palm = np.array(shape[::-1]) / 2 - away
        return hand_mask(shape, palm, angle, die, rng.uniform(0, 0.25)), skin(rng, shape, die)
    mask, depth = np.zeros(shape, np.uint8), die * between(rng, 0.2, 1.5)
    slab = box(depth, die * rng.uniform(2, 9)) + np.array([depth + rng.normal(0, die / 6), 0])
    fill(mask, turned(slab, angle) + pick(rng, poses).place)
    return mask, any_surface(rng, shape, die, ())


def _sides(
    marked: MarkedSolid, turn: Floats, centre: complex, halves: tuple[float, float]
) -> tuple[Side, ...]:
    """The top, and the others that face the camera. `halves` are half its width and height."""
    shape = marked.solid.polyhedron
    if not marked.shape:
        return ()
    if shape and not shape.has_top:
        return (Side(centre, complex(*turn[:2, 2]), marked.mark),)
    axes = np.vstack([np.eye(3), -np.eye(3)])
    normals, middles = (shape.frames[:, 2], shape.middles) if shape else (axes, axes - UP)
    facing, offsets = normals @ turn.T, middles @ turn[:2].T * halves
    top = int(normals[:, 2].argmax())
    shown = [at for at, z in enumerate(facing[:, 2]) if z > _LEAST_FACING and at != top]
    return tuple(
        Side(centre + complex(*offsets[at]), complex(*facing[at, :2]), marked.numbers[at])
        for at in (top, *shown)
    )


def random_scene(
    rng: Generator,
    shape: tuple[int, int],
    die: float,
    count: int,
    artwork: Artwork,
    variety: Variety = USUAL,
) -> Scene:
    """Up to `count` dice about `die` px wide, on any surface and in any light."""
    # A stretched scene is drawn true, at another width, and then resized.
    stretch = between(rng, *variety.stretches) if rng.random() <= variety.stretched_share else 1
    size, shape, die = shape[::-1], (shape[0], round(shape[1] / stretch)), die / stretch**0.5
    solids = _marked_dice(rng, artwork, count, variety)
    floor = variety.surface(rng, shape, die, artwork.backdrops)
    if solids and rng.random() < 0.1:
        # Dice the colour of the table are told from it by little more than their shading.
        camouflage = solids[0].solid.body[0, 0] * rng.uniform(0.7, 1.05) + rng.normal(0, 8, 3)
        floor = cv2.addWeighted(floor, 0.08, filled(shape, camouflage), 0.92, 0)
    extent = np.array(shape[::-1])
    decoys = tuple(rng.random((pick(rng, (0, 0, 1, 2, 3)) + 4 * (count == 0), 2)) * extent)
    for place in decoys:
        pick(rng, variety.clutter)(Litter(rng, floor, die, artwork.glyphs, artwork.things), place)
    renderer = random_renderer(rng, floor, die, variety)
    if rng.random() < variety.steep_share:
        lean = _direction(rng, np.radians(rng.uniform(*variety.steep_slants)))
        renderer = replace(renderer, lean=lean, spread=renderer.spread / 2)
    posed = _posed(rng, renderer, solids, die, variety)
    poses = [pose for pose, _ in posed]
    renderer = variety.relit(rng, renderer, poses)
    cover = _cover(rng, floor, poses, die) if rng.random() < variety.covered_share else None
    picture, drawn = renderer.draw(poses, cover[0] if cover else None)
    if cover:
        Litter(rng, picture, die, ()).raise_up(*cover, die * between(rng, 0.1, 0.6))
    dice = []
    for marked, (pose, placement), seen in zip(solids, posed, drawn, strict=False):
        if seen.visible < 0.8:
            placement = Placement.HIDDEN if seen.visible > 0.35 else Placement.NO_DIE
        x, y = seen.centre * (stretch, 1)
        turn = renderer.view_at(pose.place) @ pose.turn
        dice.append(
            SceneDie(
                x,
                y,
                pose.width * stretch**0.5,
                marked.mark,
                marked.glyph,
                placement,
                (turn[0, 2], turn[1, 2]),
                marked.shape,
                _sides(marked, turn, complex(x, y), (pose.width / 2 * stretch, pose.width / 2)),
                marked.ornate,
            )
        )
    picture = photograph(rng, picture, die * variety.detail)
    picture = cv2.resize(picture, size, interpolation=cv2.INTER_CUBIC)
    return Scene(picture, tuple(dice), tuple(place * (stretch, 1) for place in decoys))
