"""Our own families of skulls, shields, discs, bursts and bangs, never the same twice.

A drawing is a square ink mask, `SIDE` px wide. Shapes are given from -1 to 1, y downwards.
"""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from models.pixels import Floats, Image
from models.scenes.paint import fill, noise, oval, pick, stroke, turned

SIDE = 96


def _blank() -> Image:
    return np.zeros((SIDE, SIDE), np.uint8)


def _px(points: Floats | Sequence[Sequence[float]]) -> Floats:
    return np.asarray(np.multiply(points, SIDE * 0.44) + SIDE / 2)


def _shape(*outlines: Floats | Sequence[Sequence[float]]) -> Image:
    mask = _blank()
    for outline in outlines:
        fill(mask, _px(outline))
    return mask


def _mirrored(points: Floats) -> Floats:
    return np.asarray(points * [-1, 1])


def _shrunk(mask: Image, by: float) -> Image:
    width = 2 * round(by) + 1
    return cv2.erode(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width)))


def rim(mask: Image, width: float) -> Image:
    return cv2.subtract(mask, _shrunk(mask, width))


def resized(mask: Image, scale: float, lift: float = 0) -> Image:
    shift = SIDE / 2 * (1 - scale)
    matrix = np.array([[scale, 0, shift], [0, scale, shift - lift * SIDE]])
    return cv2.warpAffine(mask, matrix, (SIDE, SIDE))


def _eyes(rng: Generator, across: float, down: float, size: float) -> Image:
    eye = oval((0, 0), size, size * rng.uniform(0.65, 1.25))
    if rng.random() < 0.55:
        eye[:, 1] = np.maximum(eye[:, 1], -size * rng.uniform(0.1, 0.6))
    eye = turned(eye, rng.uniform(-0.6, 0.25)) + np.array([across, down])
    return _shape(eye, _mirrored(eye))


def skull(rng: Generator) -> Image:
    width, height = rng.uniform(0.52, 0.82), rng.uniform(0.55, 0.72)
    jaw, chin = width * rng.uniform(0.48, 0.8), rng.uniform(0.68, 1)
    cheek = np.array([[width * rng.uniform(0.75, 1.05), rng.uniform(0.1, 0.35)], [jaw, 0.48]])
    half = np.vstack([[[width * 0.8, -0.2]], cheek, [[jaw, chin - 0.15], [jaw * 0.65, chin]]])
    head = _shape(oval((0, height - 0.98), width, height), np.vstack([half, _mirrored(half)[::-1]]))
    level = rng.uniform(-0.18, 0.14)
    features = _eyes(rng, width * rng.uniform(0.38, 0.5), level, width * rng.uniform(0.2, 0.34))
    nose = rng.uniform(0.06, 0.13)
    fill(features, _px([[0, level + 0.15], [nose, level + 0.38], [-nose, level + 0.38]]))
    mouth, line = rng.uniform(0.52, 0.62), rng.uniform(1, 3.4)
    gums = min(chin, mouth + rng.uniform(0.13, 0.4))
    for x in np.linspace(-jaw * 0.6, jaw * 0.6, rng.integers(2, 6)):
        stroke(features, _px([[x, mouth], [x, gums]]), line)
    for y in (mouth, gums)[: rng.integers(3)]:
        stroke(
            features, _px([[-jaw, y - 0.08], [-jaw / 2, y], [jaw / 2, y], [jaw, y - 0.08]]), line
        )
    if rng.random() < 0.55:
        drawing = cv2.max(rim(head, rng.uniform(2, 6.5)), cv2.min(features, head))
    else:
        drawing = cv2.subtract(head, features)
    return _over_crossbones(rng, drawing, head) if rng.random() < 0.13 else drawing


def _over_crossbones(rng: Generator, drawing: Image, head: Image) -> Image:
    bones, top, scale = _blank(), rng.uniform(-0.7, 0.3), rng.uniform(0.6, 0.75)
    bone = np.array([[-0.8, top], [0.8, 0.75]])
    for ends in (bone, _mirrored(bone)):
        stroke(bones, _px(ends), 6)
        for end in ends:
            fill(bones, _px(oval(end, 0.12, 0.17)))
    lift = (top + 0.7) * 0.13
    bones = cv2.subtract(bones, resized(head, scale + 0.08, lift))
    return cv2.max(bones, resized(drawing, scale, lift))


