"""The reader's fitted weights, as `python -m tests.tools.fit_reader` prints them."""

# How much say each network has, as a power of its probabilities.
MARKS = {"tuned": 0.86, "base": 0.23}
PLACEMENTS = {"tuned": 1.05, "base": 0.27}
# The log odds that a spot is a die, from the terms in `vision.detect.score`.
TUNED_ALONE = {
    "constant": -1.34,
    "finder": 1.06,
    "classifiers": 0.87,
    "clarity": 2.29,
    "hidden": -1.02,
    "blank": 0.1,
    "other": -0.4,
    "speck": -3.76,
}
WITH_BASE = {
    "constant": -1.54,
    "finder": 0.94,
    "classifiers": 1.09,
    "clarity": 1.66,
    "hidden": -0.83,
    "blank": 0.17,
    "other": -0.9,
    "speck": -3.09,
}
JOINT = {
    "constant": 0.15,
    "own": 0.95,
    "askew": -0.37,
    "pattern": -0.63,
    "twins": 2.07,
    "odd size": -3.27,
}
