"""Turns labelled photos into tiles, with a rough finder to tighten their loose labels."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from models.inputs import OUTSIDE, Placement
from models.pixels import Image
from models.runtime import Network
from models.scenes.artwork import OTHER, SYMBOLS, Artwork, random_stamp
from models.scenes.lens import photograph
from models.scenes.materials import plain_cube
from models.scenes.paint import between, blended, filled, pick
from models.scenes.trays import Scene, SceneDie
from models.spots import merged, padded, votes
from models.training.pool import DIE_SIZES, NUMBERED_SIZES, TILE


class RealSet(NamedTuple):
    """`top_share` is a die's usual width over its label's size.

    `refaced` is the share of ones, twos and threes that get a drawing in place of their pips.
    """

    top_share: float
    refaced: float = 0
    tiles_anywhere: int = 6
    fifth_held_out: bool = True
    true_centres: bool = False


# Few marbled dice are refaced, or their ones, twos and threes would be rare, and read as more.
REAL_SETS = {
    "byler": RealSet(0.68, 0.55),
    "penlington": RealSet(0.95, 0.55, 3, true_centres=True),
    "marbled": RealSet(0.64, 0.12, 12, fifth_held_out=False),
    "lurig": RealSet(0.8, tiles_anywhere=1, fifth_held_out=False),
}
_RESAMPLERS = (cv2.INTER_AREA, cv2.INTER_LINEAR)
_TEST_EVERY = 5
_PLAINLY_A_DIE = 0.7


def _tightened(finder: Network, photo: Image, label: SceneDie, loose: float) -> SceneDie:
    found = []
    for shrink in (label.size / 16, label.size / 28):
        patch = cv2.getRectSubPix(photo, (round(96 * shrink),) * 2, (label.x, label.y))
        small = cv2.resize(patch, (96, 96), interpolation=cv2.INTER_AREA)
        rows = votes(finder(small[None])[0][0], 0.1)
        rows[:, :3] = (rows[:, :3] - (47.5, 47.5, 0)) * shrink
        found.append(rows[np.hypot(rows[:, 0], rows[:, 1]) < loose * 0.33])
    for dx, dy, size, _ in merged(np.vstack(found)):
        if 0.6 < size / label.size < 1.9:
            return replace(label, x=label.x + dx, y=label.y + dy, size=size)
    return label


def _unlabelled(finder: Network, photo: Image, dice: Sequence[SceneDie]) -> Iterator[SceneDie]:
    """What the labels seem to have left out. It is taught neither as a die nor as none."""
    usual = float(np.median([die.size for die in dice]))
    scale = 20 / usual
    small = padded(cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
    for x, y, size, _ in merged(votes(finder(small[None])[0][0], _PLAINLY_A_DIE, scale)):
        apart = min(np.hypot(die.x - x, die.y - y) for die in dice)
        if apart > usual * 0.8 and 0.7 < size / usual < 1.4:
            yield SceneDie(x, y, size, "blank", -1, Placement.NO_DIE)


def _training_photos(finder: Network, folder: Path) -> Iterator[tuple[Image, list[SceneDie]]]:
    real = REAL_SETS[folder.name]
    for number, line in enumerate((folder / "labels.jsonl").read_text().splitlines(), start=1):
        labels = json.loads(line)
        if not labels["dice"] or (real.fifth_held_out and number % _TEST_EVERY == 0):
            continue
        photo, dice = cv2.imread(str(folder / labels["source"])), []
        for d in labels["dice"]:
            x, y, size = d["x"], d["y"], d["size"] * real.top_share
            # A die whose top the frame cuts is taught neither as a die nor as none.
            cut_off = min(x, y, photo.shape[1] - x, photo.shape[0] - y) < size * 0.55
            placement = Placement.NO_DIE if cut_off else Placement.FLAT
            label = SceneDie(x, y, size, d["mark"], -1, placement, shape=d.get("shape"))
            tight = _tightened(finder, photo, label, d["size"])
            dice.append(replace(label, size=tight.size) if real.true_centres else tight)
        yield photo, [*dice, *_unlabelled(finder, photo, dice)]


def _refaced(rng: Generator, picture: Image, die: SceneDie, artwork: Artwork) -> SceneDie:
    """Print a drawing in place of a die's few pips, so that not every real die has pips."""
    side = round(die.size)
    left, top = round(die.x - side / 2 + 0.5), round(die.y - side / 2 + 0.5)
    if side < 16 or min(left, top) < 0 or max(left, top) + side > TILE:
        return die
    patch = picture[top : top + side, left : left + side]
    reach = round(side * (0.25 if die.mark == "1" else 0.47))
    flat = cv2.circle(np.zeros((side, side), np.uint8), (side // 2,) * 2, reach, (1,), -1) > 0
    body = np.median(patch[side // 5 : -side // 5, side // 5 : -side // 5], axis=(0, 1))
    contrast = np.abs(patch - body).max(2) * flat
    if contrast.max() < 60:
        return die
    ink = patch[contrast >= contrast.max() * 0.75].mean(0)
    pips = cv2.dilate((contrast > contrast.max() * 0.3).astype(np.uint8), np.ones((3, 3)))
    clean = cv2.inpaint(patch, pips, 2, cv2.INPAINT_TELEA)
    if die.mark == "1" and rng.random() < 0.2:
        patch[:] = clean
        return replace(die, mark="blank")
    mark = pick(rng, (*SYMBOLS, "skull", "shield", *(OTHER,) * 4))
    glyph = int(rng.integers(len(artwork.glyphs))) if mark == OTHER else -1
    drawing = artwork.glyphs[glyph] if mark == OTHER else artwork.symbol(rng, mark)
    stamp = random_stamp(rng, replace(plain_cube(body, ink), sphere=1.35), drawing)
    share = cv2.resize(stamp, (side, side), interpolation=cv2.INTER_AREA) / 255
    patch[:] = blended(clean, filled(patch.shape, ink), cv2.GaussianBlur(share, (0, 0), 0.5))
    return replace(die, mark=mark, glyph=glyph)


def _tile(
    rng: Generator,
    photo: Image,
    dice: Sequence[SceneDie],
    artwork: Artwork,
    anywhere: bool,
    refaced: float,
) -> Scene:
    chosen = pick(rng, dice)
    # A reader that does not know the dice's size looks at the room's things at every size.
    zoom = between(rng, 0.25, 3) if anywhere and rng.random() < 0.6 else 1
    scale = rng.uniform(*(NUMBERED_SIZES if chosen.shape else DIE_SIZES)) / chosen.size * zoom
    middle = (np.array([chosen.x, chosen.y]) + rng.normal(0, chosen.size * 1.3, 2)) * scale
    small = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=pick(rng, _RESAMPLERS))
    if anywhere:
        middle = rng.random(2) * small.shape[1::-1]
    matrix = cv2.getRotationMatrix2D(tuple(middle), rng.uniform(0, 360), 1)
    matrix[:, 2] += TILE / 2 - middle
    picture = cv2.warpAffine(
        small, matrix, (TILE, TILE), flags=cv2.INTER_CUBIC, borderValue=OUTSIDE
    )
    placed = []
    for die in dice:
        x, y = matrix @ [(die.x + 0.5) * scale - 0.5, (die.y + 0.5) * scale - 0.5, 1]
        moved = replace(die, x=x, y=y, size=die.size * scale)
        inside = min(x, y, TILE - x, TILE - y) / moved.size
        if inside < 0.4 or zoom != 1:
            moved = replace(moved, placement=Placement.NO_DIE)
        elif die.mark in ("1", "2", "3") and rng.random() < refaced:
            moved = _refaced(rng, picture, moved, artwork)
        if inside > -1:
            placed.append(moved)
    if rng.random() < 0.35:
        picture = photograph(rng, picture, DIE_SIZES[0])
    return Scene(picture, tuple(placed), ())


def real_scenes(rng: Generator, finder: Network, folder: Path, artwork: Artwork) -> Iterator[Scene]:
    real = REAL_SETS[folder.name]
    for photo, dice in _training_photos(finder, folder):
        for index in range(len(dice) + real.tiles_anywhere):
            yield _tile(rng, photo, dice, artwork, index < real.tiles_anywhere, real.refaced)
