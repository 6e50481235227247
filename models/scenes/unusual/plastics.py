"""Marbled, two-tone, glittering and clear dice."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from models.pixels import Floats, Image
from models.scenes.materials import TEXTURE, ink_colour, random_cube, random_lamp
from models.scenes.paint import between, blended, brightness, colour, filled, noise, pick, shaded
from models.scenes.solid import Solid

# Ink must differ from the plastic under it by this much, in its most different colour.
_LEAST_CONTRAST = 70


def _plastic(rng: Generator) -> Floats:
    kind = rng.random()
    if kind < 0.2:
        return colour(rng, saturation=(0, 0.2), value=(0.6, 1))
    if kind < 0.36:
        return colour(rng, saturation=(0, 0.6), value=(0.05, 0.25))
    return colour(rng, saturation=(0.5, 1), value=(0.25, 0.95))


def _swirl(rng: Generator, grain: float) -> Floats:
    """Noise drawn out into curls, as stirred resin is."""
    rows, columns = np.indices(TEXTURE, np.float32)
    pull = grain * rng.uniform(0.1, 0.7)
    u, v = (axis + pull * noise(rng, TEXTURE, between(rng, 14, 40)) for axis in (columns, rows))
    field = noise(rng, TEXTURE, grain, between(rng, 0.5, 2.5))
    return cv2.remap(field, u, v, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)


def _marbled(rng: Generator, body: Image, other: Floats) -> Image:
    swirl = _swirl(rng, between(rng, 9, 40))
    share = pick(rng, (np.sin(swirl * rng.uniform(1, 4)) + 0.2, np.exp(-np.abs(swirl) * 4)))
    return blended(body, filled(TEXTURE, other), share * rng.uniform(0.5, 1))


def _two_tone(rng: Generator, body: Image, other: Floats) -> Image:
    share = _swirl(rng, between(rng, 35, 90)) * between(rng, 1, 12) + 0.5
    return blended(body, filled(TEXTURE, other), share)


def _glittering(rng: Generator, body: Image, other: Floats) -> Image:
    flakes = (noise(rng, TEXTURE, between(rng, 1.5, 4)) - rng.uniform(0.3, 1.6)) * 2
    sparkle = pick(rng, (other, other / 2 + 127))
    return blended(body, filled(TEXTURE, sparkle), np.minimum(flakes, rng.uniform(0.5, 1)))


def _pearly(rng: Generator, body: Image) -> Image:
    sheen = _swirl(rng, between(rng, 5, 22)) * rng.uniform(0.08, 0.35)
    return blended(shaded(body, np.exp(sheen)), filled(TEXTURE, np.full(3, 235.0)), sheen - 0.25)


def _refracting(rng: Generator, body: Image) -> Image:
    """Seen from inside, a clear die's walls are bands of light and dark along its edges."""
    gain = np.ones(TEXTURE, np.float32)
    for side in np.hsplit(gain, 6):
        for turns in range(4):
            if rng.random() < 0.6:
                np.rot90(side, turns)[: rng.integers(4, 26)] *= between(rng, 0.45, 1.7)
    return shaded(body, cv2.GaussianBlur(gain, (0, 0), between(rng, 0.6, 4)))


def _ink_for(rng: Generator, first: Floats, second: Floats) -> Floats | None:
    gold = colour(rng, (0.06, 0.13), (0.35, 0.75), (0.7, 1))
    inks = [ink_colour(rng, (first + second) / 2) for _ in range(3)]
    for ink in [gold, *inks] if rng.random() < 0.35 else inks:
        if min(np.abs(ink - first).max(), np.abs(ink - second).max()) > _LEAST_CONTRAST:
            return ink
    return None


def mixed(rng: Generator, cube: Solid) -> Solid:
    ink = None
    while ink is None:
        first = _plastic(rng)
        second = pick(rng, (_plastic(rng), _plastic(rng), first * 0.35, first * 0.6 + 90))
        ink = _ink_for(rng, first, second)
    mix = pick(rng, (_marbled, _marbled, _two_tone, _two_tone, _glittering))
    body = mix(rng, filled(TEXTURE, first), second)
    if rng.random() < 0.55:
        body = _pearly(rng, body)
    return replace(cube, body=body, ink=ink, translucency=0, clarity=0)


def clear(rng: Generator, cube: Solid) -> Solid:
    tint = colour(rng, saturation=pick(rng, ((0, 0.25), (0.5, 1), (0.7, 1))), value=(0.35, 0.95))
    white = brightness(tint) < 150 and rng.random() < 0.75
    return replace(
        cube,
        body=_refracting(rng, filled(TEXTURE, tint)),
        ink=colour(rng, saturation=(0, 0.12), value=(0.85, 1)) if white else ink_colour(rng, tint),
        translucency=rng.uniform(0.6, 1),
        clarity=pick(rng, (0, rng.uniform(0.1, 0.6))),
        edge_glint=rng.uniform(0, 1),
        gloss=between(rng, 0.4, 1.4),
        mirrored=random_lamp(rng) if rng.random() < 0.25 else None,
    )


def fancy_cube(rng: Generator) -> Solid:
    """A die with blank sides. Some are plain, to carry unusual pips and lie in unusual scenes."""
    cube, kind = random_cube(rng, pale_share=0.55), rng.random()
    if kind < 0.42:
        return mixed(rng, cube)
    return clear(rng, cube) if kind < 0.66 else cube


def faint_cube(rng: Generator) -> Solid:
    """As a coloured or overexposed die looks to a grey camera: its ink is barely another shade."""
    cube = random_cube(rng)
    body = colour(rng, saturation=(0, 0.5), value=(0.3, 1))
    ink = body + rng.uniform(28, 70) * (-1 if body.max() > rng.uniform(110, 200) else 1)
    return replace(cube, body=filled(TEXTURE, body), ink=ink.clip(0, 255), clarity=0)


def legible_cube(rng: Generator) -> Solid:
    """Of any plastic, but seldom with faint ink, in which fine numerals would be lost."""
    while True:
        cube = pick(rng, (fancy_cube, random_cube))(rng)
        contrast = abs(brightness(cube.ink) - brightness(cube.body[::8, ::8].mean((0, 1))))
        if rng.random() < (contrast / 110) ** 2:
            return cube
