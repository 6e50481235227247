"""Rendered throws of dice of chosen colours, under any lamp and through a cheap camera."""

from dataclasses import replace

import numpy as np

from models import BUILT_IN_SETS
from models.inputs import cut_example
from models.scenes.demo import dice_of
from models.scenes.lens import photograph
from models.scenes.paint import filled
from models.scenes.renderer import Pose, rotation
from models.scenes.surfaces import any_surface
from models.scenes.trays import random_renderer
from vision.colours import body_colour, colour_groups, ink_shade

# Body and ink, in blue, green and red.
PAINTS = {
    "white": ((228, 234, 236), (30, 30, 30)),
    "white with red": ((228, 234, 236), (40, 30, 200)),
    "yellow": ((60, 205, 235), (30, 30, 30)),
    "red": ((45, 40, 195), (235, 235, 235)),
    "blue": ((180, 80, 35), (235, 235, 235)),
    "green": ((70, 150, 30), (60, 200, 230)),
    "black": ((32, 30, 30), (235, 235, 235)),
}
_SHAPE, _DIE = (200, 260), 36


def coloured_throw(seed, paints, dice="d6", light=(1, 1, 1)):
    """Examples of up to six dice, cut a little off their place and size, as the finder cuts."""
    rng, sides = np.random.default_rng(seed), dice_of(BUILT_IN_SETS[dice])
    poses = []
    for cell, paint in enumerate(paints):
        body, ink = np.array(PAINTS[paint], float)
        cube = sides[rng.integers(6)][1]
        cube = replace(cube, body=filled(cube.body.shape[:2], body), ink=ink)
        place = np.array([cell % 3 * 70 + 60, cell // 3 * 75 + 62])
        poses.append(Pose(cube, place, _DIE, rotation((0, 0, rng.random() * 7))))
    picture, drawn = random_renderer(rng, any_surface(rng, _SHAPE, _DIE, ()), _DIE).draw(poses)
    picture = photograph(rng, (picture * light).astype(np.uint8), _DIE)
    cuts = [(*each.centre + rng.normal(0, 1, 2), rng.normal(_DIE, 1.5)) for each in drawn]
    return [cut_example(picture, *each) for each in cuts]


def groups_of(examples, most):
    return colour_groups(list(map(body_colour, examples)), most, list(map(ink_shade, examples)))
