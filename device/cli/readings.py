"""How a reading is printed."""

import json
from typing import Any

from vision import Reading

_SIGNS = {"skull": "☠️ ", "shield": "🔰", "special": "❗"}


def print_json(fields: dict[str, Any]) -> None:
    print(json.dumps(fields), flush=True)


def print_reading(title: str, reading: Reading) -> None:
    if not reading.dice:
        lines = [f"{title}: no dice"]
    else:
        counts = "  ".join(f"{n} {_SIGNS.get(face, face)}" for face, n in reading.counts.items())
        marks = " ".join(sorted(die.mark + ("" if die.sure else "?") for die in reading.dice))
        lines = [f"{title}: {counts}  ({marks})"]
    lines += [
        f"  Check the {die.mark} at {die.x:.0f}, {die.y:.0f}: {die.doubt.words}."
        for die in reading.dice
        if die.doubt
    ]
    print("\n".join(lines), flush=True)
