"""The recipe's last stage: `python -m calibration.fitting PHOTOS`."""

import pickle
from pathlib import Path

import click

from calibration.fitting import dice, marks, throws
from models import manifest
from vision.detect import score
from vision.marks import few_shot


@click.command()
@click.argument("photos", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--work", type=Path, default="build/training", help="Where training left its artwork."
)
def fit(photos: Path, work: Path) -> None:
    """Fit the shipped networks' regressions. PHOTOS holds the real sets of the model card."""
    artwork = pickle.loads((work / "artwork.pickle").read_bytes())
    # Finding the dice of the second fit takes the weights of the first.
    manifest.add_fitted(score.REGRESSION, dice.fit(dice.examples(photos, artwork)))
    manifest.add_fitted(few_shot.REGRESSION, marks.fit(photos))
    throws.fit(work)


if __name__ == "__main__":
    fit()
