"""Logistic regression, for the tools that fit the product's weights."""

import numpy as np

from models.inputs import softmax


def fitted(terms, outcomes, penalties=0.0, counts=1.0):
    """By Newton's method. `terms` has a row an example; `penalties` are each weight's ridge.

    `counts` say how much each example counts.
    """
    terms, outcomes = np.array(terms, float), np.array(outcomes, float)
    weights = np.zeros(terms.shape[1])
    ridge = np.eye(len(weights)) * penalties
    for _ in range(50):
        chances = 1 / (1 + np.exp(-terms @ weights))
        slope = terms.T @ ((chances - outcomes) * counts) + ridge @ weights
        curve = terms.T * (chances * (1 - chances) * counts) @ terms + ridge
        weights -= np.linalg.solve(curve, slope)
    return weights


def named_weights(examples, penalty, digits, counts=1.0):
    """From pairs of named terms and an outcome. The first term, the constant, has no penalty."""
    names = list(examples[0][0])
    terms, outcomes = [list(each.values()) for each, _ in examples], [each for _, each in examples]
    weights = fitted(terms, outcomes, [penalty * (name != names[0]) for name in names], counts)
    return dict(zip(names, weights.round(digits).tolist(), strict=True))


def fitted_powers(logs, truths):
    """The powers with which the product of several networks' outputs best predicts `truths`.

    `logs` are log probabilities, indexed by example, network and class.
    """
    logs, powers = np.array(logs, float), np.full(len(logs[0]), 0.3)
    true = logs[np.arange(len(logs)), :, truths]
    for _ in range(20):
        chances = softmax(np.einsum("o,eoc->ec", powers, logs))
        expected = np.einsum("ec,eoc->eo", chances, logs)
        curve = np.einsum("ec,eoc,epc->op", chances, logs, logs) - expected.T @ expected
        powers -= np.linalg.solve(curve, (expected - true).sum(0))
    return powers
