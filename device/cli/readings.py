"""How a reading is printed."""

import json
from typing import Any

import rules
from rules.numbered import NUMBER, total_of, typed_name
from vision import Die, Reading
from vision.colours import colour_groups, typical_colour

_SIGNS = {"skull": "☠️ ", "shield": "🔰", "special": "❗"}


def print_json(fields: dict[str, Any]) -> None:
    print(json.dumps(fields), flush=True)


def reading_json(reading: Reading, colours: int | None) -> dict[str, Any]:
    fields = reading.as_json()
    if colours:
        for die, group in zip(fields["dice"], _groups(reading, colours), strict=True):
            die["group"] = group
    return fields


def print_reading(title: str, reading: Reading, colours: int | None = None) -> None:
    lines = [f"{title}: {_summary(reading) if reading.dice else 'no dice'}"]
    groups = _groups(reading, colours) if colours else []
    for number in sorted(set(groups)):
        dice = tuple(d for d, group in zip(reading.dice, groups, strict=True) if group == number)
        colour = typical_colour([_colour(die) for die in dice])
        lines.append(f"  Group {number}, {colour}: {_summary(Reading(dice))}")
    lines += [
        f"  Check the {_name(die)} at {die.x:.0f}, {die.y:.0f}: {die.doubt.words}."
        for die in reading.dice
        if die.doubt
    ]
    print("\n".join(lines), flush=True)


def _summary(reading: Reading) -> str:
    counts = "  ".join(f"{n} {_SIGNS.get(face, face)}" for face, n in reading.counts.items())
    marks = " ".join(sorted(_name(die) + ("" if die.sure else "?") for die in reading.dice))
    total = total_of(rules.Die(d.face, d.mark, shape=d.shape or "") for d in reading.dice)
    if all(die.face == NUMBER for die in reading.dice):
        return f"total {total}  ({marks})"
    numbered = any(die.shape for die in reading.dice)
    return f"{counts}  {f'total {total}  ' * numbered}({marks})"


def _name(die: Die) -> str:
    return typed_name(die.shape, die.mark) if die.shape else die.mark


def _groups(reading: Reading, most: int) -> list[int]:
    return colour_groups(
        [_colour(die) for die in reading.dice], most, [die.ink for die in reading.dice]
    )


def _colour(die: Die) -> str:
    assert die.colour, "the reader gives every die a colour"
    return die.colour
