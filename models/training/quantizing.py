"""Makes an 8-bit copy of a network, which is smaller and faster."""

from pathlib import Path

import numpy as np
import onnx

import models.runtime  # noqa: F401 - turns telemetry off before onnxruntime is imported
from models.pixels import Image
from models.training.networks import FINDER_SPAN, FINDER_ZERO

from onnxruntime import quantization  # isort: skip

_BATCH = 16


class _Samples(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, pictures: Image) -> None:
        self._batches = (pictures[at : at + _BATCH] for at in range(0, len(pictures), _BATCH))

    def get_next(self) -> dict[str, Image] | None:
        return next(({"pictures": batch} for batch in self._batches), None)


def quantize_finder(finder: Path, copy: Path, pictures: Image) -> None:
    """Its first layer takes the picture's own bytes, which spares a sixth of its time."""
    nodes = onnx.load(finder).graph.node
    scaled = next(node for node in nodes if node.op_type == "Conv").input[0]
    exact = {"scale": np.array(1 / FINDER_SPAN, "f4"), "zero_point": np.array(FINDER_ZERO, "u1")}
    quantize(finder, copy, pictures, {scaled: [exact]})
    model = onnx.load(copy)
    first = next(node for node in model.graph.node if node.op_type == "QLinearConv")
    first.input[0] = nodes[0].output[0]
    onnx.save(onnx.utils.Extractor(model).extract_model(["pictures"], ["cells"]), copy)


def quantize(network: Path, copy: Path, pictures: Image, fixed: object = None) -> None:
    """`pictures` give the range of each tensor that is not `fixed`."""
    # The heads stay in floating point: they are cheap, and their outputs are compared finely.
    nodes = onnx.load(network).graph.node
    quantization.quantize_static(
        network,
        copy,
        _Samples(pictures),
        quantization.QuantFormat.QOperator,
        op_types_to_quantize=["Conv", "Relu", "Add", "Resize"],
        nodes_to_quantize=[node.name for node in nodes if node.name.startswith("/layers")],
        per_channel=True,
        # With 8-bit weights, sums overflow on x86 processors without VNNI.
        reduce_range=True,
        activation_type=quantization.QuantType.QUInt8,
        extra_options={"CalibMovingAverage": True, "TensorQuantOverrides": fixed or {}},
    )
