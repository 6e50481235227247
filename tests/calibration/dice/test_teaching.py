from dataclasses import replace

import numpy as np
import pytest

from calibration.dice.corrections import carried_over, correction_for
from calibration.dice.examples import clear_dice, examples_of
from calibration.dice.files import set_from_bytes, set_to_bytes
from calibration.dice.lessons import MOST_DICE, Lesson, Naming
from calibration.dice.ready_sets import ready_set
from calibration.dice.repeats import repeats
from calibration.dice.sets import MOST_EXAMPLES, Correction
from calibration.dice.teaching import Sample, teach
from calibration.stored import CalibrationError
from models import Mark
from tests.support.baseline import shortfalls
from tests.support.taught_dice import in_order, photo
from vision import Doubt, Reader, Reading, decode_photo
from vision.photos import encode_jpeg

MARKS = ["fork", "coil", "bow", "blank"]


def examples(marks, seed):
    picture, centres = photo(marks, seed)
    return examples_of(picture, in_order(Reading(tuple(clear_dice(picture))), centres))


def samples(marks, seed=0):
    cut = examples(marks, seed)
    return [Sample(cut[n], mark, origin=f"die {n}") for n, mark in enumerate(marks)]


def read(dice, marks, seed=9):
    picture, centres = photo(marks, seed)
    return in_order(Reader(dice.dice_set).read(picture), centres)


@pytest.fixture(scope="module")
def runes():
    return teach("runes", samples(MARKS * 4))[0]


def test_unseen_marks_and_blanks_are_read_in_any_colour(runes):
    dice = read(runes, MARKS * 4)
    assert [die.mark for die in dice] == [die.face for die in dice] == MARKS * 4
    assert not shortfalls("teaching.rendered_runes", sure=sum(die.sure for die in dice))


def test_one_example_a_mark_is_enough_but_cannot_be_tested():
    dice, test = teach("runes", samples(MARKS))
    assert [die.mark for die in read(dice, MARKS * 3)] == MARKS * 3
    assert "could not test itself" in test.summary


def test_pip_dice_with_a_picture_for_the_one():
    marks = ["coil", *"23456"]
    dice, _ = teach("pips", samples(marks * 3))
    assert [die.mark for die in read(dice, marks * 3)] == marks * 3


def test_other_art_taught_under_a_built_in_sets_names_is_read_as_taught():
    called = {"fork": ("skull", "Skull", 3), "coil": ("shield", "SHIELD", 2)}
    called["blank"] = "blank", "special", 1
    dice, _ = teach("heroscape", [Sample(s.example, *called[s.mark]) for s in samples([*called])])
    assert (dice.name, dice.marks) == ("our heroscape", ready_set("heroscape").marks)
    assert [die.face for die in read(dice, [*called] * 3)] == ["skull", "shield", "special"] * 3


def test_a_mark_that_was_never_taught_is_unsure(runes):
    dice = read(runes, ["ladder", "5", "3"] * 3)
    assert not any(die.sure for die in dice)
    assert dice[0].doubt is Doubt.UNKNOWN_MARK


def test_carelessly_sorted_examples_let_no_untaught_mark_in():
    taught = samples(["fork", "coil", "bow", "blank"] * 2)
    jumbled = [replace(sample, mark=f"heap {n // 2}") for n, sample in enumerate(taught)]
    assert not any(die.sure for die in read(teach("runes", jumbled)[0], ["ladder", "5", "3"] * 2))


def test_the_self_test_names_a_die_taught_under_the_wrong_mark():
    taught = samples(MARKS * 4)
    taught[4] = replace(taught[4], mark="bow")
    dice, test = teach("runes", taught)
    assert "15 of 16 right" in test.summary
    assert test.advice == ["It takes 'bow' for 'fork' (die 4). Check those dice."]
    assert {die.mark for die in read(dice, ["fork"] * 6)} == {"fork"}


def test_a_set_keeps_only_so_many_examples():
    dice, test = teach("runes", samples(["fork", "coil"] * 2) * 20)
    assert [len(mark.examples) for mark in dice.marks] == [MOST_EXAMPLES] * 2
    assert test.examples == {"fork": 40, "coil": 40}


@pytest.mark.parametrize(
    ("called", "cause"),
    [
        ([], "No marks"),
        ([("a",), ("a",)], "Only one mark, 'a'"),
        ([(str(n),) for n in range(31)], "31 marks"),
        ([("a", "skull"), ("a", "shield"), ("b",)], "'a' counts as 'skull'.* and as 'shield'"),
        ([("a", None, 0), ("b",)], "one number of sides"),
        ([("a" * 41,), ("b",)], "over 40 letters"),
    ],
)
def test_samples_that_make_no_set_are_refused(called, cause):
    example = np.zeros((72, 72, 3), np.uint8)
    with pytest.raises(CalibrationError, match=cause):
        teach("runes", [Sample(example, *each) for each in called])


def test_dice_are_grouped_by_mark_and_keep_their_numbers():
    lesson = Lesson()
    lesson.add(examples(["fork", "coil", "fork", "blank"], 1))
    assert lesson.groups == {1: [1, 3], 2: [2], 3: [4]}
    lesson.add(examples(["coil", "bow", "blank", "bow"], 2))
    assert lesson.groups == {1: [1, 3], 2: [2, 5], 3: [4, 7], 4: [6, 8]}


