"""Drawn photos of dice, their labels, and the set and tray that the release makes of them."""

import json
from collections import deque
from contextlib import chdir
from itertools import count

import cv2

from models import BUILT_IN_SETS, DiceSet, Mark
from models.scenes import DemoTray
from tests.contracts.commands import json_lines, run

# Pips under other names: only the taught set can give these marks.
_TAUGHT = {"1": ("eye", "special"), "3": ("path", "shield"), "6": ("swarm", "skull")}
_SIZE = (480, 360)
_DICE = 5


def record(release):
    with chdir(release):
        dice = next(filter(None, map(_draw, count())))
        labels = [
            {place: die[place] for place in ("x", "y", "size")}
            | dict(zip(("mark", "face"), _TAUGHT[die["mark"]], strict=True))
            for die in dice
        ]
        line = json.dumps({"source": "throw.jpg", "dice": labels})
        (release / "labels.jsonl").write_text(line + "\n")
        run("teach", "labels.jsonl", "--out", "ours.json")
        run("calibrate", "throw.jpg", "--out", "tray.json")
    _leave_out_the_last_die(release / "tray.json", dice)


def _draw(seed):
    """The dice from left to right, if all marks show and the last lies apart from the rest."""
    faces = BUILT_IN_SETS["d6"].face_of
    tray = DemoTray(DiceSet("pips", tuple(Mark(pips, faces(pips), 2) for pips in _TAUGHT)), seed)
    _write("empty.jpg", tray.picture)
    _write("throw.jpg", deque(tray.throw(_DICE), maxlen=1)[0])
    (reading,) = json_lines("read throw.jpg --dice d6 --json")
    dice = sorted(reading["dice"], key=lambda die: die["x"])
    right = sorted(die["mark"] for die in dice if die["sure"]) == sorted(tray.marks)
    varied = {die["mark"] for die in dice[:-1]} == set(_TAUGHT)
    return dice if right and varied and dice[-1]["x"] - dice[-2]["x"] > 70 else None


def _write(name, picture):
    # Without the felt's grain, the files are a fraction of the size.
    small = cv2.bilateralFilter(cv2.resize(picture, _SIZE, interpolation=cv2.INTER_AREA), 9, 25, 9)
    cv2.imwrite(name, small, [cv2.IMWRITE_JPEG_QUALITY, 80])


def _leave_out_the_last_die(file, dice):
    right, bottom = (dice[-2]["x"] + dice[-1]["x"]) // 2, _SIZE[1]
    outline = [[0, 0], [right, 0], [right, bottom], [0, bottom]]
    file.write_text(json.dumps(json.loads(file.read_text()) | {"outline": outline}) + "\n")
