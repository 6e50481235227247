import numpy as np
import pytest

from calibration.evaluate.labels import read_labels
from models.inputs import cut_example
from tests.support import hardships
from tests.support.coloured_dice import coloured_throw, groups_of
from tests.support.laid_out import laid_out
from vision import Reader
from vision.colours import (
    body_colour,
    colour_distance,
    colour_groups,
    typical_colour,
    which_colour,
)

WHITE, YELLOW, RED = "#eceae4", "#ebcd3c", "#c3282d"
LIGHTS = (1, 1, 1), (0.2, 0.3, 0.4), (0.5, 0.4, 0.3)


def same_split(groups, paints):
    return len(set(groups)) == len(set(paints)) == len(set(zip(groups, paints, strict=True)))


@pytest.mark.parametrize(
    ("dice", "marks"), [("d6", "1 6 4"), ("heroquest", "skull shield black-shield")]
)
def test_the_colour_is_the_bodys_however_much_ink_there_is(dice, marks):
    reading = Reader().read(laid_out(marks.split(), dice)[0])

    assert len(reading.dice) == 3
    assert max(colour_distance(die.colour, "#f0e8d6") for die in reading.dice) < 0.4


@pytest.mark.parametrize(
    ("paints", "least"),
    [
        (("white", "yellow", "red"), 23),
        (("white with red", "red"), 24),
        (("blue", "green"), 24),
        (("white", "black"), 22),
    ],
)
def test_colours_are_told_apart_in_poor_light(paints, least):
    thrown = paints * (6 // len(paints))

    seen = [coloured_throw(seed, thrown, light=light) for seed in range(8) for light in LIGHTS]

    assert sum(same_split(groups_of(each, len(paints)), thrown) for each in seen) >= least


@pytest.mark.parametrize(
    ("paint", "most"), [("white with red", 0), ("yellow", 1), ("black", 0), ("red", 2)]
)
def test_a_throw_of_one_colour_is_seldom_split(paint, most):
    seen = [coloured_throw(seed, [paint] * 6) for seed in range(12)]

    assert sum(max(groups_of(each, 2)) for each in seen) <= most


def labelled_examples(photo, hardship):
    picture, dice = hardships.made_worse(photo, hardship)
    return [cut_example(picture, die.x, die.y, die.size) for die in dice]


@pytest.mark.parametrize(
    "hardship", [hardships.dim_and_grainy, hardships.coloured_light, hardships.hard_shadow]
)
def test_real_dice_are_split_by_colour_and_not_by_light(shared, hardship):
    def splits(folder):
        photos = read_labels(shared / "photos" / folder / "labels.jsonl")[::4]
        return {max(groups_of(labelled_examples(each, hardship), 2)) for each in photos}

    assert splits("catan") == {1}
    assert splits("heroquest-refaced") == {0}


def test_groups_count_from_the_darkest_and_never_exceed_the_number_asked_for():
    assert colour_groups([WHITE, RED, YELLOW, RED], 5) == [2, 0, 1, 0]
    assert colour_groups([WHITE, RED, YELLOW], 1) == [0, 0, 0]
    assert colour_groups([WHITE], 2) == [0]
    assert colour_groups([], 2) == []
    with pytest.raises(ValueError, match="0 groups"):
        colour_groups([WHITE], 0)


@pytest.mark.parametrize(
    ("colour", "remembered", "side"),
    [
        ("#80201f", (WHITE, RED), 1),
        ("#908c88", (WHITE, RED), 0),
        ("#2850b4", (WHITE, RED), None),
        ("#eadb8c", (WHITE, YELLOW), None),
        (WHITE, (WHITE, "#e6e2d8"), None),
        (None, (WHITE, RED), None),
    ],
)
def test_a_die_is_one_of_two_remembered_colours_or_unclear(colour, remembered, side):
    assert which_colour(colour, remembered) == side


def test_a_glaring_die_is_not_the_one_remembered():
    assert typical_colour(["#f0b0b0", RED, "#b8252a", "#c8383c"]) in (RED, "#c8383c")


def test_a_colour_is_red_green_blue():
    assert body_colour(np.full((72, 72, 3), (1, 2, 254), np.uint8)) == "#fe0201"
