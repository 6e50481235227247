import json

import pytest

from device.game.shots import Spot
from tests.support.hosting import hosting
from vision import Doubt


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
