"""Puts back the batch norm that export folded into a classifier's convolutions."""

import torch
from torch import Tensor, nn

from models.training.networks import Classifier


def _take_statistics(norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
    norm.running_var, norm.running_mean = torch.var_mean(inputs[0], (0, 2, 3))


@torch.no_grad()
def fix_statistics(classifier: Classifier, crops: Tensor) -> None:
    """Gives each batch norm the means and variances that it has on `crops`."""
    norms = (each for each in classifier.layers.modules() if isinstance(each, nn.BatchNorm2d))
    hooks = [norm.register_forward_pre_hook(_take_statistics) for norm in norms]
    classifier.eval()(crops)
    for hook in hooks:
        hook.remove()


@torch.no_grad()
def restore_batch_norm(classifier: Classifier, crops: Tensor) -> None:
    """With no change to its answers. Without batch norm, it would not bear high learning rates."""
    for block in classifier.layers.modules():
        if not isinstance(block, nn.Sequential):
            continue
        for at, convolution in enumerate(block):
            if isinstance(convolution, nn.Conv2d):
                block[at + 1] = _unfolded(convolution, classifier, crops)


def _unfolded(convolution: nn.Conv2d, classifier: Classifier, crops: Tensor) -> nn.BatchNorm2d:
    """Leaves `convolution` with kernels of one size and no bias, and gives what makes up for it."""
    outputs: list[Tensor] = []
    with convolution.register_forward_hook(lambda _, __, output: outputs.append(output.clone())):
        classifier(crops)
    variance, mean = torch.var_mean(outputs[0], (0, 2, 3))
    sizes = convolution.weight.flatten(1).norm(dim=1) + 1e-8
    # Statistics are not tracked, as both halves of a batch would write them at once.
    norm = nn.BatchNorm2d(len(mean), track_running_stats=False).eval()
    bias = convolution.get_parameter("bias")
    norm.running_mean, norm.running_var = (mean - bias) / sizes, variance / sizes**2
    norm.weight.copy_(sizes * (norm.running_var + norm.eps).sqrt())
    norm.bias.copy_(mean)
    convolution.weight /= sizes[:, None, None, None]
    convolution.bias = None
    return norm
