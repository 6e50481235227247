import hashlib
import subprocess
import sys
from dataclasses import asdict

import numpy as np
import pytest

from models import BUILT_IN_SETS, manifest
from models.inputs import CROP_DIE_WIDTH, EXAMPLE_SIDE, MARKS, cut_example
from models.runtime import FOLDER
from models.spots import merged
from vision.detect import score
from vision.marks import few_shot


def test_the_manifest_is_of_exactly_the_files_that_ship():
    files = {file.name: file.read_bytes() for file in FOLDER.glob("*.onnx")}
    hashes = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}

    assert manifest.read()["sha256"] == hashes
    assert max(map(len, files.values())) < 5_000_000


def test_the_manifest_has_every_fitted_number():
    assert manifest.read()["fitted"].keys() == {
        score.REGRESSION,
        few_shot.REGRESSION,
        "thrown",
        "whole",
    }


def test_the_recipe_is_as_long_as_the_run_that_made_the_files():
    recipe = pytest.importorskip("models.training.recipe", reason="needs the train extra")

    assert asdict(recipe.Sizes()).items() <= manifest.read()["training"].items()


def test_telemetry_is_off_before_onnxruntime_loads():
    script = """
import os, sys
os.environ.pop("ORT_DISABLE_TELEMETRY")
def check(event, args):
    if event == "import" and args[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"))
sys.addaudithook(check)
import device.cli.read
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["1"]


@pytest.mark.parametrize("name", [name for name in BUILT_IN_SETS if name != "auto"])
def test_a_built_in_die_has_three_skulls_two_shields_and_a_special(name):
    faces = [mark.face for mark in BUILT_IN_SETS[name].marks for _ in range(mark.sides)]

    assert sorted(faces) == ["shield"] * 2 + ["skull"] * 3 + ["special"]


def test_auto_has_every_mark_the_classifier_names():
    assert sorted(mark.name for mark in BUILT_IN_SETS["auto"].marks) == sorted(MARKS[:-2])


@pytest.mark.parametrize("size", [21, 65, 201])
@pytest.mark.parametrize("x", [110, 300])
def test_an_example_is_centred_and_scaled_whatever_the_dies_size(size, x):
    picture = np.zeros((400, 500, 3), np.uint8)
    half = size // 2
    picture[200 - half : 201 + half, x - half : x + 1 + half] = 255

    rows, columns = np.nonzero(cut_example(picture, x, 200, size)[..., 0] > 127)

    assert (rows.mean(), columns.mean()) == pytest.approx([(EXAMPLE_SIDE - 1) / 2] * 2, abs=0.6)
    assert np.ptp(rows) + 1 == pytest.approx(CROP_DIE_WIDTH, abs=1)


def test_votes_for_one_die_merge_and_a_touching_die_stays_apart():
    found = np.array([[10, 10, 20, 0.9], [12, 10, 20, 0.9], [31, 10, 20, 0.5]])

    assert merged(found).tolist() == [pytest.approx([11, 10, 20, 0.9]), [31, 10, 20, 0.5]]
