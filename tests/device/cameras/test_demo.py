from itertools import islice, pairwise

import numpy as np
import pytest

from device.cameras import DemoCamera
from models import BUILT_IN_SETS


class Tray:
    """Its picture is as bright as the number of dice last thrown, and 100 for each numbered one."""

    fps = 10

    def __init__(self, dice_set, seed):
        self.picture = np.zeros((9, 16, 3), np.uint8)

    def throw(self, count, shapes):
        self.picture = np.full_like(self.picture, count + 100 * len(shapes))
        yield from [np.full_like(self.picture, 255)] * 5


def demo(clock, wanted=0):
    return DemoCamera(BUILT_IN_SETS["d6"], lambda: wanted, tray=Tray, clock=clock)


def throws(frames, seconds):
    levels = [int(frame.preview[0, 0, 0]) for frame in islice(frames, 10 * seconds)]
    return [now for last, now in pairwise(levels) if last == 255 != now]


def test_it_lies_still_in_real_time_until_asked(clock):
    camera = demo(clock)
    frames = camera.frames()
    assert throws(frames, 20) == []
    assert clock.seconds == pytest.approx(119.9)
    camera.throw()
    camera.throw(7)
    assert throws(frames, 20) == [3, 7]


def test_it_throws_numbered_dice_for_a_roll(clock):
    camera = demo(clock, wanted=2)
    camera.shapes = lambda: ("d20", "d4")

    assert throws(camera.frames(), 5) == [200]


def test_it_throws_the_dice_that_the_table_wants(clock):
    assert throws(demo(clock, wanted=5).frames(), 8) == [5, 5]


def test_another_dice_set_starts_a_new_session(clock):
    camera = demo(clock)
    frames = camera.frames()
    next(frames)
    camera.dice_set = BUILT_IN_SETS["heroquest"]
    assert list(frames) == []


@pytest.mark.parametrize(("before", "after", "thrown"), [(3, 2, [2]), (3, 0, []), (0, 2, [2])])
def test_a_tap_throws_what_is_wanted_when_its_turn_comes(clock, before, after, thrown):
    wanted = [before]
    camera = DemoCamera(BUILT_IN_SETS["d6"], lambda: wanted[0], tray=Tray, clock=clock)
    camera.throw()
    wanted[0] = after
    assert throws(camera.frames(), 2) == thrown
