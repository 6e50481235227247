"""Several phones play at random. Verdicts are right, no secret leaks, and undo restores all.

The moves are in `tests.support.random_play`, and the checks after each in `checked_phones`.
"""

import pytest

from device.game.visibility import TableView
from rules import stones
from rules.table import Evening
from tests.support.judged_requests import RULES
from tests.support.random_bodies import EVENTS, REQUESTS
from tests.support.random_play import random_play
from tests.support.secret_scenes import SCENES

STEPS, MOST_STEPS = 340, 1500
ROUTES = (
    *("POST photos", "DELETE throws/ID", "POST presets", "POST monsters", "POST evenings"),
    *("POST campaigns", "POST campaigns/switch", "POST campaigns/file", "DELETE campaigns"),
)
# Refusals prove little, so each of these must have been accepted, or have come about.
WANTED = {
    *(f"event {name}" for name in EVENTS),
    *(f"undone {name}" for name in EVENTS.keys() - {"undo", "redo"}),
    *(f"{stage} {name}" for name in REQUESTS for stage in ("request", "verdict")),
    *(f"judged {name}" for name in RULES),
    *(f"varied {name}" for name in SCENES),
    *(f"route {name}" for name in ROUTES),
    *(f"secret {part}" for part in ("sheets", "throws", "queue")),
    *(
        "camera",
        "ready attack",
        "stale answer",
        "restart",
        "tap",
        "canary shown to the game master",
    ),
}


def play_everything(folder):
    with random_play(folder, seed=0) as play:
        play.play(STEPS)
        # A change to the rules sends the seed another way, which may need more steps.
        while WANTED - set(+play.done) and play.step < MOST_STEPS:
            play.play(10)
        play.look_around(pages=None)
        play.restart()
    return set(+play.done)


def test_random_play(tmp_path):
    assert WANTED - play_everything(tmp_path) == set()


def test_it_catches_a_leak_that_holds_no_canary(tmp_path, monkeypatch):
    """Players are shown the working of a monster's verdicts, which has only small numbers."""
    verdict = TableView.verdict

    def leaky(view, result):
        return verdict(view, result).model_copy(update={"working": result.outcome.working})

    monkeypatch.setattr(TableView, "verdict", leaky)
    with pytest.raises(AssertionError, match="leaks"):
        play_everything(tmp_path)


def test_it_catches_a_wrong_verdict(tmp_path, monkeypatch):
    """A stones check comes out one success too well, in its odds as in its verdict."""
    judge = stones.judge_check
    monkeypatch.setattr(stones, "judge_check", lambda scored, against: judge(scored + 1, against))
    with pytest.raises(AssertionError, match="wrong verdict"):
        play_everything(tmp_path)


def test_it_catches_an_undo_that_leaves_something_behind(tmp_path, monkeypatch):
    """The undone event is struck from the list, but what it did stays."""
    undo = Evening._undo

    def forgetful(evening, *given):
        undone = undo(evening, *given)
        undone._timeline = evening._timeline
        return undone

    monkeypatch.setattr(Evening, "_undo", forgetful)
    with pytest.raises(AssertionError, match="was not restored"):
        play_everything(tmp_path)
