"""What a dice set is, and the built-in ones."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType

from models.pixels import Image

HERO_FACES = ("skull", "shield", "special")


@dataclass(frozen=True)
class Mark:
    """What is printed on a side, what it counts as, and on how many of a die's sides it is.

    A mark with `examples` (see `models.inputs.cut_example`) is recognised by likeness to
    them. One without is a mark that the shipped classifier knows by name.
    """

    name: str
    face: str
    sides: int | None = None
    examples: tuple[Image, ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True)
class DiceSet:
    """The marks that one kind of dice has. Taught sets with one `edition` read the same dice."""

    name: str
    marks: tuple[Mark, ...]
    edition: str = field(default="", compare=False, repr=False)

    @property
    def built_in_marks(self) -> tuple[Mark, ...]:
        """Those that the classifier may name. None, if every mark has been taught."""
        if all(mark.examples for mark in self.marks):
            return ()
        return tuple(Mark(m.name, m.face) for m in self.marks if m.name in BUILT_IN_MARKS)

    def face_of(self, mark: str) -> str:
        """Raises `KeyError` for a mark outside the set."""
        return {each.name: each.face for each in self.marks}[mark]


def _pips(*faces: str) -> tuple[Mark, ...]:
    return tuple(Mark(str(number), face, 1) for number, face in enumerate(faces, start=1))


def _symbols(skull: str, special: str) -> tuple[Mark, ...]:
    return Mark(skull, "skull", 3), Mark("shield", "shield", 2), Mark(special, "special", 1)


_MIXABLE = (
    DiceSet("heroquest", _symbols("skull", "black-shield")),
    DiceSet("heroscape", _symbols("skull", "blank")),
    DiceSet("funkoverse", _symbols("burst", "bang")),
    DiceSet("d6", _pips("special", "shield", "shield", "skull", "skull", "skull")),
)
_CTHULHU = DiceSet("cthulhu-d6", _pips("skull", "skull", "skull", "shield", "shield", "special"))
_AUTO = DiceSet(
    "auto", tuple(dict.fromkeys(Mark(m.name, m.face) for each in _MIXABLE for m in each.marks))
)
BUILT_IN_MARKS = tuple(mark.name for mark in _AUTO.marks)

BUILT_IN_SETS: Mapping[str, DiceSet] = MappingProxyType(
    {each.name: each for each in (_AUTO, *_MIXABLE, _CTHULHU)}
)
