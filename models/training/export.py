"""Writes a trained network as ONNX."""

import warnings
from pathlib import Path

import torch
from torch import nn

from models.inputs import CROP_SIDE
from models.training.networks import Finder

# Every supported onnxruntime loads this, and the IR version 8 that goes with it.
_OPSET = 17


def export(network: nn.Module, path: Path) -> None:
    is_finder = isinstance(network, Finder)
    outputs = ["cells"] if is_finder else ["marks", "lies", "embeddings", "leans"]
    axes = {name: {0: "count"} for name in ["pictures", *outputs]}
    if is_finder:
        axes["pictures"] |= {1: "height", 2: "width"}
        axes["cells"] |= {2: "rows", 3: "columns"}
    sample = torch.zeros((2, CROP_SIDE, CROP_SIDE, 3), dtype=torch.uint8)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            network.eval(),
            (sample,),
            path,
            input_names=["pictures"],
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=_OPSET,
            dynamo=False,
        )
