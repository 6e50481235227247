import json

import cv2
import numpy as np
import pytest

from device.game.shots import Spot, keep_shot
from device.journal import Pictures
from models import BUILT_IN_SETS
from tests.support.hosting import hosting
from vision import Die, Doubt, Reading, SeenThrow, Tray


@pytest.mark.parametrize(("whole_view", "level"), [(False, 0), (True, 255)])
def test_an_outline_blacks_out_the_room_until_it_is_given_up(tmp_path, whole_view, level):
    white, die = np.full((600, 800, 3), 255, np.uint8), Die(600, 300, 20, "3", "skull", 1)
    seen = SeenThrow(0, white, Reading((die,)), whole_view=whole_view)
    tray = Tray(800, 600, 20, ((0, 0), (80, 0), (80, 600), (0, 600)))

    shot = keep_shot(Pictures(tmp_path), seen, BUILT_IN_SETS["auto"], tray, demo=False)

    assert cv2.imread(str(tmp_path / shot.picture)).mean() == level


@pytest.mark.parametrize(
    ("words", "code"),
    [
        (None, None),
        ("its mark is hard to read", Doubt.UNCLEAR),
        ("its mark is not in this dice set", Doubt.UNKNOWN_MARK),
        ("it may not be a die", Doubt.MAYBE_NOT_A_DIE),
        ("it looks cocked", Doubt.COCKED),
        ("it seems to lie on another die", Doubt.STACKED),
        ("it is partly hidden", Doubt.HIDDEN),
        ("it had barely stopped", Doubt.MOVING),
        ("it may be an earlier die that was knocked", Doubt.KNOCKED),
    ],
)
def test_a_spot_stored_by_version_1_gains_its_code_and_keeps_its_words(words, code):
    spot = Spot.model_validate_json(json.dumps({"x": 1, "y": 2, "size": 3, "doubt": words}))

    assert (spot.doubt, spot.doubt_code) == (words, code)


def test_a_stored_code_holds_whatever_its_words():
    spot = Spot(x=1, y=2, size=3, doubt="it looks cocked", doubt_code=Doubt.UNCLEAR)

    assert Spot.model_validate_json(spot.model_dump_json()).doubt_code is Doubt.UNCLEAR


def test_the_api_gives_a_doubt_as_words_and_as_a_code(tmp_path):
    with hosting(tmp_path) as host:
        host.lands("skull shield?")
        (throw,) = host.player.get("throws")["throws"]

    assert [(die["spot"]["doubt"], die["spot"]["doubt_code"]) for die in throw["dice"]] == [
        (None, None),
        ("its mark is hard to read", "unclear"),
    ]
