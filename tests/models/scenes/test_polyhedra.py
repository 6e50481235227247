import numpy as np
import pytest

from models.numbered import SHAPES
from models.scenes.artwork import Artwork
from models.scenes.polyhedra import polyhedron
from models.scenes.trays import random_scene
from models.scenes.unusual import NUMBERED


@pytest.mark.parametrize(
    ("shape", "corners", "degrees"),
    [("d4", 3, 109.5), ("d8", 3, 70.5), ("d10", 4, 52.3), ("d12", 5, 63.4), ("d20", 3, 41.8)],
)
def test_each_shape_has_its_faces_and_rests_on_one(shape, corners, degrees):
    solid = polyhedron(shape)
    normals = solid.frames[:, 2]

    assert (len(normals), len(solid.outline)) == (len(SHAPES[shape]), corners)
    assert np.degrees(np.arccos(max(normals[1:] @ normals[0]))) == pytest.approx(degrees, abs=0.5)
    assert normals[:, 2].min() == pytest.approx(-1)
    # A mirrored frame would print mirrored numerals.
    assert np.linalg.det(solid.frames) == pytest.approx(1, abs=1e-5)


def test_the_first_side_of_a_numbered_die_is_its_top_and_no_number_is_there_twice():
    scenes = (
        random_scene(np.random.default_rng(seed), (200, 200), 40, 6, Artwork(), NUMBERED)
        for seed in range(8)
    )
    dice = [die for scene in scenes for die in scene.dice if die.shape and die.mark != "other"]

    assert {die.shape for die in dice} == SHAPES.keys()
    for die in dice:
        marks = [side.mark for side in die.sides]
        assert marks[0] == die.mark
        assert die.sides[0].lean == pytest.approx(complex(*die.lean), abs=1e-5)
        assert len(set(marks) & set(SHAPES[die.shape])) == len(marks)
