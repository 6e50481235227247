"""Several phones play at random. Nothing fails, no secret leaks, and a restart changes nothing.

The moves are in `tests.support.random_play`, and the checks after each in `checked_phones`.
"""

from tests.support.random_bodies import EVENTS, REQUESTS
from tests.support.random_play import random_play

STEPS, MOST_STEPS = 340, 1500
ROUTES = (
    *("POST photos", "DELETE throws/ID", "POST presets", "POST monsters", "POST evenings"),
    *("POST campaigns", "POST campaigns/switch", "POST campaigns/file", "DELETE campaigns"),
)
# Refusals prove little, so each of these must have been accepted, or have come about.
WANTED = {
    *(f"event {name}" for name in EVENTS),
    *(f"{stage} {name}" for name in REQUESTS for stage in ("request", "verdict")),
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


def test_random_play(tmp_path):
    with random_play(tmp_path, seed=0) as play:
        play.play(STEPS)
        # A change to the rules sends the seed another way, which may need more steps.
        while WANTED - set(+play.done) and play.step < MOST_STEPS:
            play.play(10)
        play.look_around(pages=None)
        play.restart()
    assert WANTED - set(+play.done) == set()
