"""A request as two picks: the first is chosen, and the second sends it."""

from dataclasses import dataclass
from typing import Any

from device.web.play.choices import ChipRow


@dataclass(frozen=True)
class Pick:
    """`path` is where in the request a chip's value goes."""

    question: str
    path: str
    rows: list[ChipRow]


@dataclass(frozen=True)
class RequestForm:
    """`sides` are the paths that take extra dice, each with its name."""

    title: str
    request: dict[str, Any]
    first: Pick
    second: Pick
    sides: dict[str, str]


def two_sides(
    title: str,
    kind: str,
    first: tuple[str, str],
    second: tuple[str, str],
    rows: list[list[ChipRow]],
) -> RequestForm:
    paths = [f"request.{name}" for name, _ in (first, second)]
    return RequestForm(
        title,
        {"type": kind},
        Pick(first[1], paths[0], rows[0]),
        Pick(second[1], paths[1], rows[1]),
        {paths[0]: first[0].capitalize(), paths[1]: second[0].capitalize()},
    )
