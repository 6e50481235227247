"""The recipe's parts, on throwaway networks and a handful of tiles."""

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="needs the train extra")

from models.inputs import CROP_SIDE, NUMERAL_SIDE, Placement  # noqa: E402
from models.runtime import Network  # noqa: E402
from models.scenes.trays import Scene, SceneDie, Side  # noqa: E402
from models.training import finding, fitting  # noqa: E402
from models.training.export import export  # noqa: E402
from models.training.networks import Classifier, Finder, NumeralReader  # noqa: E402
from models.training.numerals import NumeralSource  # noqa: E402
from models.training.pool import TILE, load_tiles, save_shard  # noqa: E402
from models.training.priorities import Priorities  # noqa: E402
from models.training.samples import Source  # noqa: E402


def test_a_run_resumed_from_its_checkpoint_is_the_same_run(tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "_CHECKPOINT_EVERY", 2)

    def run(folder, stop_after=None):
        (tmp_path / folder).mkdir(exist_ok=True)
        torch.manual_seed(0)
        model, steps = torch.nn.Conv2d(16, 16, 1), []

        def losses(rng):
            if len(steps) == stop_after:
                raise KeyboardInterrupt
            steps.append(rng)
            batch = torch.from_numpy(rng.normal(size=(4, 16, 2, 2))).float()
            return {"error": (model(batch).float() - batch).square().mean()}

        fitting.fit(model, losses, fitting.Run(6, tmp_path / folder / "net.pt"))
        return model.weight, len(steps)

    with pytest.raises(KeyboardInterrupt):
        run("stopped", stop_after=3)
    (resumed, steps), (whole, _) = run("stopped"), run("whole")

    assert steps == 4
    assert torch.equal(resumed, whole)


@pytest.mark.parametrize(
    ("kind", "side"), [(Finder, 80), (Classifier, CROP_SIDE), (NumeralReader, NUMERAL_SIDE)]
)
def test_an_exported_network_gives_the_same_answers(tmp_path, kind, side):
    network = kind().eval()
    pictures = np.random.default_rng(0).integers(0, 255, (3, side, side, 3), np.uint8)
    export(network, tmp_path / "net.onnx")

    exported = Network(tmp_path / "net.onnx")(pictures)

    expected = network(torch.from_numpy(pictures))
    for given, wanted in zip(exported, [expected] if kind is Finder else expected, strict=True):
        np.testing.assert_allclose(given, wanted.detach().numpy(), atol=1e-4)


def test_samples_in_doubt_are_drawn_more_often_but_never_alone():
    priorities = Priorities(2, 0.13)
    for _ in range(5):
        priorities.note([0, 1], torch.tensor([0.0, 1.0]))

    share = np.mean(priorities.draw(np.random.default_rng(0), 2000))

    assert 0.7 < share < 0.9


@pytest.fixture
def marked_tile(tmp_path, monkeypatch):
    """A die that leans to the right, with a white spot on that side of its middle."""
    for module in "samples", "numerals", "finding":
        for change in "recoloured", "spoiled", "camouflaged", "covered":
            name = f"models.training.{module}.{change}"
            monkeypatch.setattr(name, lambda rng, picture, *_: picture, raising=False)
    picture = np.zeros((TILE, TILE, 3), np.uint8)
    picture[125:132, 137:144] = 255
    top = Side(140 + 128j, 0.5 + 0j, "3")
    die = SceneDie(128, 128, 36, "3", -1, Placement.FLAT, (0.5, 0), "d6", (top,))
    save_shard(tmp_path / "shard", [Scene(picture, (die,), ())])
    return load_tiles([tmp_path / "shard"])[0]


def spot_in(picture):
    """As x + iy from the middle."""
    rows, columns = np.nonzero(picture[..., 0] > 140)
    return complex(columns.mean(), rows.mean()) - (len(picture) - 1) / 2 * (1 + 1j)


@pytest.mark.parametrize("seed", range(6))
def test_the_classifiers_box_and_lean_turn_with_its_crop(marked_tile, seed):
    sample = Source([marked_tile], exact=True).die(np.random.default_rng(seed), 0)

    middle, width = complex(*sample.box[:2]) * 32, np.exp(sample.box[2]) * 32

    assert abs(middle + complex(*sample.lean) * width * 2 / 3 - spot_in(sample.crop)) < 1.5


@pytest.mark.parametrize("seed", range(6))
def test_a_numbered_side_turns_with_its_crop(marked_tile, seed):
    sample = NumeralSource([marked_tile]).sample(np.random.default_rng(seed))

    assert abs(sample.side_places[0] - spot_in(sample.crop)) < 1


@pytest.mark.parametrize("seed", range(6))
def test_the_finders_target_turns_with_its_window(marked_tile, seed):
    picture, planes = finding.sample(np.random.default_rng(seed), marked_tile, 128)

    row, column = np.argwhere(planes[0])[0]
    centre = (complex(column, row) + complex(*planes[1:3, row, column]) + 0.5 + 0.5j) * 8

    assert abs(centre - 64 - 64j - spot_in(picture)) == pytest.approx(6, abs=0.7)