def test_strays_are_moved_and_groups_of_one_name_are_one_mark():
    lesson = Lesson()
    lesson.add(examples(["fork", "fork", "fork", "coil", "bow"], 1))
    lesson.move(2, lesson.next_group)
    lesson.move(3, None)
    names = {1: Naming("f", "skull"), 4: Naming("f"), 2: Naming("c")}
    dice, test = teach("runes", lesson.samples(names))
    assert [(mark.name, mark.face) for mark in dice.marks] == [("f", "skull"), ("c", "c")]
    assert test.examples == {"f": 2, "c": 1}
    for die, group in (6, 1), (1, 9):
        with pytest.raises(CalibrationError, match="There is no"):
            lesson.move(die, group)
    with pytest.raises(CalibrationError, match=f"holds {MOST_DICE} dice"):
        lesson.add([lesson.examples[1]] * MOST_DICE)


def test_a_lesson_can_start_from_a_set(runes):
    lesson = Lesson(runes.marks)
    lesson.add(examples(["coil", "ladder"], 3))
    assert (lesson.names[2].mark, lesson.groups[2][-1], lesson.groups[5]) == ("coil", 17, [18])


def test_corrections_teach_a_look_that_was_missed_and_can_be_undone(runes):
    dice = runes
    for key, example in enumerate(examples(["ladder"] * 3, 4)):
        dice = dice.corrected(correction_for(dice, str(key), example, "bow"))
    assert {(die.mark, die.sure) for die in read(dice, ["ladder"] * 3)} == {("bow", True)}
    assert dice.without("0").without("1").without("2") == runes


def test_a_die_that_plainly_shows_another_mark_teaches_nothing(runes):
    assert correction_for(runes, "slip", runes.marks[0].examples[0], "coil") is None
    assert correction_for(runes, "odd", runes.marks[0].examples[0], "special") is None


def test_a_built_in_set_learns_and_still_reads_what_it_knew():
    dice = ready_set("d6")
    for key, example in enumerate(examples(["coil"] * 3, 4)):
        dice = dice.corrected(correction_for(dice, str(key), example, "special"))
    seen = read(dice, ["coil", *"123456"])
    assert [(die.mark, die.sure) for die in seen] == [(mark, True) for mark in "1123456"]


def test_one_slip_does_not_overrule_a_built_in_set_in_silence():
    dice = ready_set("d6")
    dice = dice.corrected(correction_for(dice, "slip", examples(["5"], 4)[0], "skull", "6"))
    assert not any(die.mark == "6" and die.sure for die in read(dice, ["5"] * 6))


@pytest.fixture(scope="module")
def named():
    faces = {"fork": "skull", "coil": "shield", "blank": "special"}
    return teach("runes", [replace(s, face=faces[s.mark]) for s in samples([*faces] * 4)])[0]


def test_a_strange_die_fixed_by_face_is_a_new_mark_until_that_is_undone(named):
    dice = named
    for key, example in enumerate(examples(["ladder"] * 3, 4)):
        dice = dice.corrected(correction_for(dice, str(key), example, "skull"))
    dice = set_from_bytes(set_to_bytes(dice), "the file")
    assert [(die.mark, die.face, die.sure) for die in read(dice, ["ladder", "fork"])] == [
        ("new skull", "skull", True),
        ("fork", "skull", True),
    ]
    assert dice.edition == named.edition
    assert dice.without("0").without("1").without("2").dice_set == named.dice_set


def test_a_familiar_die_fixed_by_face_joins_its_mark(named):
    correction = correction_for(named, "a", examples(["fork"], 5)[0], "skull")
    assert (correction.mark, correction.face) == ("fork", None)


def test_strange_art_is_not_taken_for_one_of_several_numbers():
    strange = examples(["ladder", "bow", "coil", "fork"], 4)
    assert {correction_for(ready_set("d6"), "a", each, "skull") for each in strange} == {None}


def test_corrections_follow_their_marks_into_the_next_lesson(named):
    strange, fork, coil = examples(["ladder", "fork", "coil"], 4)
    old = named.merged(
        [
            Correction("a", "new skull", strange, "skull"),
            Correction("b", "fork", fork),
            Correction("c", "coil", coil),
        ]
    )
    called = {"fork": "trident", "ladder": "ladder", "blank": "blank"}
    new = teach("runes", [replace(s, mark=called[s.mark]) for s in samples([*called] * 3)])[0]
    kept = carried_over(old, new, {"fork": "trident", "coil": None, "blank": "blank"})
    assert [(each.key, each.mark, each.face) for each in kept.corrections] == [
        ("a", "ladder", None),
        ("b", "trident", None),
    ]


def test_a_full_set_can_be_taught_more(runes):
    marks = [Mark(str(n), "skull", None, runes.marks[0].examples[:1] * 24) for n in range(15)]
    lesson = Lesson(marks)
    lesson.add(examples(["coil", "coil"], 3))
    assert [len(dice) for dice in lesson.groups.values()] == [24] * 15 + [2]


def test_a_photo_saved_again_repeats_its_dice_and_another_throw_does_not():
    marks = ["blank", "1", "fork", "6"] * 3
    picture = photo(marks, 1)[0]
    first = examples_of(picture, clear_dice(picture))
    again = decode_photo(encode_jpeg(picture, quality=80), "again").pixels
    assert repeats(examples_of(again, clear_dice(again)), first)
    assert not repeats(examples(marks, 2), first)
