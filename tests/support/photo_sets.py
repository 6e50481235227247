"""The real photos that nothing was trained on, and the counts that the reader is judged by.

Dice:   `wrong` have another mark than the label's, and `phantoms` are read where no label is.
        A `stranger` is a sure hero mark or count of pips on anything that has none.
Photos: `asked` have a doubtful die, and `silently_wrong` have a mistake and no doubt.
"""

import json
from collections import Counter, defaultdict

from calibration.evaluate.labels import read_labels
from calibration.evaluate.score import score_photo
from tests.support.label_slips import mended

PLAIN = (
    *("shadows", "catan", "grille", "grey-cup", "two-sizes"),
    *("heroquest-refaced", "byler", "penlington"),
)
NOT_HERO_DICE = ("mixed-rpg", "not-hero-dice", "steep-pips")
NUMBERED = ("baylor", "tower", "mixed-rpg", "steep-numbered")

# The rest of these folders was trained on.
_HELD_OUT = {"byler": slice(4, None, 5), "penlington": slice(4, None, 5)}
_LABEL_FILES = {"marbled": "test.jsonl"}
# That game's mark for a success is a burst.
_LIKE_SYMBOLS = {("success", "burst")}


def scores_of(reader, photos, name):
    labelled = read_labels(photos / name / _LABEL_FILES.get(name, "labels.jsonl"))
    return [
        score_photo(reader, mended(each)) for each in labelled[_HELD_OUT.get(name, slice(None))]
    ]


def _stranger(pair):
    if not (pair.die and pair.die.sure) or pair.die.shape:
        return False
    label = pair.label
    return not label or (bool(label.shape) and (label.mark, pair.die.mark) not in _LIKE_SYMBOLS)


def counts_of(scores):
    pairs = [pair for photo in scores for pair in photo.pairs]
    return Counter(
        photos=len(scores),
        dice=sum(pair.label is not None for pair in pairs),
        right=sum(pair.right for pair in pairs),
        sure_right=sum(pair.right and pair.die.sure for pair in pairs),
        wrong=sum(bool(pair.label and pair.die and not pair.right) for pair in pairs),
        missed=sum(pair.die is None for pair in pairs),
        phantoms=sum(pair.label is None for pair in pairs),
        strangers=sum(map(_stranger, pairs)),
        asked=sum(photo.asked for photo in scores),
        silently_wrong=sum(photo.silently_wrong for photo in scores),
    )


def numbered_counts(scores):
    """By kind, which is "plain", "ornate", "steep" or "arched", and by the label's shape.

    Only numbers are judged, since `mixed-rpg` calls a d8 a d10.
    """
    counts = defaultdict(Counter)
    for score in scores:
        folder = score.photo.path.parent
        line = (folder / "labels.jsonl").read_text().splitlines()[score.photo.line - 1]
        for given, pair in zip(json.loads(line)["dice"], score.pairs, strict=False):
            if not (shape := given.get("shape")):
                continue
            kind = "ornate" if given.get("ornate") else "plain"
            kind = "steep" if folder.name == "steep-numbered" else kind
            kind = "arched" if (folder.name, shape) == ("tower", "d4") else kind
            die, sure = pair.die, bool(pair.die and pair.die.sure)
            right = bool(die and die.shape and die.mark == given["mark"])
            counts[kind, shape].update(
                dice=1,
                right=right,
                right_shape=bool(die and die.shape == shape),
                missed=die is None,
                sure=sure,
                sure_wrong=sure and not right,
            )
    return counts


def total(counts):
    """Unlike adding counters, this keeps the zeros."""
    summed = Counter()
    for each in counts:
        summed.update(each)
    return summed
