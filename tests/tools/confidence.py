"""Says how often a die read with each confidence is right: python -m tests.tools.confidence.

The scenes are rendered, on seeds that neither training nor the tests use.
"""

import numpy as np

from calibration.evaluate.labels import Label
from calibration.evaluate.score import paired
from models.scenes.artwork import Artwork
from models.scenes.trays import random_scene
from models.scenes.unusual import UNUSUAL
from models.scenes.variety import USUAL
from vision import Reader

SEEDS, DIE, BANDS = range(10_000, 10_600), 38, (0.5, 0.8, 0.95, 0.99)


def outcomes(reader):
    """A phantom counts as wrong."""
    for seed in SEEDS:
        rng, variety = np.random.default_rng(seed), (USUAL, UNUSUAL)[seed % 2]
        scene = random_scene(rng, (300, 400), DIE, rng.integers(9), Artwork(), variety)
        labels = [Label(x=float(d.x), y=float(d.y), size=d.size, mark=d.mark) for d in scene.dice]
        for pair in paired(labels, reader.read(scene.picture, DIE)):
            if pair.die:
                yield pair.die.confidence, pair.right


def main():
    confidences, right = zip(*outcomes(Reader()), strict=True)
    for band, least in enumerate((0, *BANDS)):
        within = np.compress(np.digitize(confidences, BANDS) == band, right)
        print(f"Confidence from {least}: {within.mean():.1%} of {len(within)} are right")


if __name__ == "__main__":
    main()
