import re
from dataclasses import replace

import numpy as np
import pytest

from calibration.dice import stickers
from rules.stones import STONES
from tests.support.baseline import shortfalls
from tests.support.taught_dice import cube, in_order, photo_of
from vision import Reader


@pytest.mark.parametrize(("millimetres", "copies"), [(8, 4), (12, 3), (20, 1)])
def test_the_sheet_is_a4_with_whole_sets_of_the_ten_dice(monkeypatch, millimetres, copies):
    drawn, draw = [], stickers._sticker
    monkeypatch.setattr(stickers, "_sticker", lambda *what: drawn.append(what) or draw(*what))
    pdf = stickers.sticker_sheet(STONES, millimetres)
    size = re.search(rb"/MediaBox \[ 0 0 (\S+) (\S+) ", pdf).groups()
    assert [round(float(points) / 72 * 25.4) for points in size] == [210, 297]
    for letter, sides in STONES.items():
        assert "".join(ability for ability, die, _ in drawn if die == letter) == sides * copies
    assert drawn[0][2] / 400 * 25.4 == pytest.approx(millimetres, abs=0.1)


@pytest.mark.parametrize("body", [(220, 235, 240), (40, 40, 190), (30, 30, 30)])
def test_the_ready_set_reads_the_stickers_on_any_die(body):
    marks = [*"XYZ"] * 3
    sides = [stickers.sticker_on_side(mark, 0.66 + 0.025 * n, body) for n, mark in enumerate(marks)]
    picture, centres = photo_of(
        [
            replace(cube("blank"), body=np.tile(side, (1, 6, 1)), ink=np.array(body))
            for side in sides
        ],
        1,
    )
    dice = in_order(Reader(stickers.stones_set()).read(picture), centres)
    assert [die.face for die in dice] == marks
    assert not shortfalls("teaching.rendered_stickers", sure=sum(die.sure for die in dice))
