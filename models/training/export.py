"""Writes a trained network as ONNX."""

import warnings
from pathlib import Path

import torch

from models.inputs import CROP_SIDE, NUMERAL_SIDE
from models.training.networks import AnyNetwork, Finder, NumeralReader

# Every supported onnxruntime loads this, and the IR version 8 that goes with it.
_OPSET = 17


def export(network: AnyNetwork, path: Path) -> None:
    axes = {name: {0: "count"} for name in ["pictures", *network.outputs]}
    if isinstance(network, Finder):
        axes["pictures"] |= {1: "height", 2: "width"}
        axes["cells"] |= {2: "rows", 3: "columns"}
    side = NUMERAL_SIDE if isinstance(network, NumeralReader) else CROP_SIDE
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            network.eval(),
            (torch.zeros((2, side, side, 3), dtype=torch.uint8),),
            path,
            input_names=["pictures"],
            output_names=list(network.outputs),
            dynamic_axes=axes,
            opset_version=_OPSET,
            dynamo=False,
        )
