"""The training loop: seeded step by step, so a run resumed from its checkpoint is the same run."""

import time
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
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


def mean_distance(given: Tensor, truth: Tensor) -> Tensor:
    """Over the rows whose truth is known."""
    known = truth[:, 0].isfinite()
    distances: Tensor = torch.linalg.vector_norm(given[known] - truth[known].float(), dim=1)
    return distances.mean()


def _rate(progress: float) -> float:
    """Warm up, hold, then fall, steeply at first."""
    return min(progress / 0.02 + 0.01, 1, float(((1 - progress) / 0.8) ** 1.4) + 0.003)


def _optimisers(model: nn.Module) -> list[torch.optim.Optimizer]:
    learnt = list(model.parameters())
    kernels = [p for p in learnt if p.ndim == 4 and min(p.shape[:2]) >= 16]
    others = [p for p in learnt if all(p is not kernel for kernel in kernels)]
    return [
        _Muon(kernels, rate=0.012, decay=0.03),
        torch.optim.AdamW(others, 3e-3, fused=True),
    ]


class _Muon(torch.optim.Optimizer):
    """Momentum with orthogonalised updates, which needs far fewer steps than Adam here.

    PyTorch's own Muon takes no convolution kernels.
    """

    def __init__(self, kernels: list[nn.Parameter], rate: float, decay: float) -> None:
        super().__init__(kernels, {"lr": rate, "decay": decay})

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        for kernel in group["params"]:
            momentum = self.state[kernel].setdefault("momentum", torch.zeros_like(kernel))
            momentum.lerp_(kernel.grad, 0.08)
            update = _orthogonal(kernel.grad.lerp(momentum, 0.92).reshape(len(kernel), -1))
            kernel.mul_(1 - group["lr"] * group["decay"])
            kernel.sub_(update.reshape(kernel.shape), alpha=group["lr"])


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


def _load(model: nn.Module, checkpoint: Path) -> dict[str, Any]:
    """Priorities start afresh where there are other samples by now."""
    saved, now = dict(torch.load(checkpoint)), model.state_dict()
    kept = {name: each for name, each in saved["model"].items() if each.shape == now[name].shape}
    model.load_state_dict(now | kept)
    return saved


def _resume(model: nn.Module, optimisers: list[torch.optim.Optimizer], checkpoint: Path) -> int:
    """The last step done."""
    saved = _load(model, checkpoint)
    for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
        optimiser.load_state_dict(state)
    return int(saved["step"])


@dataclass(frozen=True)
class Run:
    """It goes on from `checkpoint` if that exists, and else from the weights of `start`, if any.

    It pauses once the share `until` of the steps is done. The checkpoint's name seeds it.
    """

    steps: int
    checkpoint: Path
    start: Path | None = None
    until: float = 1


def fit(model: nn.Module, losses: Callable[[Generator], Losses], run: Run) -> None:
    """Minimise the sum of `losses`."""
    steps, checkpoint = run.steps, run.checkpoint
    last, seed = round(steps * run.until), zlib.crc32(checkpoint.stem.encode())
    if run.start:
        _load(model, run.start)
    model.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimisers = _optimisers(model)
    peaks = [optimiser.param_groups[0]["lr"] for optimiser in optimisers]
    first = _resume(model, optimisers, checkpoint) if checkpoint.exists() else 0
    history, started = [], time.monotonic()
    for step in range(first + 1, last + 1):
        with torch.autocast("cpu", torch.bfloat16, enabled=_HALF_PRECISION):
            parts = losses(np.random.default_rng([seed, step]))
        model.zero_grad()
        torch.autograd.backward(torch.stack(list(parts.values())).sum())
        for optimiser, peak in zip(optimisers, peaks, strict=True):
            optimiser.param_groups[0]["lr"] = peak * _rate(step / steps)
            optimiser.step()
        history.append([loss.item() for loss in parts.values()])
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
