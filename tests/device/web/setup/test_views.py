"""What the set-up pages decide to show."""

import pytest

from calibration.dice.ready_sets import READY_SETS
from calibration.evaluate.fairness import Fairness, Share
from device.rig.tallies import Tally
from device.watcher import Status
from device.web.setup.dice_view import mark_rows, other_sets
from device.web.setup.fairness_view import fairness_view
from device.web.setup.tray_view import outline_to_drag, step_of
from tests.support.setup_pages import started, teach_runes
from vision import Tray


@pytest.mark.parametrize(
    ("camera", "under_way", "measured", "step"),
    [
        (Status("watching", ""), False, True, "summary"),
        (Status("paused", ""), True, False, "aim"),
        (Status("lost", ""), True, True, "outline"),
        (Status("lost", ""), True, False, "no_view"),
        (Status("watching", "", demo=True), False, False, "no_view"),
    ],
)
def test_the_step_of_calibrating(camera, under_way, measured, step):
    assert step_of(camera, under_way, measured) == step


def test_the_outline_to_drag_is_the_one_kept_or_else_the_whole_picture():
    tray, kept = Tray(640, 480, 40), ((1, 1), (9, 1), (9, 9))
    assert outline_to_drag(tray, kept) == kept
    assert outline_to_drag(tray, ()) == ((0, 0), (640, 0), (640, 480), (0, 480))


def test_fairness_draws_every_bar_and_line_on_one_scale_and_says_what_it_left_out():
    shares = Share("6", 40, 0.4, 0.2, 0.3, 0.5), Share("1", 20, 0.2, 0.2, 0.1, 0.3)
    shown = fairness_view(Fairness(100, 0, shares), Tally(other_sources=1), "d6")
    six, one = shown.bars
    assert (shown.title, six.unlikely, one.unlikely) == ("They look biased", True, False)
    assert (six.seen, six.words) == ("40 · 40%", "Could be 30% to 50%; a fair die gives 20%")
    assert one.left < one.fair == six.fair < six.left < six.left + six.width <= 100
    assert shown.notes[1:] == ["Left out: 1 throw typed, rolled, photographed or from the demo."]


def test_sets_are_listed_own_first_and_a_taught_mark_with_its_examples(tmp_path):
    with started(tmp_path) as host:
        teach_runes(host)
        runes = host.rig.dice
    assert [words for _, words in mark_rows(runes)] == ["3 examples"] * 3
    rows = other_sets([runes], in_use="auto")
    assert [each.name for each in rows] == ["Runes", *(n for n in READY_SETS if n != "auto")]
    assert [each.name for each in rows if each.own] == ["Runes"]
