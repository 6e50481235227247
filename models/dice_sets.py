"""What a dice set is, and the built-in ones."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType

from models.numbered import NUMBER, SHAPES, taught_name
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
    """The marks that one kind of dice has. Taught sets with one `edition` read the same dice.

    Numbered dice are read beside any set. `numbered` has the sides of those that were taught.
    """

    name: str
    marks: tuple[Mark, ...]
    edition: str = field(default="", compare=False, repr=False)
    numbered: tuple[Mark, ...] = field(default=(), compare=False, repr=False)

    @property
    def built_in_marks(self) -> tuple[Mark, ...]:
        """Those that the classifier may name. None, if the set has only taught marks."""
        if BUILT_IN_SETS.get(self.name) != self and all(mark.examples for mark in self.marks):
            return ()
        return tuple(Mark(m.name, m.face) for m in self.marks if m.name in BUILT_IN_MARKS)

    @cached_property
    def _faces(self) -> dict[str, str]:
        faces = {mark.name: mark.face for mark in self.marks}
        sides = {
            taught_name(shape, n): NUMBER
            for shape in SHAPES
            if shape != "d6"
            for n in SHAPES[shape]
        }
        sides |= {taught_name("d6", n): faces[n] for n in SHAPES["d6"] if n in faces}
        return {mark.name: mark.face for mark in self.numbered} | sides | faces

    def counts(self, mark: str) -> bool:
        """Whether it has a face: a mark of the set, or a numbered side by its `taught_name`."""
        return mark in self._faces

    def face_of(self, mark: str) -> str:
        """Raises `KeyError` for a mark that does not count."""
        return self._faces[mark]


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