def _heraldry(rng: Generator, emblems: Sequence[Image]) -> Image:
    kind = rng.random()
    if kind < 0.55 and emblems:
        return resized(pick(rng, emblems), rng.uniform(0.55, 0.85), 0.04)
    if kind < 0.65:
        beast = (noise(rng, (SIDE, SIDE), rng.uniform(7, 13)) > -0.1).astype(np.uint8) * 255
        return cv2.min(beast, _shape(oval((0, -0.1), 0.48, 0.65)))
    charge = _blank()
    if kind < 0.74:
        fill(charge, _px([[0, -1], [1, -1], [1, 0], [-1, 0], [-1, 1], [0, 1]][: pick(rng, (4, 6))]))
    elif kind < 0.88:
        bars: tuple[Sequence[Sequence[Sequence[float]]], ...] = (
            [[[0, -1], [0, 1]], [[-1, -0.2], [1, -0.2]]],
            [[[-1, -1], [1, 0.8]]],
            [[[-1, 0.5], [0, -0.3], [1, 0.5]]],
        )
        for bar in pick(rng, bars):
            stroke(charge, _px(bar), rng.uniform(4, 14))
    return charge


def shield(rng: Generator, emblems: Sequence[Image] = ()) -> Image:
    width, top, waist = rng.uniform(0.62, 0.88), rng.uniform(-0.88, -0.68), rng.uniform(-0.5, 0.25)
    along = np.linspace(0, 1, 10)
    flank = np.column_stack(
        [width * (1 - along ** rng.uniform(1.4, 3.2)), waist + along * (1 - waist)]
    )
    peak = pick(rng, (0, 0, rng.uniform(0.05, 0.25), rng.uniform(-0.1, 0.2)))
    brow = [[0, top - peak], [width / 2, top - peak * rng.uniform(-0.3, 0.8)], [width, top]]
    half = np.vstack([brow, flank])
    plate = _shape(np.vstack([half, _mirrored(half)[::-1]]))
    line = rng.uniform(2, 6.5)
    charge = _heraldry(rng, emblems)
    style = rng.random()
    if style < 0.55:
        return cv2.max(rim(plate, line), cv2.min(charge, plate))
    if style < 0.8:
        return cv2.subtract(plate, cv2.min(charge, _shrunk(plate, line)))
    return cv2.max(rim(plate, 3), cv2.subtract(_shrunk(plate, line + 4), charge))


def black_shield(rng: Generator) -> Image:
    """A pale, fanged skull in a solid disc."""
    width, height = rng.uniform(0.36, 0.58), rng.uniform(0.28, 0.45)
    level = rng.uniform(-0.42, -0.18)
    gum, tip = level + height * rng.uniform(0.6, 1.1), rng.uniform(0.55, 0.84)
    outer, thick = width * rng.uniform(0.75, 1), rng.uniform(0.14, 0.26)
    fang = np.array(
        [[outer, gum], [outer, (gum + tip) / 2], [outer * 0.6, tip], [outer - thick, gum]]
    )
    parts = [oval((0, level), width, height), fang, _mirrored(fang)]
    if rng.random() < 0.7:
        parts.append(oval((0, gum + 0.22), rng.uniform(0.08, 0.2), rng.uniform(0.1, 0.25)))
    if rng.random() < 0.25:
        horn = np.array([[width, level], [width + 0.1, level - 0.45], [width / 2, level - 0.2]])
        parts += [horn, _mirrored(horn)]
    eyes = _eyes(rng, width * 0.45, level + 0.03, width * rng.uniform(0.2, 0.3))
    return cv2.subtract(_shape(oval((0, 0), 1, 1)), cv2.subtract(_shape(*parts), eyes))


def burst(rng: Generator) -> Image:
    points, ragged = int(rng.integers(7, 16)), rng.uniform(0, 0.2)
    angles = (np.arange(2 * points) + rng.normal(0, ragged, 2 * points)) * np.pi / points
    reach = np.tile([1, rng.uniform(0.38, 0.68)], points) * (
        1 - 2 * ragged * rng.random(2 * points)
    )
    star = _shape(np.column_stack([np.cos(angles), np.sin(angles)]) * reach[:, None])
    style = rng.random()
    if style < 0.45:
        return star
    if style < 0.7:
        return cv2.subtract(star, resized(star, rng.uniform(0.35, 0.65)))
    return cv2.max(rim(star, rng.uniform(2, 4)), resized(star, rng.uniform(0.01, 0.5)))


def bang(rng: Generator) -> Image:
    gap, fan, slant = rng.uniform(0.42, 0.62), rng.uniform(0, 0.28), pick(rng, (0, 0, 0.2))
    head = gap * rng.uniform(0.2, 0.42)
    foot, dot = head * rng.uniform(0.35, 1), head * rng.uniform(0.75, 1.05)
    bar = np.array([[-head, -0.8], [head, -0.8], [foot, 0.28], [-foot, 0.28]])
    point = oval((0, 0.62), dot, dot)[:: pick(rng, (1, 1, 7))]
    outer = rng.uniform(0.75, 1)
    parts = [
        turned(part * (outer if place else 1), place * fan) + np.array([place * gap, 0])
        for place in (-1, 0, 1)
        for part in (bar, point)
    ]
    return _shape(*((part - part[:, 1:] * np.array([slant, 0])) * 0.85 for part in parts))
