"""The training loop: seeded step by step, so a run resumed from its checkpoint is the same run."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

_CHECKPOINT_EVERY = 250
_GENTLE_SHARE = 0.4
# Half precision doubles the pace where the processor has it, and is ten times slower where not.
_HALF_PRECISION = bool(torch.cpu.get_capabilities().get("avx512_bf16"))

Losses = dict[str, Tensor]
Batch = Callable[[Generator], Losses]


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
    share = _GENTLE_SHARE if gently else 1
    return [
        _Muon(kernels, rate=0.012 * share, decay=0.03),
        torch.optim.AdamW(others, 3e-3 * share, fused=True),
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


def start_from(model: nn.Module, checkpoint: Path, skipping: tuple[str, ...] = ()) -> None:
    """Take another run's weights, but for those whose names begin with any of `skipping`."""
    saved = torch.load(checkpoint)["model"]
    weights = {name: value for name, value in saved.items() if not name.startswith(skipping)}
    model.load_state_dict(weights, strict=False)


def _gradients(
    learnt: list[nn.Parameter], batch: Batch, rng: Generator
) -> tuple[dict[str, float], Sequence[Tensor]]:
    with torch.autocast("cpu", torch.bfloat16, enabled=_HALF_PRECISION):
        losses = batch(rng)
    gradients = torch.autograd.grad(torch.stack(list(losses.values())).sum(), learnt)
    return {name: loss.item() for name, loss in losses.items()}, gradients


def _set_gradients(model: nn.Module, batches: Sequence[Batch], rng: Generator) -> dict[str, float]:
    """To the mean over `batches`, and gives the mean losses."""
    learnt = [p for p in model.parameters() if p.requires_grad]
    if len(batches) == 1:
        results = [_gradients(learnt, batches[0], rng)]
    else:
        # PyTorch's own threads gain little on networks this small.
        with ThreadPoolExecutor(len(batches)) as cores:
            results = list(cores.map(partial(_gradients, learnt), batches, rng.spawn(len(batches))))
    losses, gradients = zip(*results, strict=True)
    for parameter, *its in zip(learnt, *gradients, strict=True):
        parameter.grad = torch.empty_like(parameter).copy_(torch.stack(its).mean(0))
    return {name: float(np.mean([each[name] for each in losses])) for name in losses[0]}


def fit(
    model: nn.Module,
    losses: Batch | Sequence[Batch],
    steps: int,
    seed: int,
    checkpoint: Path,
    pause_at: float = 1,
    gently: bool = False,
) -> None:
    """Minimise the sum of `losses`, going on from `checkpoint` if it exists.

    Several `losses` run side by side, and are averaged. It returns once the share `pause_at` of
    the steps is done. `gently` is for a finished network, and has lower rates.
    """
    last = round(steps * pause_at)
    model.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimisers = _optimisers(model, gently)
    peaks = [optimiser.param_groups[0]["lr"] for optimiser in optimisers]
    first = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        model.load_state_dict(saved["model"])
        for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        first = saved["step"]
    batches = [losses] if callable(losses) else losses
    history, started = [], time.monotonic()
    for step in range(first + 1, last + 1):
        parts = _set_gradients(model, batches, np.random.default_rng([seed, step]))
        for optimiser, peak in zip(optimisers, peaks, strict=True):
            optimiser.param_groups[0]["lr"] = peak * _rate(step / steps)
            optimiser.step()
        history.append(list(parts.values()))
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
