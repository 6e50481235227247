"""The benchmark must not flatter a settler."""

from dataclasses import replace

import pytest

from calibration.evaluate.video_score import Report
from tests.support.judged_stretches import judge
from tests.support.rendered_stretches import Stretch
from tests.tools.throws import summary


@pytest.fixture(scope="module")
def stretch():
    return Stretch(2, ["toss", "knock"], between=["hover"])


def verdicts(stretch, *reports):
    outcomes = judge(stretch, [(report, report.time + 0.25) for report in reports])
    return [(outcome.act, outcome.verdict) for outcome in outcomes]


def true_reports(stretch):
    return [Report(throw.rest, throw.marks, not throw.doubt) for throw in stretch.throws]


def test_a_knock_is_right_only_if_doubted(stretch):
    toss, knock = true_reports(stretch)

    assert verdicts(stretch, toss, knock) == [("toss", "right"), ("knock", "right")]
    assert verdicts(stretch, toss, replace(knock, sure=True))[1] == ("knock", "wrong")


def test_a_report_of_another_time_does_not_stand_for_a_lost_throw(stretch):
    toss, knock = true_reports(stretch)

    late = replace(toss, time=knock.time + 2)

    assert verdicts(stretch, late) == [
        ("toss", "lost"),
        ("knock", "lost"),
        ("no throw: hover", "phantom"),
    ]


def test_the_summary_has_the_totals_the_delay_and_each_failure(stretch):
    toss, _ = true_reports(stretch)

    lines = list(summary([(stretch.table, judge(stretch, [(toss, toss.time + 0.25)]))]))

    assert ["all", "2", "1", "0", "0", "1", "0", "0"] in [line.split() for line in lines]
    assert "From rest to event: median 0.25 s, worst 0.25 s" in lines
    assert lines[-1].startswith("seed 2: lost (knock)")
