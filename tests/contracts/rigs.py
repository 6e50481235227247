"""Everything in a taught set, a tray setup and an open lesson, as JSON."""

import hashlib
import json
import re

from tests.contracts.conversations import download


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


def describe_lesson(port, token):
    """The answers so far, and the group under which the page shows each die."""
    page = json.loads(download(port, "/master/lesson", token))
    groups = {}
    for card in page["groups"].split("<section")[1:]:
        group = re.search(r'data-group="(\d+)"', card)
        groups[group[1] if group else "left out"] = re.findall(r"/master/lesson/dice/(\d+)", card)
    return {"answers": page["answers"], "groups": groups}


def _digest(picture):
    return None if picture is None else hashlib.sha256(picture.tobytes()).hexdigest()[:16]
