import numpy as np
import pytest

from vision import Reader, Tray
from vision.tray import TrayError

LEFT_HALF = Tray(200, 100, 20, ((0, 0), (100, 0), (100, 100), (0, 100)))


def test_a_tray_follows_a_picture_of_another_size():
    tray = LEFT_HALF.in_picture(np.zeros((50, 100, 3), np.uint8))

    assert tray == Tray(100, 50, 10, ((0, 0), (50, 0), (50, 50), (0, 50)))


@pytest.mark.parametrize("height", [96, 104, 400])
def test_a_picture_of_another_shape_is_refused(height):
    with pytest.raises(TrayError, match=f"200 by 100.* 200 by {height}"):
        Reader(tray=LEFT_HALF).read(np.zeros((height, 200, 3), np.uint8))


def test_the_mask_is_the_outline_or_with_none_the_whole_picture():
    assert LEFT_HALF.mask()[:, :101].all()
    assert not LEFT_HALF.mask()[:, 101:].any()
    assert Tray(200, 100, 20).mask().sum() == 200 * 100
