"""Dice with numerals: their shapes, and the marks on each."""

from collections.abc import Mapping
from types import MappingProxyType

NUMBER = "number"
"""The face of a numbered die that is no d6. It counts as no skull, shield or special."""

SHAPES: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {f"d{sides}": tuple(map(str, range(1, sides + 1))) for sides in (4, 6, 8, 10, 12, 20)}
    | {"d100": tuple(f"{tens}0" for tens in range(10))}
)
"""The marks of each shape. A d10's 0 is "10", and `d100` is the tens die."""


def taught_name(shape: str, mark: str) -> str:
    """What a dice set calls one side of a numbered die, such as `d20-17`."""
    return f"{shape}-{mark}"


def numbered_side(name: str) -> tuple[str, str] | None:
    """The shape and the mark, if `name` is a `taught_name`."""
    shape, _, mark = name.partition("-")
    return (shape, mark) if mark in SHAPES.get(shape, ()) else None
