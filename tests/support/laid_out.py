"""Rendered dice placed just where a test wants them."""

from dataclasses import replace

import numpy as np

from models import BUILT_IN_SETS
from models.numbered import numbered_side
from models.scenes.demo import dice_of, felt_tray, numbered_die
from models.scenes.renderer import Pose, rotation, tipped
from models.scenes.surfaces import any_surface
from models.scenes.trays import random_renderer


def laid_out(marks, dice="d6", die=40, columns=4, pitch=1.8, shape=(480, 640), lean=None):
    """A picture of dice in rows in the middle of a felt tray, and the centre of each top.

    A mark may be a numbered side, such as `d20-17`. `lean` slants the camera, in radians.
    """
    cubes = dict(dice_of(BUILT_IN_SETS[dice]))
    cubes |= {mark: numbered_die(*side) for mark in marks if (side := numbered_side(mark))}
    cells = np.array([(n % columns, n // columns) for n in range(len(marks))], float).reshape(-1, 2)
    places = (cells - cells.max(0, initial=0) / 2) * pitch * die + np.array(shape[::-1]) / 2
    twist = 0.7 if pitch > 1.42 else 0
    poses = [
        Pose(cubes[mark], place, die, rotation((0, 0, twist * number)))
        for number, (mark, place) in enumerate(zip(marks, places, strict=True))
    ]
    renderer = felt_tray(np.random.default_rng(0), shape)
    picture, drawn = (replace(renderer, lean=np.array(lean)) if lean else renderer).draw(poses)
    return picture, [each.centre for each in drawn]


def one_cocked(seed, count, dice="d6"):
    """Like `laid_out`, on any table seen from up to 25°. The first die is tipped by 25° to 45°."""
    rng, shape, die = np.random.default_rng(seed), (300, 400), 36

    def any_lean(least, most):
        lean = np.radians(rng.uniform(least, most)) * np.exp(2j * np.pi * rng.random())
        return np.array([lean.real, lean.imag])

    renderer = random_renderer(rng, any_surface(rng, shape, die, ()), die)
    sides, poses = dice_of(BUILT_IN_SETS[dice]), []
    for cell in rng.permutation(12)[:count]:
        place = np.array([cell % 4 * 85 + 72, cell // 4 * 85 + 65]) + rng.uniform(-10, 10, 2)
        poses.append(
            Pose(sides[rng.integers(6)][1], place, die, rotation((0, 0, rng.random() * 7)))
        )
    poses[0] = replace(poses[0], turn=tipped(any_lean(25, 45)) @ poses[0].turn)
    picture, drawn = replace(renderer, lean=any_lean(0, 25)).draw(poses)
    return picture, [each.centre for each in drawn]


def marks_at(reading, centres):
    """The mark of the read die nearest each centre."""
    return [
        min(reading.dice, key=lambda die: np.hypot(die.x - x, die.y - y)).mark for x, y in centres
    ]
