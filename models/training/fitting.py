"""The training loop: seeded step by step, so a run resumed from its checkpoint is the same run."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

_CHECKPOINT_EVERY = 250
# Half precision doubles the pace where the processor has it, and is ten times slower where not.
_HALF_PRECISION = bool(torch.cpu.get_capabilities().get("avx512_bf16"))

Losses = dict[str, Tensor]


def stacked(samples: Sequence[Sequence[Any]]) -> list[Tensor]:
    """A tensor for each field of the samples."""
    return [torch.from_numpy(np.array(part)) for part in zip(*samples, strict=True)]


def _rate(progress: float) -> float:
    """Warm up, hold, then fall, steeply at first."""
    return min(progress / 0.02 + 0.01, 1, float(((1 - progress) / 0.8) ** 1.4) + 0.003)


def _optimisers(model: nn.Module, gently: bool) -> list[torch.optim.Optimizer]:
    learnt = [p for p in model.parameters() if p.requires_grad]
    kernels = [p for p in learnt if p.ndim == 4 and min(p.shape[:2]) >= 16]
    others = [p for p in learnt if all(p is not kernel for kernel in kernels)]
    if gently:
        muon = _Muon(kernels, rate=0.002, decay=0, relative=True)
        return [muon, torch.optim.AdamW(others, 3e-4, weight_decay=0, fused=True)]
    return [_Muon(kernels, rate=0.012, decay=0.03), torch.optim.AdamW(others, 3e-3, fused=True)]


class _Muon(torch.optim.Optimizer):
    """Momentum with orthogonalised updates, which needs far fewer steps than Adam here.

    PyTorch's own Muon takes no convolution kernels. A `relative` rate is a share of each kernel's
    own size, which varies widely once batch norm is folded in.
    """

    def __init__(
        self, kernels: list[nn.Parameter], rate: float, decay: float, relative: bool = False
    ) -> None:
        super().__init__(kernels, {"lr": rate, "decay": decay})
        self._relative = relative

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        for kernel in group["params"]:
            momentum = self.state[kernel].setdefault("momentum", torch.zeros_like(kernel))
            momentum.lerp_(kernel.grad, 0.08)
            update = _orthogonal(kernel.grad.lerp(momentum, 0.92).reshape(len(kernel), -1))
            kernel.mul_(1 - group["lr"] * group["decay"])
            size = float(kernel.norm()) / min(update.shape) ** 0.5 if self._relative else 1
            kernel.sub_(update.reshape(kernel.shape), alpha=group["lr"] * size)


def _orthogonal(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    rows: Tensor = matrix / (torch.linalg.norm(matrix) + 1e-7)
    if _HALF_PRECISION:
        rows = rows.bfloat16()
    for _ in range(5):
        gram = rows @ rows.T
        mix = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        rows = torch.addmm(rows, mix, rows, beta=3.4445)
    return rows


def start_from(model: nn.Module, checkpoint: Path, skipping: tuple[str, ...] = ()) -> None:
    """Take another run's weights, but for those whose names begin with any of `skipping`."""
    saved = torch.load(checkpoint)["model"]
    weights = {name: value for name, value in saved.items() if not name.startswith(skipping)}
    model.load_state_dict(weights, strict=False)


def fit(
    model: nn.Module,
    losses: Callable[[Generator], Losses],
    steps: int,
    seed: int,
    checkpoint: Path,
    pause_at: float = 1,
    gently: bool = False,
) -> None:
    """Minimise the sum of `losses`, going on from `checkpoint` if it exists.

    It returns once the share `pause_at` of the steps is done. `gently` is for a finished
    network: the rates are low, and batch norm keeps its statistics.
    """
    last = round(steps * pause_at)
    model.to(memory_format=torch.channels_last).train(not gently)  # type: ignore[call-overload]
    optimisers = _optimisers(model, gently)
    peaks = [optimiser.param_groups[0]["lr"] for optimiser in optimisers]
    first = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        model.load_state_dict(saved["model"])
        for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        first = saved["step"]
    history, started = [], time.monotonic()
    for step in range(first + 1, last + 1):
        with torch.autocast("cpu", torch.bfloat16, enabled=_HALF_PRECISION):
            parts = losses(np.random.default_rng([seed, step]))
        model.zero_grad()
        torch.stack(list(parts.values())).sum().backward()  # type: ignore[no-untyped-call]
        for optimiser, peak in zip(optimisers, peaks, strict=True):
            optimiser.param_groups[0]["lr"] = peak * _rate(step / steps)
            optimiser.step()
        history.append([part.item() for part in parts.values()])
        if step % _CHECKPOINT_EVERY == 0 or step == last:
            states = [optimiser.state_dict() for optimiser in optimisers]
            draft = checkpoint.with_suffix(".draft")
            torch.save({"model": model.state_dict(), "optimisers": states, "step": step}, draft)
            draft.replace(checkpoint)
            means = zip(parts, np.mean(history, 0), strict=True)
            report = "  ".join(f"{name} {mean:.4f}" for name, mean in means)
            seconds = time.monotonic() - started
            print(f"{checkpoint.stem} {step}/{steps}  {report}  {seconds:.0f} s", flush=True)
            history = []
    model.eval()
