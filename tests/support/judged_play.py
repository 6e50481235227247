"""Plays a rendered session to a settler, and judges what it reports."""

from dataclasses import dataclass
from enum import StrEnum
from math import inf

from calibration.evaluate.video_score import Report, ThrowVerdict, judge_throws
from calibration.fitting.throws import frames_of
from vision import Doubt, Reader, Settler

FAILURES = (ThrowVerdict.WRONG, ThrowVerdict.LOST, ThrowVerdict.PHANTOM)
# How long after its dice were all in sight a report may date a throw.
SECONDS_LATE = 1.2


class Question(StrEnum):
    READER = "the reader doubted a die"
    RIGHTLY = "a die was knocked or hidden, or the dice were not the throw"
    NEEDLESSLY = "the tracker doubted a throw that it had right"
    NO_THROW = "nothing, or nothing more, was thrown"


@dataclass(frozen=True)
class Reasoned(Report):
    tracker_asks: bool = False

    @classmethod
    def of(cls, throw):
        moved = any(die.doubt is Doubt.MAYBE_NOT_THROWN for die in throw.reading.dice)
        return cls(**vars(Report.of(throw)), tracker_asks=moved or len(throw.why) > 1)


@dataclass(frozen=True)
class Outcome:
    """`act` is a way of throwing, or what else was being done. `event` is when `report` came."""

    seed: int
    act: str
    verdict: ThrowVerdict
    truth: object = None
    report: Report | None = None
    event: float | None = None

    @property
    def question(self):
        """Why the players were asked, if they were."""
        truth, report = self.truth, self.report
        if not report or report.sure:
            return None
        if not truth:
            return Question.NO_THROW
        if not (report.tracker_asks or truth.doubt):
            return Question.READER
        amiss = truth.doubt or self.event < truth.clear or report.marks != truth.marks
        return Question.RIGHTLY if amiss else Question.NEEDLESSLY


def reports_of(session, settler=None):
    """Each report, and the time of the frame that brought it."""
    settler, reports = settler or Settler(Reader(session.dice_set)), []
    for frame in frames_of(session):
        if throw := settler.feed(frame):
            reports.append((Reasoned.of(throw), frame.time))
    if throw := settler.finish():
        reports.append((Reasoned.of(throw), frame.time))
    return reports


def judge(session, reports):
    """A report can only stand for the throw of its time, so no phantom makes up for a lost one."""
    events, outcomes = dict(reports), []
    unclaimed = [report for report, _ in reports]
    for truth, following in zip(session.throws, [*session.throws[1:], None], strict=True):
        until = min(truth.clear + SECONDS_LATE, following.start if following else inf)
        own = [report for report in unclaimed if truth.start <= report.time < until]
        unclaimed = [report for report in unclaimed if report not in own]
        for each in judge_throws([truth.marks], own):
            verdict = each.verdict
            if truth.doubt and each.label and each.report:
                verdict = ThrowVerdict.WRONG if each.report.sure else ThrowVerdict.RIGHT
            about = truth if each.label else None
            event = events.get(each.report)
            outcomes.append(Outcome(session.seed, truth.way, verdict, about, each.report, event))
    for each in judge_throws([], unclaimed):
        act = session.act_at(each.report.time)
        outcomes.append(
            Outcome(session.seed, act, each.verdict, None, each.report, events[each.report])
        )
    return outcomes
