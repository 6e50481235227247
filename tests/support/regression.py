"""Logistic regression, for the tools that fit the product's weights."""

import numpy as np


def fitted(terms, outcomes, penalties=0.0):
    """By Newton's method. `terms` has a row an example; `penalties` are each weight's ridge."""
    terms, outcomes = np.array(terms, float), np.array(outcomes, float)
    weights = np.zeros(terms.shape[1])
    ridge = np.eye(len(weights)) * penalties
    for _ in range(50):
        chances = 1 / (1 + np.exp(-terms @ weights))
        slope = terms.T @ (chances - outcomes) + ridge @ weights
        weights -= np.linalg.solve(terms.T * (chances * (1 - chances)) @ terms + ridge, slope)
    return weights


def named_weights(examples, penalty, digits):
    """From pairs of named terms and an outcome. The term named `base` has no penalty."""
    names = list(examples[0][0])
    terms, outcomes = [list(each.values()) for each, _ in examples], [each for _, each in examples]
    weights = fitted(terms, outcomes, [penalty * (name != "base") for name in names])
    return dict(zip(names, weights.round(digits).tolist(), strict=True))
