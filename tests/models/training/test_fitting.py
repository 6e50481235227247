"""The recipe's parts, on throwaway networks and a handful of tiles."""

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="needs the train extra")

from models.inputs import CROP_SIDE, Placement  # noqa: E402
from models.runtime import Network, shipped  # noqa: E402
from models.scenes.artwork import Artwork  # noqa: E402
from models.scenes.trays import random_scene  # noqa: E402
from models.training import fitting  # noqa: E402
from models.training.classifying import train_classifier  # noqa: E402
from models.training.export import export  # noqa: E402
from models.training.finding import train_finder  # noqa: E402
from models.training.networks import Classifier, Finder  # noqa: E402
from models.training.pool import MARK, TILE, Tile, load_tiles, save_shard  # noqa: E402
from models.training.priorities import Priorities  # noqa: E402
from models.training.samples import Source  # noqa: E402
from models.training.slips import mended  # noqa: E402
from tests.support.laid_out import laid_out  # noqa: E402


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


def test_a_later_round_starts_from_the_earlier_weights_but_not_its_priorities(tmp_path):
    def model(samples):
        return torch.nn.ModuleDict({"net": torch.nn.Linear(2, 2), "feed": Priorities(samples)})

    earlier, later = model(3), model(5)
    torch.save({"model": earlier.state_dict()}, tmp_path / "earlier.pt")

    fitting.start_from(later, tmp_path / "earlier.pt", skipping=("feed.",))

    assert torch.equal(later["net"].weight, earlier["net"].weight)


def test_samples_in_doubt_are_drawn_more_often_but_never_alone():
    priorities = Priorities(2)
    for _ in range(5):
        priorities.note([0, 1], torch.tensor([0.0, 1.0]))

    share = np.mean(priorities.draw(np.random.default_rng(0), 2000))

    assert 0.7 < share < 0.9


def test_a_samples_lean_turns_with_its_crop():
    picture = np.zeros((TILE, TILE, 3), np.uint8)
    picture[120:137, 136:150] = 255
    leaning_right = np.array([[128, 128, 32, 0, -1, Placement.FLAT, 0.5, 0]])
    source = Source([Tile(picture, leaning_right, np.zeros((0, 3)))])

    for seed in range(10):
        sample = source.die(np.random.default_rng(seed), 0)
        rows, columns = np.nonzero(sample.crop.mean(2) > sample.crop.mean() + 10)
        towards = np.array([columns.mean(), rows.mean()]) - CROP_SIDE / 2
        assert sample.lean @ towards / np.linalg.norm(towards) > 0.45


def test_a_plain_slip_in_a_count_of_pips_is_mended():
    picture, centres = laid_out(["4", "2"])
    dice = [
        (x, y, 40, mark, -1, Placement.FLAT) for (x, y), mark in zip(centres, (4, 1), strict=True)
    ]

    tile = mended(shipped("classifier"), Tile(picture, np.array(dice), np.zeros((0, 3))))

    assert (tile.dice[:, MARK] + 1).tolist() == [4, 2]


def test_tiles_train_a_classifier_that_a_later_round_starts_from(tmp_path, monkeypatch):
    monkeypatch.setattr(torch, "compile", lambda network: network)
    scene = random_scene(np.random.default_rng(0), (TILE, TILE), 36, 5, Artwork())
    save_shard(tmp_path / "shard", [scene])
    tiles, first, second = load_tiles([tmp_path / "shard"]), Classifier(), Classifier()
    before = first.marks.weight.clone()

    train_classifier(first, tiles, tiles, 0, 1, tmp_path / "first.pt", 1)
    train_classifier(second, tiles * 2, tiles, 0, 1, tmp_path / "next.pt", 0, tmp_path / "first.pt")

    assert not torch.equal(first.marks.weight, before)
    assert torch.equal(second.marks.weight, first.marks.weight)
