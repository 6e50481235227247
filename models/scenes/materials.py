"""What dice are made of: shape, colour, marbling, ink and finish."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from models.pixels import Floats, Image
from models.scenes.paint import between, blended, brightness, colour, filled, noise, pick, shaded
from models.scenes.solid import Lamp, Solid
from models.scenes.stamps import SIDE, blank

TEXTURE = (SIDE, 6 * SIDE)


def plain_cube(body: Floats, ink: Floats) -> Solid:
    return Solid((blank(),) * 6, filled(TEXTURE, body), ink)


def flat_reach(cube: Solid) -> float:
    """How far the flat of a side reaches towards its corners, in half die widths."""
    return float(min(np.sqrt(cube.sphere**2 - 1), 1.414 * (1 - cube.bevel * 0.7)))


def _body_colour(rng: Generator, pale_share: float) -> Floats:
    if rng.random() < pale_share:
        return colour(rng, (0.07, 0.17), (0, pick(rng, (0.06, 0.2, 0.4))), (0.72, 1))
    if rng.random() < 0.22:
        return colour(rng, saturation=(0, 0.4), value=(0.04, 0.22))
    return colour(rng, saturation=(0.35, 1), value=(0.25, 1))


def ink_colour(rng: Generator, body: Floats) -> Floats:
    """A colour that can be read on `body`, if sometimes barely."""
    lightness = brightness(body)
    while True:
        kind = rng.random()
        if kind < 0.38:
            ink = colour(rng, saturation=(0, 0.4), value=(0.02, 0.22))
        elif kind < 0.75:
            ink = colour(rng, saturation=(0, 0.15), value=(0.75, 1))
        elif kind < 0.83:
            ink = colour(rng, (0.09, 0.15), (0.4, 0.9), (0.55, 0.95))
        else:
            ink = colour(rng, saturation=(0.6, 1), value=(0.35, 1))
        contrast = abs(brightness(ink) - lightness)
        if contrast > 65 or (contrast > 25 and np.abs(ink - body).max() > 110):
            return ink


def _texture(rng: Generator, body: Floats) -> Image:
    base = filled(TEXTURE, body)
    kind = rng.random()
    if kind < 0.16:
        other = body * rng.uniform(0.3, 0.7) + colour(rng) * rng.uniform(0, 0.45)
        swirl = np.sin(noise(rng, TEXTURE, between(rng, 12, 50), 1.5) * rng.uniform(1, 4))
        return blended(base, filled(TEXTURE, other), swirl * rng.uniform(0.4, 1) + 0.3)
    if kind < 0.23:
        flecks = noise(rng, TEXTURE, between(rng, 1.3, 3.5)) - rng.uniform(0.4, 1.2)
        return blended(base, filled(TEXTURE, colour(rng)), np.minimum(flecks, 0.7))
    if kind < 0.36:
        return shaded(base, 1 + rng.uniform(0.02, 0.09) * noise(rng, TEXTURE, 2.5, 14))
    return shaded(base, 1 + rng.uniform(0, 0.05) * noise(rng, TEXTURE, between(rng, 4, 40)))


def random_lamp(rng: Generator) -> Lamp:
    return Lamp(
        strength=rng.uniform(0.3, 0.95),
        angle=rng.uniform(0, np.pi),
        offset=(rng.normal(0, 0.3), rng.normal(0, 0.3)),
        breadth=between(rng, 0.07, 0.3),
        radius=pick(rng, (0, 0, rng.uniform(0.3, 0.9))),
        warp=between(rng, 0.15, 1.2),
    )


def random_cube(rng: Generator, pale_share: float = 0.42) -> Solid:
    """A die with blank sides."""
    body = _body_colour(rng, pale_share)
    ink = ink_colour(rng, body)
    clear = body.max() > 90 and rng.random() < (0.4 if brightness(ink) > brightness(body) else 0.07)
    engraving = pick(rng, (0, rng.uniform(0.1, 0.6), rng.uniform(0.3, 1.2)))
    if brightness(body) > 130 and rng.random() < 0.04:
        # Carved or burnt, with no paint.
        ink, engraving = body * rng.uniform(0.5, 0.7), 1.2
    return replace(
        plain_cube(body, ink),
        body=_texture(rng, body),
        sphere=pick(rng, (rng.uniform(1.35, 1.45), rng.uniform(1.42, 1.6), 1.74)),
        bevel=between(rng, 0.04, 0.36),
        gloss=between(rng, 0.05, 1.2),
        shininess=between(rng, 12, 160),
        engraving=engraving,
        side_contrast=between(rng, 0.25, 1),
        edge_glint=pick(rng, (0, 0, rng.uniform(0.1, 0.9))),
        streak=(
            rng.uniform(0.15, 0.65) * (rng.random() < 0.1),
            rng.normal(0, 0.4),
            between(rng, 0.08, 0.6),
        ),
        translucency=rng.uniform(0.4, 1) if clear else 0,
        mirrored=random_lamp(rng) if rng.random() < 0.14 else None,
        clarity=rng.uniform(0.15, 0.48) if clear and rng.random() < 0.35 else 0,
    )
