"""Makes an 8-bit copy of a network, which is smaller and faster."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import onnx

import models.runtime  # noqa: F401 - turns telemetry off before onnxruntime is imported
from models.pixels import Image
from models.training.finding import sample
from models.training.pool import Tile
from models.training.samples import Source

from onnxruntime import quantization  # isort: skip

_BATCHES, _CROPS, _WINDOWS, _WINDOW_SIDE = 24, 16, 8, 128


class _Samples(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, batches: Iterable[Image]) -> None:
        self._batches = ({"pictures": batch} for batch in batches)

    def get_next(self) -> dict[str, Image] | None:
        return next(self._batches, None)


def crops_from(tiles: Sequence[Tile]) -> Iterator[Image]:
    """Batches for a classifier."""
    rng, source = np.random.default_rng(7), Source(tiles)
    for _ in range(_BATCHES):
        yield np.array([source.die(rng, at).crop for at in rng.choice(len(source.dice), _CROPS)])


def windows_from(tiles: Sequence[Tile]) -> Iterator[Image]:
    """Batches for a finder."""
    rng = np.random.default_rng(7)
    for _ in range(_BATCHES):
        chosen = rng.choice(len(tiles), _WINDOWS)
        yield np.array([sample(rng, tiles[at], _WINDOW_SIDE)[0] for at in chosen])


def quantize(network: Path, copy: Path, batches: Iterable[Image]) -> None:
    """`batches` give each layer's range."""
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
        extra_options={"CalibMovingAverage": True},
    )
