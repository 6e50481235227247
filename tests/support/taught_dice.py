"""Rendered dice with marks that no model has seen, in several colours."""

import json
from dataclasses import replace

import cv2
import numpy as np

from models.scenes import stamps
from models.scenes.demo import felt_tray
from models.scenes.materials import plain_cube
from models.scenes.renderer import Pose, rotation

SHAPE, DIE = (480, 640), 44
# Strokes on a grid ten wide.
RUNES = {
    "fork": (((5, 9), (5, 1)), ((1, 1), (1, 5), (9, 5), (9, 1))),
    "coil": (((5, 5), (7, 5), (7, 8), (2, 8), (2, 2), (9, 2)),),
    "bow": (((1, 2), (9, 8), (9, 2), (1, 8), (1, 2)),),
    "ladder": (((3, 0), (3, 10)), ((7, 0), (7, 10)), ((3, 3), (7, 3)), ((3, 7), (7, 7))),
}
COLOURS = (
    ((214, 232, 240), (30, 26, 28)),
    ((40, 40, 190), (240, 240, 240)),
    ((150, 70, 30), (120, 225, 245)),
)


def stamp(mark):
    if mark == "blank":
        return stamps.blank()
    if mark.isdigit():
        return stamps.pips(int(mark), stamps.PipStyle())
    strokes = [np.array(line, np.int32) * 16 + 20 for line in RUNES[mark]]
    drawing = cv2.polylines(np.zeros((200, 200), np.uint8), strokes, False, 255, 18)
    return stamps.stamped(stamps.centred(drawing), 0.85)


def cube(mark, colour=0):
    body, ink = np.array(COLOURS[colour % len(COLOURS)], float)
    sides = [stamp(mark if side == 2 else "fork") for side in range(6)]
    return replace(plain_cube(body, ink), stamps=tuple(sides), gloss=0.2, engraving=0.2)


def photo_of(cubes, seed, size=DIE):
    """A picture of up to 20 dice, and the middle of each one's top, in their order."""
    rng = np.random.default_rng(seed)
    places = [np.array([120 + 100 * (n % 5), 100 + 95 * (n // 5)]) for n in range(len(cubes))]
    poses = [
        Pose(each, place + rng.uniform(-12, 12, 2), size, rotation((0, 0, rng.uniform(0, 7))))
        for each, place in zip(cubes, places, strict=True)
    ]
    picture, drawn = felt_tray(np.random.default_rng(0), SHAPE).draw(poses)
    return picture, [each.centre for each in drawn]


def photo(marks, seed):
    colours = np.random.default_rng(seed).integers(len(COLOURS), size=len(marks))
    return photo_of([cube(*each) for each in zip(marks, colours, strict=True)], seed)


def in_order(reading, centres):
    """The die read at each centre."""
    assert len(reading.dice) == len(centres)
    return [min(reading.dice, key=lambda d: abs(d.x - x) + abs(d.y - y)) for x, y in centres]


def labelled_folder(folder, *throws, seed=0):
    """Saves a photo of each list of marks, and returns their label file."""
    folder.mkdir(exist_ok=True)
    lines = []
    for number, marks in enumerate(throws):
        picture, centres = photo(marks, seed + number)
        cv2.imwrite(str(folder / f"{number}.jpg"), picture)
        dice = [
            {"x": round(x), "y": round(y), "size": DIE, "mark": mark}
            for (x, y), mark in zip(centres, marks, strict=True)
        ]
        lines.append(json.dumps({"source": f"{number}.jpg", "dice": dice}) + "\n")
    (folder / "labels.jsonl").write_text("".join(lines))
    return folder / "labels.jsonl"
