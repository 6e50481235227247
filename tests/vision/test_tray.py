import numpy as np

from vision import Tray

LEFT_HALF = Tray(200, 100, 20, ((0, 0), (100, 0), (100, 100), (0, 100)))


def test_a_tray_follows_a_picture_of_another_size_along_each_side():
    tray = LEFT_HALF.in_picture(np.zeros((25, 100, 3), np.uint8))

    assert tray == Tray(100, 25, 10, ((0, 0), (50, 0), (50, 25), (0, 25)))


def test_the_mask_is_the_outline_or_with_none_the_whole_picture():
    assert LEFT_HALF.mask()[:, :101].all()
    assert not LEFT_HALF.mask()[:, 101:].any()
    assert Tray(200, 100, 20).mask().sum() == 200 * 100
