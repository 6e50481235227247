"""Teaching from real photos that the models were never trained on."""

from tests.support.real_lessons import UNTAUGHT, dice_labelled, taught_by_groups, taught_by_labels


def test_letters_are_read_from_five_examples_a_mark(shared):
    score = taught_by_labels(shared / "photos/letters", photos=20, examples=5)
    assert score.as_json()["dice_right"] >= 0.98


def test_letters_that_were_never_taught_are_unsure_even_beside_single_examples(shared):
    score = taught_by_labels(shared / "photos/letters", 20, examples=1, leaving_out=UNTAUGHT)
    untaught = dice_labelled(score, UNTAUGHT)
    taught = dice_labelled(score, set("BCDEGHIJLMNORSTVWXYZ"))
    assert sum(die.sure for die in untaught) < 0.1 * len(untaught)
    assert sum(die.sure for die in taught) > 0.9 * len(taught)


def test_symbols_are_read_from_four_photos_by_naming_their_groups(shared):
    groups, score = taught_by_groups(shared / "photos/heroquest-refaced", photos=4)
    assert groups <= 6
    assert score.as_json()["dice_right"] >= 0.99
