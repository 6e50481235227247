import numpy as np

from vision.video.scene.blobs import blobs_in, things_in


def test_a_patch_of_light_is_no_thing_but_a_die_in_it_is():
    changed, crisp = np.zeros((2, 257, 125), np.uint8)
    changed[46:100, 10:50] = 255
    assert not things_in(changed, crisp)

    crisp[50:60, 14:24] = 255

    assert [blob.box for blob in things_in(changed, crisp)] == [(14, 50, 10, 10)]


def test_a_broad_rim_that_has_shifted_does_not_hide_the_die_within_it():
    changed = np.full((150, 200), 255, np.uint8)
    changed[35:115, 40:160] = 0
    changed[50:60, 60:70] = 255

    assert (60, 50, 10, 10) in [blob.box for blob in blobs_in(changed)]
