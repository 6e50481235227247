"""Scores the reader on real photos that are made worse in one way at a time.

python -m tests.tools.hardships, with every second photo of the two sets never trained on.
"""

from calibration.evaluate.labels import read_labels
from calibration.evaluate.score import Score
from models import BUILT_IN_SETS
from tests.support.hardships import HALF_SEEN, READABLE, score_under
from tests.tools.teaching import USUAL_PHOTOS
from vision import Reader

SETS = {"shadows": "d6", "heroquest-refaced": "heroquest"}


def both_sets(hardship):
    scores = []
    for folder, dice in SETS.items():
        photos = read_labels(USUAL_PHOTOS / folder / "labels.jsonl")[::2]
        scores += score_under(hardship, Reader(BUILT_IN_SETS[dice]), photos).photos
    return Score(tuple(scores))


if __name__ == "__main__":
    for hardship in (*READABLE, *HALF_SEEN):
        figures = both_sets(hardship).as_json()
        line = (
            "{dice_right:6.1%} of {dice} dice right, {missed} missed, {phantoms} phantoms; "
            "{asked:.0%} of photos ask, {silently_wrong:.1%} silently wrong"
        )
        print(f"{hardship.__name__:17}", line.format(**figures), flush=True)
