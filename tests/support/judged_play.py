"""Plays a rendered session to a settler, and judges what it reports."""

from dataclasses import dataclass
from math import inf

from calibration.evaluate.video_score import Report, ThrowVerdict, judge_throws
from calibration.fitting.throws import frames_of
from vision import Reader, Settler

FAILURES = (ThrowVerdict.WRONG, ThrowVerdict.LOST, ThrowVerdict.PHANTOM)
# How long after its dice were all in sight a report may date a throw.
SECONDS_LATE = 1.2


@dataclass(frozen=True)
class Outcome:
    """`act` is a way of throwing, or what else was being done. `event` is when `report` came."""

    seed: int
    act: str
    verdict: ThrowVerdict
    truth: object = None
    report: Report | None = None
    event: float | None = None


def reports_of(session, settler=None):
    """Each report, and the time of the frame that brought it."""
    settler, reports = settler or Settler(Reader(session.dice_set)), []
    for frame in frames_of(session):
        if throw := settler.feed(frame):
            reports.append((Report.of(throw), frame.time))
    if throw := settler.finish():
        reports.append((Report.of(throw), frame.time))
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
