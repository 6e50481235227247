"""Logistic regression."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

_STEPS = 50


class Example(NamedTuple):
    terms: Mapping[str, float]
    outcome: bool
    weight: float = 1


def fitted(examples: Iterable[Example], ridge: float) -> dict[str, float]:
    """A weight for each term, by Newton's method. The first, the constant, has no penalty."""
    rows, outcomes, counts = zip(*examples, strict=True)
    names = list(rows[0])
    terms = np.array([[row[name] for name in names] for row in rows], float)
    weights, penalties = np.zeros(len(names)), np.diag([ridge * (n != names[0]) for n in names])
    for _ in range(_STEPS):
        chances = 1 / (1 + np.exp(-terms @ weights))
        slope = terms.T @ ((chances - np.array(outcomes)) * counts) + penalties @ weights
        curve = terms.T * (chances * (1 - chances) * counts) @ terms + penalties
        weights -= np.linalg.solve(curve, slope)
    return dict(zip(names, weights.round(2).tolist(), strict=True))
