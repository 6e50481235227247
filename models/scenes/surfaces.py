"""What dice land on. Every function takes the canvas shape and the width of a die in pixels."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np
from numpy.random import Generator

from models.pixels import Floats, Image
from models.scenes.paint import between, blended, colour, filled, noise, pick, shaded

Shape = tuple[int, ...]


def _any_colour(rng: Generator) -> Floats:
    kind = rng.random()
    if kind < 0.2:
        return colour(rng, saturation=(0, 0.12), value=(0.6, 1))
    if kind < 0.38:
        return colour(rng, saturation=(0, 0.5), value=(0.03, 0.25))
    if kind < 0.55:
        return colour(rng, (0.03, 0.13), (0.1, 0.5), (0.3, 0.85))
    return colour(rng, saturation=(0.2, 1), value=(0.15, 0.85))


def bent_axes(rng: Generator, shape: Shape, wobble: float) -> tuple[Floats, Floats]:
    """Pixel coordinates, turned at random and bent by `wobble` px."""
    rows = np.arange(shape[0], dtype=np.float32)[:, None]
    columns = np.arange(shape[1], dtype=np.float32)[None, :]
    angle = rng.uniform(0, np.pi) if rng.random() < 0.7 else rng.normal(0, 0.05)
    cos, sin = float(np.cos(angle)), float(np.sin(angle))
    grain = between(rng, 12, 120)
    return (
        columns * cos + rows * sin + wobble * noise(rng, shape, grain),
        rows * cos - columns * sin + wobble * noise(rng, shape, grain),
    )


def _sampled(texture: Image, u: Floats, v: Floats) -> Image:
    return cv2.remap(texture, u, v, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)


def felt(rng: Generator, shape: Shape, die: float) -> Image:
    nap = between(rng, 0.004, 0.14) * noise(rng, shape, between(rng, 1, 3))
    wear = between(rng, 0.005, 0.08) * noise(rng, shape, die * between(rng, 0.4, 4))
    return shaded(filled(shape, _any_colour(rng)), 1 + nap + wear)


def wood(rng: Generator, shape: Shape, die: float) -> Image:
    u, v = bent_axes(rng, shape, between(rng, 0.3, 6))
    board = (128, 384)
    rings = np.sin(noise(rng, board, die * between(rng, 0.5, 2), 5) * rng.uniform(2, 12))
    fibres = noise(rng, board, between(rng, 1, 4), between(rng, 4, 40))
    grain = between(rng, 0.02, 0.22) * rings + between(rng, 0.02, 0.18) * fibres
    if rng.random() < 0.3:
        grain[:2] -= 0.6
    base = filled(shape, colour(rng, (0.02, 0.12), (0.15, 0.9), (0.2, 0.95)))
    floor = shaded(base, 1 + _sampled(grain, u, v))
    if rng.random() < 0.3:
        varnish = np.clip(noise(rng, shape, die * 4), 0, 1) * (0.5 + 0.4 * _sampled(fibres, u, v))
        floor = blended(floor, filled(shape, np.full(3, 245.0)), varnish)
    return floor


def weave(rng: Generator, shape: Shape, die: float) -> Image:
    pitch = max(2.5, die * between(rng, 0.07, 0.7))
    u, v = bent_axes(rng, shape, pitch * rng.uniform(0.02, 0.35))
    u, v = u / pitch, v / (pitch * rng.uniform(0.7, 1.4))
    threads = np.abs(np.sin(u * np.pi) * np.sin(v * np.pi)) ** between(rng, 0.3, 2)
    cells = (rng.random((32, 32)) < rng.uniform(0.3, 1)).astype(np.float32)
    if rng.random() < 0.4:
        cells = (np.indices((32, 32)).sum(0) % pick(rng, (2, 4)) == 0).astype(np.float32)
    lit = threads * (0.2 + 0.8 * _sampled(cells, np.floor(u), np.floor(v)))
    bright = _any_colour(rng)
    dark = bright * rng.uniform(0.05, 0.7) if rng.random() < 0.7 else _any_colour(rng)
    fuzz = rng.uniform(0.03, 0.2) * noise(rng, shape, 1.5)
    return blended(filled(shape, dark), filled(shape, bright), lit * 1.3 + fuzz)


def carpet(rng: Generator, shape: Shape, die: float) -> Image:
    tuft = max(1.5, die * between(rng, 0.05, 0.4))
    pile = np.abs(noise(rng, shape, tuft, rng.uniform(0.7, 1.6))) ** rng.uniform(0.3, 1)
    relief = pile - np.roll(pile, (pick(rng, (-2, -1, 1)), pick(rng, (-1, 1, 2))), (0, 1))
    gain = 1 + rng.uniform(0.1, 0.7) * (pile - 0.8) + rng.uniform(0, 0.4) * relief
    return shaded(filled(shape, _any_colour(rng)), gain + 0.06 * noise(rng, shape, 1.3))


def stone(rng: Generator, shape: Shape, die: float) -> Image:
    grain = die * between(rng, 0.1, 3)
    field = noise(rng, shape, grain) + 0.4 * noise(rng, shape, max(1.0, grain / 3))
    veins = np.exp(-np.abs(field) * 6) if rng.random() < 0.5 else field * between(rng, 0.3, 4) - 1
    return blended(filled(shape, _any_colour(rng)), filled(shape, _any_colour(rng)), veins)


def printed(rng: Generator, shape: Shape, die: float) -> Image:
    """Checks, stripes, dots and the grid of a battle mat."""
    pitch = die * between(rng, 0.25, 3)
    u, v = bent_axes(rng, shape, between(rng, 0.1, 2))
    across, down = np.sin(u * (2 * np.pi / pitch)), np.sin(v * (2 * np.pi / pitch))
    crisp = pitch / 6
    pattern = pick(rng, ("checks", "gingham", "stripes", "dots", "grid"))
    if pattern == "checks":
        share = across * down * crisp * 2 + 0.5
    elif pattern == "gingham":
        share = (np.clip(across * crisp, -0.5, 0.5) + np.clip(down * crisp, -0.5, 0.5) + 1) / 2
    elif pattern == "stripes":
        share = (across - rng.uniform(0, 0.9)) * crisp
    elif pattern == "dots":
        share = (across + down - rng.uniform(0.7, 1.8)) * crisp
    else:
        share = (np.maximum(across, down) - rng.uniform(0.85, 0.98)) * crisp * 5
    return blended(felt(rng, shape, die), filled(shape, _any_colour(rng)), share)


def photographed(rng: Generator, shape: Shape, backdrop: Image) -> Image:
    u, v = bent_axes(rng, shape, 0)
    zoom = between(rng, 0.4, 2.2)
    u, v = u * zoom + rng.uniform(0, backdrop.shape[1]), v * zoom + rng.uniform(0, len(backdrop))
    patch = cv2.remap(backdrop, u, v, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    tint = colour(rng, saturation=(0, 0.6), value=(0.5, 1)) / 230
    if rng.random() < 0.5:
        tint = np.full(3, between(rng, 0.8, 1.8))
    return cv2.transform(patch, np.diag(tint)[:, rng.permutation(3)])


_SURFACES: tuple[Callable[[Generator, Shape, float], Image], ...] = (
    *(felt,) * 4,
    *(wood, weave, carpet, printed) * 2,
    stone,
)


def any_surface(rng: Generator, shape: Shape, die: float, backdrops: Sequence[Image]) -> Image:
    if backdrops and rng.random() < 0.45:
        return photographed(rng, shape, pick(rng, backdrops))
    return pick(rng, _SURFACES)(rng, shape, die)
