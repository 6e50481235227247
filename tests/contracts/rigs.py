"""Everything in a taught set and a tray setup, as JSON."""

import hashlib


def describe_rig(dice, setup):
    tray = setup.tray
    return {
        "name": dice.name,
        "marks": [
            [mark.name, mark.face, mark.sides, [_digest(each) for each in mark.examples]]
            for mark in dice.marks
        ],
        "corrections": [[each.key, each.mark, _digest(each.example)] for each in dice.corrections],
        "tray": [tray.width, tray.height, float(tray.die_size)],
        "outline": [[float(x), float(y)] for x, y in tray.outline],
        "empty": _digest(setup.empty),
    }


def _digest(picture):
    return None if picture is None else hashlib.sha256(picture.tobytes()).hexdigest()[:16]
