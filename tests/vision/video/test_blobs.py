import numpy as np

from vision.video.scene.blobs import things_in


def test_a_patch_of_light_is_no_thing_but_a_die_in_it_is():
    changed, crisp = np.zeros((2, 257, 125), np.uint8)
    changed[46:100, 10:50] = 255
    assert not things_in(changed, crisp)

    crisp[50:60, 14:24] = 255

    assert [blob.box for blob in things_in(changed, crisp)] == [(14, 50, 10, 10)]
