from collections import Counter

import numpy as np
import pytest

from models import BUILT_IN_SETS
from models.inputs import Placement
from models.scenes import DemoTray
from models.scenes.artwork import Artwork
from models.scenes.demo import dice_of, felt_tray
from models.scenes.renderer import Pose
from models.scenes.trays import random_scene
from models.scenes.unusual import UNUSUAL
from vision import Reader


def scene(seed):
    return random_scene(np.random.default_rng(seed), (200, 240), 30, 10, Artwork())


def test_a_seed_fixes_a_scene():
    assert np.array_equal(scene(1).picture, scene(1).picture)
    assert not np.array_equal(scene(1).picture, scene(2).picture)


def test_scenes_hold_every_mark_and_every_way_to_lie():
    dice = [die for seed in range(40) for die in scene(seed).dice]

    assert {die.mark for die in dice} == {mark.name for mark in BUILT_IN_SETS["auto"].marks}
    assert {die.placement for die in dice} == set(Placement)


def test_unusual_scenes_are_seeded_and_hold_every_mark_with_more_blanks():
    def unusual(seed):
        return random_scene(np.random.default_rng(seed), (200, 240), 30, 10, Artwork(), UNUSUAL)

    marks = Counter(die.mark for seed in range(25) for die in unusual(seed).dice)

    assert np.array_equal(unusual(1).picture, unusual(1).picture)
    assert set(marks) == {mark.name for mark in BUILT_IN_SETS["auto"].marks}
    assert marks["blank"] > 0.1 * marks.total()


def test_the_label_is_on_the_middle_pip():
    one = dict(dice_of(BUILT_IN_SETS["d6"]))["1"]
    poses = [Pose(one, np.array([700.0, 100]), 60, np.eye(3))]

    picture, (drawn,) = felt_tray(np.random.default_rng(0)).draw(poses)

    x, y = drawn.centre.round().astype(int)
    assert picture[y, x].max() < 90 < picture[y, x + 14].min()
    assert drawn.visible == 1


def test_the_demos_dice_are_fair():
    sides = Counter(mark for mark, _ in dice_of(BUILT_IN_SETS["auto"]))

    assert sides == {"skull": 3, "shield": 2, "black-shield": 1}


@pytest.mark.parametrize("count", [1, 20])
def test_the_real_models_read_what_the_demo_threw(count):
    tray = DemoTray(BUILT_IN_SETS["auto"], seed=5)
    for _ in tray.throw(count):
        pass

    assert sorted(die.mark for die in Reader().read(tray.picture).dice) == sorted(tray.marks)
