"""Settling and reading together, on real videos that nothing was fitted to."""

import json
from difflib import SequenceMatcher
from pathlib import Path

import pytest

from device.cameras import video_frames
from tests.support.baseline import BASELINE, shortfalls
from vision import Reader, Settler


def labels_by_name(shared):
    lines = (shared / "videos/labels.jsonl").read_text("utf-8").splitlines()
    return {Path(label["source"]).stem: label for label in map(json.loads, lines)}


def readings_in(video):
    settler = Settler(Reader())
    throws = [*map(settler.feed, video_frames(video)), settler.finish()]
    return [throw.reading for throw in throws if throw]


@pytest.mark.parametrize("name", BASELINE["videos"])
def test_no_more_throws_are_lost_wrong_or_asked(shared, name):
    label = labels_by_name(shared)[name]

    readings = readings_in(shared / "videos" / label["source"])

    thrown = [tuple(sorted(marks)) for marks in label["throws"]]
    sure = [tuple(sorted(die.mark for die in each.dice)) for each in readings if each.sure]
    right = sum(run.size for run in SequenceMatcher(None, thrown, sure).get_matching_blocks())
    assert not shortfalls(
        f"videos.{name}",
        reported=len(readings),
        right=right,
        wrong=len(sure) - right,
        asked=len(readings) - len(sure),
    )
