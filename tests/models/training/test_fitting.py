"""The recipe's parts, on throwaway networks and a handful of tiles."""

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="needs the train extra")

from models.inputs import CROP_SIDE  # noqa: E402
from models.runtime import Network  # noqa: E402
from models.scenes.artwork import Artwork  # noqa: E402
from models.scenes.trays import random_scene  # noqa: E402
from models.training import fitting  # noqa: E402
from models.training.export import export  # noqa: E402
from models.training.finding import train_finder  # noqa: E402
from models.training.networks import Classifier, Finder  # noqa: E402
from models.training.pool import TILE, load_tiles, save_shard  # noqa: E402


def test_a_run_resumed_from_its_checkpoint_is_the_same_run(tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "_CHECKPOINT_EVERY", 2)

    def run(checkpoint, stop_after=None):
        torch.manual_seed(0)
        model, steps = torch.nn.Conv2d(16, 16, 1), []

        def losses(rng):
            if len(steps) == stop_after:
                raise KeyboardInterrupt
            steps.append(rng)
            batch = torch.from_numpy(rng.normal(size=(4, 16, 2, 2))).float()
            return {"error": (model(batch).float() - batch).square().mean()}

        fitting.fit(model, losses, 6, 0, tmp_path / checkpoint)
        return model.weight, len(steps)

    with pytest.raises(KeyboardInterrupt):
        run("stopped.pt", stop_after=3)
    (resumed, steps), (whole, _) = run("stopped.pt"), run("whole.pt")

    assert steps == 4
    assert torch.equal(resumed, whole)


def test_tiles_keep_their_labels_and_train_a_finder(tmp_path):
    rng = np.random.default_rng(0)
    scenes = [random_scene(rng, (TILE, TILE), 36, count, Artwork()) for count in (3, 0, 5)]
    save_shard(tmp_path / "shard", scenes)
    tiles, finder = load_tiles([tmp_path / "shard"]), Finder()
    before = finder.head.weight.clone()

    train_finder(finder, tiles, tiles, 1, tmp_path / "finder.pt")

    assert [len(tile.dice) for tile in tiles] == [len(scene.dice) for scene in scenes]
    assert not torch.equal(finder.head.weight, before)


@pytest.mark.parametrize(("kind", "side"), [(Finder, 80), (Classifier, CROP_SIDE)])
def test_an_exported_network_gives_the_same_answers(tmp_path, kind, side):
    network = kind().eval()
    pictures = np.random.default_rng(0).integers(0, 255, (3, side, side, 3), np.uint8)
    export(network, tmp_path / "net.onnx")

    exported = Network(tmp_path / "net.onnx")(pictures)[0]

    expected = network(torch.from_numpy(pictures))
    expected = expected[0] if kind is Classifier else expected
    np.testing.assert_allclose(exported, expected.detach().numpy(), atol=1e-4)
