"""Rendered dice placed just where a test wants them."""

import numpy as np

from models import BUILT_IN_SETS
from models.scenes.demo import dice_of, felt_tray
from models.scenes.stage import Pose, rotation


def laid_out(marks, dice="d6", die=40, columns=4, pitch=1.8, shape=(480, 640)):
    """A picture of dice in rows in the middle of a felt tray, and the centre of each top."""
    cubes = dict(dice_of(BUILT_IN_SETS[dice]))
    cells = np.array([(n % columns, n // columns) for n in range(len(marks))], float).reshape(-1, 2)
    places = (cells - cells.max(0, initial=0) / 2) * pitch * die + np.array(shape[::-1]) / 2
    twist = 0.7 if pitch > 1.42 else 0
    poses = [
        Pose(cubes[mark], place, die, rotation((0, 0, twist * number)))
        for number, (mark, place) in enumerate(zip(marks, places, strict=True))
    ]
    picture, drawn = felt_tray(np.random.default_rng(0), shape).draw(poses)
    return picture, [each.centre for each in drawn]


def marks_at(reading, centres):
    """The mark of the read die nearest each centre."""
    return [
        min(reading.dice, key=lambda die: np.hypot(die.x - x, die.y - y)).mark for x, y in centres
    ]
