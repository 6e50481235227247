import pytest

from device.game.shots import Shot
from device.rig import learning
from rules import Die
from rules.table import Throw
from tests.support.hosting import hosting
from tests.support.taught_dice import photo
from vision.photos import encode_jpeg


@pytest.mark.parametrize(
    ("doubt", "learnt"),
    [
        ({"doubt": "its mark is not in this dice set"}, ["1"]),
        ({"doubt": "it looks cocked"}, []),
        ({"doubt": "worded afresh", "doubt_code": "unknown-mark"}, ["1"]),
        ({"doubt": "worded afresh", "doubt_code": "cocked"}, []),
    ],
)
def test_only_a_doubt_of_the_mark_is_learnt_from_in_any_version(tmp_path, doubt, learnt):
    picture, ((x, y),) = photo(["coil"], 1)
    with hosting(tmp_path, dice_set="d6") as host:
        stored = {
            "picture": host.game.pictures.add(encode_jpeg(picture)),
            "width": picture.shape[1],
            "height": picture.shape[0],
            "dice": [{"x": round(x), "y": round(y), "size": 48, **doubt}],
        }
        thrown = Throw((Die("skull", "6", "doubtful"),), "camera")
        throw = host.game.play(None, lambda _: thrown, Shot.model_validate(stored))

        host.master.do("correct", throw=throw, die=0, face="special")
        host.site.learning.catch_up()

    assert [each.mark for each in host.rig.dice.corrections] == learnt


def test_a_fixed_numbered_die_is_learnt_by_its_shape_and_number(host, monkeypatch):
    told = []
    monkeypatch.setattr(learning, "correction_for", lambda *given: told.append(given[3:]))
    throw = host.lands("d8-5? d12-3 d8-2 d4-1")
    host.master.do("confirm", throw=throw)
    host.master.do("correct", throw=throw, die=1, shape="d20")
    host.master.do("correct", throw=throw, die=2, shape="d6", mark="4")
    host.site.learning.catch_up()
    assert told == [("number", "d8-5"), ("number", "d20-3"), ("skull", "d6-4")]
