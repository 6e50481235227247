"""Teaching from real photos that the models were never trained on."""

from tests.support.baseline import shortfalls
from tests.support.photo_sets import counts_of
from tests.support.real_lessons import UNTAUGHT, dice_labelled, taught_by_groups, taught_by_labels


def test_letters_are_read_from_five_examples_a_mark(shared):
    score = taught_by_labels(shared / "photos/letters", photos=20, examples=5)
    assert not shortfalls("teaching.letters", **counts_of(score.photos))


def test_letters_that_were_never_taught_are_unsure_even_beside_single_examples(shared):
    score = taught_by_labels(shared / "photos/letters", 20, examples=1, leaving_out=UNTAUGHT)
    untaught = dice_labelled(score, UNTAUGHT)
    assert not shortfalls(
        "teaching.untaught_letters",
        untaught=len(untaught),
        untaught_sure=sum(die.sure for die in untaught),
        **counts_of(score.photos),
    )


def test_symbols_are_read_from_four_photos_by_naming_their_groups(shared):
    groups, score = taught_by_groups(shared / "photos/heroquest-refaced", photos=4)
    assert not shortfalls("teaching.symbols", groups=groups, **counts_of(score.photos))
