"""Fine-tuning, on copies of the shipped networks and a handful of tiles."""

import numpy as np
import pytest
from click.testing import CliRunner

torch = pytest.importorskip("torch", reason="needs the train extra")

from models.inputs import Placement, cut  # noqa: E402
from models.runtime import FOLDER, Network, shipped  # noqa: E402
from models.scenes.artwork import Artwork  # noqa: E402
from models.scenes.trays import random_scene  # noqa: E402
from models.scenes.unusual import UNUSUAL  # noqa: E402
from models.training.export import export  # noqa: E402
from models.training.finetuning.batch_norm import restore_batch_norm  # noqa: E402
from models.training.finetuning.harder import HarderSource  # noqa: E402
from models.training.finetuning.recipe import train  # noqa: E402
from models.training.finetuning.tuning import MIXES, tune_classifier  # noqa: E402
from models.training.finetuning.weights import imported  # noqa: E402
from models.training.pool import MARK, PLACEMENT, TILE, load_tiles, save_shard  # noqa: E402
from models.training.quantizing import quantize_classifier, quantize_finder  # noqa: E402
from models.training.samples import UNSCORED  # noqa: E402


@pytest.fixture(scope="module")
def tiles(tmp_path_factory):
    rng, path = np.random.default_rng(0), tmp_path_factory.mktemp("tiles") / "shard"
    save_shard(path, [random_scene(rng, (TILE, TILE), 36, 5, Artwork(), UNUSUAL) for _ in range(3)])
    return load_tiles([path])


@pytest.fixture
def crops(tiles):
    return np.array([cut(tile.picture, *die[:3]) for tile in tiles for die in tile.dice])


def test_weights_survive_being_imported_and_exported_twice(tmp_path, crops):
    export(imported(FOLDER / "classifier.onnx"), tmp_path / "once.onnx")
    export(imported(tmp_path / "once.onnx"), tmp_path / "twice.onnx")

    twice = Network(tmp_path / "twice.onnx")(crops)
    for now, before in zip(twice, shipped("classifier")(crops), strict=True):
        np.testing.assert_allclose(now, before, atol=1e-4)


def test_the_wrong_network_is_refused():
    with pytest.raises(ValueError, match="is not a classifier"):
        imported(FOLDER / "finder.onnx")


def test_restoring_batch_norm_keeps_the_answers(crops):
    classifier, batch = imported(FOLDER / "classifier.onnx"), torch.tensor(crops)

    restore_batch_norm(classifier, batch)

    for mode in classifier.eval, classifier.layers.train:
        mode()
        marks = classifier(batch)[0].detach().numpy()
        np.testing.assert_allclose(marks, shipped("classifier")(crops)[0], atol=0.1)


@pytest.mark.parametrize(
    ("name", "quantize"), [("classifier", quantize_classifier), ("finder", quantize_finder)]
)
def test_an_8_bit_copy_is_smaller_and_keeps_the_answers(tmp_path, tiles, crops, name, quantize):
    quantize(original := FOLDER / f"{name}.onnx", copy := tmp_path / "copy.onnx", tiles)

    now, before = Network(copy)(crops)[0], shipped(name)(crops)[0]
    assert np.std(now - before) < 0.06 * np.std(before)
    assert copy.stat().st_size < original.stat().st_size / 2


def test_tuning_moves_the_classifier_alike_each_time(tmp_path, tiles, crops):
    def tuned(name):
        classifier = imported(FOLDER / "classifier.onnx")
        tune_classifier(classifier, dict.fromkeys(MIXES, tiles), 2, tmp_path / f"{name}.pt")
        export(classifier, tmp_path / f"{name}.onnx")
        return Network(tmp_path / f"{name}.onnx")(crops)[0]

    first, second, before = tuned("first"), tuned("second"), shipped("classifier")(crops)[0]

    assert np.array_equal(first, second)
    assert np.abs(first - before).max() > 1e-3
    assert np.corrcoef(first.ravel(), before.ravel())[0, 1] > 0.8


def test_a_die_that_is_covered_for_training_is_hidden_and_has_no_mark_to_learn(tiles):
    source, rng = HarderSource(tiles), np.random.default_rng(0)
    flat = next(at for at, (_, die) in enumerate(source.dice) if die[PLACEMENT] == Placement.FLAT)

    samples = [source.die(rng, flat) for _ in range(300)]

    assert {(each.placement, each.mark) for each in samples} == {
        (Placement.FLAT, source.dice[flat][1][MARK]),
        (Placement.HIDDEN, UNSCORED),
    }


def test_a_missing_set_is_named_before_any_work(tmp_path):
    result = CliRunner().invoke(train, [str(tmp_path), str(FOLDER), "--work", str(tmp_path / "w")])

    assert "byler is missing" in result.output
    assert not (tmp_path / "w").exists()
