"""The whole recipe, on a handful of scenes and for a step or two, into a folder of its own."""

import json

import cv2
import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="needs the train extra")

from models.inputs import CROP_SIDE, NUMERAL_SIDE  # noqa: E402
from models.runtime import NETWORKS, Network  # noqa: E402
from models.scenes import stamps  # noqa: E402
from models.scenes.artwork import Artwork  # noqa: E402
from models.training import recipe  # noqa: E402
from models.training.real import REAL_SETS  # noqa: E402
from tests.support.laid_out import laid_out  # noqa: E402


def photos_in(folder):
    picture, ((x, y),) = laid_out(["2"], shape=(160, 160))
    for name in REAL_SETS:
        (folder / name).mkdir(parents=True)
        cv2.imwrite(str(folder / name / "one.png"), picture)
        die = {"x": x, "y": y, "size": 48, "mark": "2", "shape": "d8" if name == "lurig" else None}
        (folder / name / "labels.jsonl").write_text(
            json.dumps({"source": "one.png", "dice": [die]})
        )
    return folder


def test_it_makes_every_network_in_eight_bits(tmp_path, monkeypatch):
    glyph = stamps.centred(stamps.pips(3, stamps.PipStyle()))
    monkeypatch.setattr(torch, "compile", lambda network: network)
    monkeypatch.setattr(recipe, "gather_artwork", lambda *_: Artwork([glyph]))
    monkeypatch.setattr(recipe, "_QUANTIZING_SAMPLES", 8)
    made = recipe.Recipe(
        photos_in(tmp_path / "photos"),
        tmp_path,
        tmp_path / "photos",
        recipe.Sizes(4, *[1] * 10),
    )

    made.make_shard("rendered-0")
    made.prepare_real()
    made.finder()
    made.classifier("finder", 1)
    made.make_shard("tables-0")
    made.tune_finder()
    made.tune_classifier()
    made.numeral_reader()

    for name, side in zip(NETWORKS, (64, CROP_SIDE, NUMERAL_SIDE), strict=True):
        pictures = np.random.default_rng(0).integers(0, 255, (2, side, side, 3), np.uint8)
        trained = made.work / f"{'' if name == 'numerals' else 'tuned-'}{name}.onnx"
        small = made.out / f"{name}.onnx"
        assert small.stat().st_size < trained.stat().st_size / 2
        np.testing.assert_allclose(
            Network(small)(pictures)[0], Network(trained)(pictures)[0], atol=0.3
        )
