"""The further round, on copies of the shipped networks and a handful of tiles."""

from copy import deepcopy

import numpy as np
import pytest
from click.testing import CliRunner

torch = pytest.importorskip("torch", reason="needs the train extra")

from models.inputs import cut  # noqa: E402
from models.runtime import FOLDER, Network, shipped  # noqa: E402
from models.scenes.artwork import Artwork  # noqa: E402
from models.scenes.trays import random_scene  # noqa: E402
from models.scenes.unusual import UNUSUAL  # noqa: E402
from models.training.export import export  # noqa: E402
from models.training.further.recipe import train  # noqa: E402
from models.training.further.tuning import Pools, tune_classifier, tune_finder  # noqa: E402
from models.training.further.weights import imported  # noqa: E402
from models.training.networks import Classifier, Finder  # noqa: E402
from models.training.pool import TILE, load_tiles, save_shard  # noqa: E402
from models.training.quantizing import quantize  # noqa: E402

NETWORKS = [("finder", Finder), ("classifier", Classifier)]


@pytest.fixture(scope="module")
def tiles(tmp_path_factory):
    rng, path = np.random.default_rng(0), tmp_path_factory.mktemp("tiles") / "shard"
    save_shard(path, [random_scene(rng, (TILE, TILE), 36, 5, Artwork(), UNUSUAL) for _ in range(3)])
    return load_tiles([path])


@pytest.fixture
def crops(tiles):
    return np.array([cut(tile.picture, *die[:3]) for tile in tiles for die in tile.dice])


@pytest.mark.parametrize(("name", "kind"), NETWORKS)
def test_weights_survive_being_imported_and_exported_twice(tmp_path, crops, name, kind):
    export(imported(kind, FOLDER / f"{name}.onnx"), tmp_path / "once.onnx")
    export(imported(kind, tmp_path / "once.onnx"), tmp_path / "twice.onnx")

    for now, before in zip(
        Network(tmp_path / "twice.onnx")(crops), shipped(name)(crops), strict=True
    ):
        np.testing.assert_allclose(now, before, atol=1e-4)


def test_the_wrong_network_is_refused():
    with pytest.raises(ValueError, match="is not a classifier"):
        imported(Classifier, FOLDER / "finder.onnx")


def test_tuning_moves_the_finder_a_little(tmp_path, tiles):
    finder = imported(Finder, FOLDER / "finder.onnx")
    original = deepcopy(finder).layers[2][0].weight

    tune_finder(finder, Pools(*[tiles] * 4), 2, tmp_path / "finder.pt")

    assert 0 < (finder.layers[2][0].weight - original).norm() < 0.01 * original.norm()


def test_an_8_bit_copy_is_smaller_and_keeps_the_answers(tmp_path, tiles, crops):
    quantize(original := FOLDER / "classifier.onnx", copy := tmp_path / "copy.onnx", tiles)

    now, before = Network(copy)(crops)[0], shipped("classifier")(crops)[0]
    assert np.std(now - before) < 0.06 * np.std(before)
    assert copy.stat().st_size < original.stat().st_size / 2


def test_tuning_moves_the_classifier_and_keeps_its_embeddings(tmp_path, tiles, crops):
    classifier = imported(Classifier, FOLDER / "classifier.onnx")

    tune_classifier(classifier, Pools(*[tiles] * 4), 0, 2, tmp_path / "classifier.pt")

    marks, _, embeddings, _ = (each.detach().numpy() for each in classifier(torch.tensor(crops)))
    old_marks, _, old_embeddings, _ = shipped("classifier")(crops)
    assert np.abs(marks - old_marks).max() > 1e-3
    assert (embeddings * old_embeddings).sum(1).min() > 0.98


def test_a_missing_set_is_named_before_any_work(tmp_path):
    result = CliRunner().invoke(train, [str(tmp_path), str(FOLDER), "--work", str(tmp_path / "w")])

    assert "byler is missing" in result.output
    assert not (tmp_path / "w").exists()
