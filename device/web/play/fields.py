"""A form's fields as values, which the macro `fields` draws. `name` is a field's path in JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rules.limits import MOST_DICE


@dataclass(frozen=True)
class Number:
    control: ClassVar = "number"
    label: str
    name: str
    value: int = 0
    high: int = MOST_DICE
    low: int = 0
    hint: str = ""


@dataclass(frozen=True)
class Tick:
    control: ClassVar = "tick"
    label: str
    name: str
    value: bool = False


@dataclass(frozen=True)
class Choice:
    control: ClassVar = "choice"
    label: str
    name: str
    value: str
    options: Mapping[str, str]


@dataclass(frozen=True)
class Text:
    control: ClassVar = "text"
    label: str
    name: str
    value: str
    longest: int = 60
    required: bool = False


@dataclass(frozen=True)
class Names:
    """Typed with commas between. Those in `whole` keep any commas of their own."""

    control: ClassVar = "names"
    label: str
    name: str
    value: Sequence[str]
    whole: Sequence[str] = ()
    example: str = ""


Field = Number | Tick | Choice | Text | Names


def only(*fields: tuple[object, Field]) -> list[Field]:
    """Each field that comes after something true."""
    return [each for wanted, each in fields if wanted]
