"""Teaching from the first photos of a real set, and scoring on the rest."""

from collections import Counter
from dataclasses import replace

from calibration.dice.examples import clear_dice, examples_of, labelled_samples
from calibration.dice.lessons import Lesson, Naming
from calibration.dice.teaching import teach
from calibration.evaluate.labels import read_labels
from calibration.evaluate.score import Score, paired, score_photo
from vision import Reader, Reading, read_photo

# Every fifth letter.
UNTAUGHT = tuple("AFKPU")


def taught_by_labels(folder, photos, examples, leaving_out=()):
    """The score of a set taught each mark's first `examples` dice in the first `photos` photos."""
    labelled, taken, lesson = read_labels(folder / "labels.jsonl"), Counter(), []
    for photo in labelled[:photos]:
        dice = []
        for label in photo.dice:
            taken[label.mark] += 1
            dice += [label] * (taken[label.mark] <= examples and label.mark not in leaving_out)
        lesson.append(replace(photo, dice=tuple(dice)))
    return _score(labelled_samples(lesson, folder.name)[0], labelled[photos:])


def taught_by_groups(folder, photos):
    """How many groups the first `photos` photos make, and the score once they are named.

    The labels stand in for a person, who names each group after most of its dice and moves none.
    """
    labelled, examples, marks = read_labels(folder / "labels.jsonl"), [], []
    for photo in labelled[:photos]:
        picture = read_photo(photo.path)
        pairs = paired(photo.dice, Reading(tuple(clear_dice(picture.pixels))))
        assert picture.scale == 1
        examples += examples_of(picture.pixels, [pair.die for pair in pairs if pair.die])
        marks += [pair.label and pair.label.mark for pair in pairs if pair.die]
    lesson = Lesson()
    lesson.add(examples)
    names = {
        group: Naming(mark)
        for group, dice in lesson.groups.items()
        if (mark := Counter(marks[die - 1] for die in dice).most_common(1)[0][0])
    }
    return len(lesson.groups), _score(lesson.samples(names), labelled[photos:])


def dice_labelled(score, marks):
    pairs = (pair for photo in score.photos for pair in photo.pairs)
    return [pair.die for pair in pairs if pair.die and pair.label and pair.label.mark in marks]


def _score(samples, photos):
    reader = Reader(teach("taught", samples)[0].dice_set)
    return Score(tuple(score_photo(reader, photo) for photo in photos))
