"""Makes an 8-bit copy of a network, which is smaller and faster."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import onnx

import models.runtime  # noqa: F401 - turns telemetry off before onnxruntime is imported
from models.pixels import Image
from models.training.finding import sample
from models.training.networks import FINDER_SPAN, FINDER_ZERO
from models.training.pool import Tile
from models.training.samples import Source

from onnxruntime import quantization  # isort: skip

_BATCHES, _CROPS, _WINDOWS, _WINDOW_SIDE = 24, 16, 8, 128


class _Samples(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, batches: Iterable[list[Image]]) -> None:
        self._batches = ({"pictures": np.array(batch)} for batch in batches)

    def get_next(self) -> dict[str, Image] | None:
        return next(self._batches, None)


def quantize_finder(finder: Path, copy: Path, tiles: Sequence[Tile]) -> None:
    """Its first layer takes the picture's own bytes, which spares a sixth of its time."""
    nodes = onnx.load(finder).graph.node
    scaled = next(node for node in nodes if node.op_type == "Conv").input[0]
    exact = {"scale": np.array(1 / FINDER_SPAN, "f4"), "zero_point": np.array(FINDER_ZERO, "u1")}
    rng = np.random.default_rng(7)
    windows = (
        [sample(rng, tiles[at], _WINDOW_SIDE)[0] for at in rng.choice(len(tiles), _WINDOWS)]
        for _ in range(_BATCHES)
    )
    _quantize(finder, copy, windows, {scaled: [exact]})
    model = onnx.load(copy)
    first = next(node for node in model.graph.node if node.op_type == "QLinearConv")
    first.input[0] = nodes[0].output[0]
    onnx.save(onnx.utils.Extractor(model).extract_model(["pictures"], ["cells"]), copy)


def quantize_classifier(classifier: Path, copy: Path, tiles: Sequence[Tile]) -> None:
    rng, source = np.random.default_rng(7), Source(tiles)
    crops = (
        [source.die(rng, at).crop for at in rng.choice(len(source.dice), _CROPS)]
        for _ in range(_BATCHES)
    )
    _quantize(classifier, copy, crops, {})


def _quantize(network: Path, copy: Path, batches: Iterable[list[Image]], fixed: object) -> None:
    """`batches` give the range of each tensor that is not `fixed`."""
    # The heads stay in floating point: they are cheap, and their outputs are compared finely.
    nodes = onnx.load(network).graph.node
    quantization.quantize_static(
        network,
        copy,
        _Samples(batches),
        quantization.QuantFormat.QOperator,
        op_types_to_quantize=["Conv", "Relu", "Add"],
        nodes_to_quantize=[node.name for node in nodes if node.name.startswith("/layers")],
        per_channel=True,
        # With 8-bit weights, sums overflow on x86 processors without VNNI.
        reduce_range=True,
        activation_type=quantization.QuantType.QUInt8,
        extra_options={"CalibMovingAverage": True, "TensorQuantOverrides": fixed},
    )
