"""The benchmark must not flatter a settler."""

from dataclasses import replace

import pytest

from models.scenes.play.session import Session
from tests.support.judged_play import Question, Reasoned, judge
from tests.tools.throws import summary


@pytest.fixture(scope="module")
def session():
    return Session(2, ["toss", "knock"], between=["hover"])


def verdicts(session, *reports):
    outcomes = judge(session, [(report, report.time + 0.25) for report in reports])
    return [(outcome.act, outcome.verdict) for outcome in outcomes]


def true_reports(session):
    return [Reasoned(throw.rest, throw.marks, not throw.doubt) for throw in session.throws]


def test_a_knock_is_right_only_if_doubted(session):
    toss, knock = true_reports(session)

    assert verdicts(session, toss, knock) == [("toss", "right"), ("knock", "right")]
    assert verdicts(session, toss, replace(knock, sure=True))[1] == ("knock", "wrong")


def test_a_report_of_another_time_does_not_stand_for_a_lost_throw(session):
    toss, knock = true_reports(session)

    late = replace(toss, time=knock.time + 2)

    assert verdicts(session, late) == [
        ("toss", "lost"),
        ("knock", "lost"),
        ("no throw: hover", "phantom"),
    ]


def test_questions_are_told_apart(session):
    toss, knock = true_reports(session)

    def question(report, **changes):
        outcomes = judge(session, [(replace(report, sure=False, **changes), report.time + 3)])
        return next(outcome.question for outcome in outcomes if outcome.report)

    assert question(toss) is Question.READER
    assert question(toss, tracker_asks=True) is Question.NEEDLESSLY
    assert question(toss, tracker_asks=True, marks=toss.marks[1:]) is Question.RIGHTLY
    assert question(knock, tracker_asks=True) is Question.RIGHTLY
    assert question(knock, time=knock.time + 2) is Question.NO_THROW


def test_the_summary_has_the_totals_the_delay_and_each_failure(session):
    toss, _ = true_reports(session)

    lines = list(summary([(session.table, judge(session, [(toss, toss.time + 0.25)]))]))

    assert ["all", "2", "1", "0", "0", "1", "0", "0"] in [line.split() for line in lines]
    assert "From rest to event: median 0.25 s, worst 0.25 s" in lines
    assert lines[-1].startswith("seed 2: lost (knock)")
