"""How quickly and how well dice are taught: `python -m tests.tools.teaching [PHOTOS]`.

PHOTOS holds the real `letters` and `heroquest-refaced` sets. Without them, only time is measured.
"""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from time import perf_counter

from tests.support.real_lessons import UNTAUGHT, dice_labelled, taught_by_groups, taught_by_labels
from tests.support.taught_dice import RUNES, labelled_folder

USUAL_PHOTOS = Path(__file__).resolve().parents[3] / "shared/photos"


def seconds(*arguments):
    """The whole command, from starting Python to the file being on disk."""
    command = [sys.executable, "-c", "from device.cli import main; main()", "teach", *arguments]
    start = perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return perf_counter() - start


def report(name, value, target="", met=True):
    verdict = f"  target {target}: {'met' if met else 'MISSED'}" if target else ""
    print(f"{name:44}{value}{verdict}", flush=True)
    return met


def report_score(name, score, least=None):
    figures = score.as_json()
    words = (
        "{dice_right:.1%} of {dice} dice ({wrong} wrong, {missed} missed, {phantoms} phantom); "
        "photos asked {asked:.1%}, silently wrong {silently_wrong:.1%}".format(**figures)
    )
    return report(
        name, words, f"{least:.0%}" if least else "", figures["dice_right"] >= (least or 0)
    )


def speed():
    marks = [*RUNES, "blank"]
    with tempfile.TemporaryDirectory() as scratch:
        labels = labelled_folder(Path(scratch) / "photos", *[marks * 2] * 3)
        names = [f"--name={group}=mark {group}" for group in range(1, len(marks) + 1)]
        for source, given in ("a label file", [labels]), ("a folder", [labels.parent, *names]):
            took = seconds(*given, "--out", Path(scratch) / "runes.json")
            yield report(f"Teaching 30 dice from {source}", f"{took:.2f} s", "5 s", took < 5)


def accuracy(photos):
    letters = partial(taught_by_labels, photos / "letters", photos=20)
    yield report_score("letters, up to 5 examples a mark", letters(examples=5), 0.98)
    yield report_score("letters, 1 example a mark", letters(examples=1))
    dice = dice_labelled(letters(examples=5, leaving_out=UNTAUGHT), UNTAUGHT)
    unsure = sum(not die.sure for die in dice)
    yield report(
        f"letters, with {' '.join(UNTAUGHT)} never taught", f"{unsure} of {len(dice)} unsure"
    )
    groups, score = taught_by_groups(photos / "heroquest-refaced", photos=4)
    yield report(
        "heroquest-refaced, 4 unlabelled photos", f"{groups} groups", "6 at most", groups <= 6
    )
    yield report_score("  with the groups named", score, 0.99)


if __name__ == "__main__":
    met = list(speed())
    photos = Path(sys.argv[1]) if sys.argv[1:] else USUAL_PHOTOS
    if photos.is_dir():
        met += accuracy(photos)
    else:
        print("Accuracy is not measured, as the real photos were not found.")
    sys.exit(int(not all(met)))
