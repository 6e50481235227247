"""Reads an exported classifier's weights back into PyTorch."""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from models.inputs import CROP_SIDE
from models.runtime import Network
from models.training.networks import Classifier

_TOLERANCE = 1e-3


def _without_batch_norm(network: nn.Module) -> None:
    """Export folds each into the convolution before it, which gains a bias."""
    for parent in list(network.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.BatchNorm2d):
                setattr(parent, name, nn.Identity())
            elif isinstance(child, nn.Conv2d):
                child.bias = nn.Parameter(torch.zeros(child.out_channels))


def _stored(path: Path) -> list[Tensor]:
    """In the order in which the network uses them, as names do not survive export."""
    graph = onnx.load(path).graph
    values = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}
    return [
        values[name].T if node.op_type == "MatMul" else values[name]
        for node in graph.node
        for name in node.input
        if name in values
    ]


def _slots(network: Classifier) -> list[Tensor]:
    parts = network.layers, network.embedding, network.marks, network.placements, network.leans
    return [each for part in parts for each in part.state_dict().values() if each.ndim]


def _answers_alike(network: nn.Module, path: Path) -> bool:
    seeded = torch.Generator().manual_seed(0)
    pictures = torch.randint(256, (4, CROP_SIDE, CROP_SIDE, 3), generator=seeded).byte()
    pairs = zip(network(pictures), Network(path)(pictures.numpy()), strict=True)
    return all(torch.allclose(a, torch.tensor(b), _TOLERANCE, _TOLERANCE) for a, b in pairs)


@torch.no_grad()
def imported(path: Path) -> Classifier:
    """Raises `ValueError` unless the result gives the same answers as the file."""
    network = Classifier()
    network.eval()
    _without_batch_norm(network)
    slots, stored = _slots(network), _stored(path)
    if [slot.shape for slot in slots] == [value.shape for value in stored]:
        for slot, value in zip(slots, stored, strict=True):
            slot.copy_(value)
        if _answers_alike(network, path):
            return network
    raise ValueError(f"{path} is not a classifier that this recipe exported.")
