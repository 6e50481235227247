"""Settling and reading together, on real videos that nothing was fitted to."""

import pytest

from calibration.evaluate.video_labels import read_video_labels
from calibration.evaluate.video_score import Report, judge_throws, tally
from device.cli.watch import throws_in
from tests.support.baseline import BASELINE, shortfalls
from vision import Doubt, Reader, Settler


@pytest.mark.parametrize("name", BASELINE["videos"])
def test_no_more_throws_are_lost_wrong_or_asked(shared, name):
    judged, knocked = [], 0
    for video in read_video_labels(shared / f"videos/{name}.jsonl"):
        throws = list(throws_in(video.path, Settler(Reader())))
        judged += judge_throws(video.throws, [Report.of(throw) for throw in throws])
        knocked += sum(die.doubt is Doubt.KNOCKED for each in throws for die in each.reading.dice)

    assert not shortfalls(f"videos.{name}", knocked=knocked, **tally(judged))
