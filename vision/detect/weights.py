"""The reader's fitted weights, as `python -m tests.tools.fit_reader` prints them."""

# How much say each network has, as a power of its probabilities.
MARKS = {"tuned": 0.86, "base": 0.23}
PLACEMENTS = {"tuned": 1.05, "base": 0.27}
# The log odds that a spot is a die, from the terms in `vision.detect.score`.
GLANCED = {
    "constant": -1.33,
    "finder": 1.07,
    "classifiers": 0.87,
    "clarity": 2.33,
    "hidden": -1.05,
    "blank": 0.09,
    "other": -0.39,
    "speck": -3.79,
}
REVIEWED = {
    "constant": -1.53,
    "finder": 0.93,
    "classifiers": 1.09,
    "clarity": 1.67,
    "hidden": -0.84,
    "blank": 0.16,
    "other": -0.91,
    "speck": -3.16,
}
JOINT = {
    "constant": 0.14,
    "own": 0.95,
    "askew": -0.33,
    "pattern": -0.64,
    "twins": 2.07,
    "odd size": -3.24,
}
