"""Dice with numerals: their shapes, their numbers, and what a handful comes to."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from rules.faces import PIP_FACES, Die
from rules.limits import RuleError
from rules.sentences import Phrase, listed

# The face of every shape but the d6. It is no skull, shield or special.
NUMBER = "number"
TENS = "d100"
# Those that a camera reads. A die with any other number of sides can be typed or rolled.
SHAPES = ("d4", "d6", "d8", "d10", "d12", "d20", TENS)
MOST_SIDES = 100

_MARKS = {f"d{n}": tuple(map(str, range(1, n + 1))) for n in range(2, MOST_SIDES)}
_MARKS[TENS] = tuple(f"{tens}0" for tens in range(10))
_ZEROS = {"d10": "10", TENS: "00"}
_TYPED = re.compile(r"(d[0-9]+)[-: ]([0-9]+)")


def marks_of(shape: str) -> tuple[str, ...]:
    if shape not in _MARKS:
        raise RuleError(f"No die is a {shape!r}; expected d2 to d{MOST_SIDES}, such as d20.")
    return _MARKS[shape]


def shape_name(shape: str) -> str:
    return "tens die" if shape == TENS else shape


def numbered_die(shape: str, mark: str) -> Die:
    """A d6 has no face yet, since the table's rules decide that."""
    marks, mark = marks_of(shape), _ZEROS.get(shape, mark) if mark == "0" else mark
    if mark not in marks:
        span = f"{marks[0]} to {marks[-1]}{', in tens' * (shape == TENS)}"
        raise RuleError(f"A {shape_name(shape)} shows {span}, not {mark!r}.")
    return Die("" if shape == "d6" else NUMBER, mark, shape=shape)


def with_shape(die: Die) -> Die:
    """Checks any shape. That may be typed with its number, as `d20-17`, for a face or a mark."""
    shape, mark, face = die.shape.casefold(), die.mark, "" if die.face == NUMBER else die.face
    if not shape and (typed := _TYPED.fullmatch((face or mark).casefold())):
        shape, mark, face = typed[1], typed[2], ""
    if not shape:
        return die
    known = numbered_die(shape, mark)
    return replace(die, face=known.face or face, mark=known.mark, shape=shape)


def typed_name(shape: str, mark: str) -> str:
    return f"{shape}-{mark}"


def shape_of(die: Die) -> str:
    """A pip die is a d6, and a die with symbols has no shape."""
    return die.shape or ("d6" if die.has_pips else "")


def throw_shapes(shapes: Iterable[str], rng: Random) -> tuple[Die, ...]:
    thrown = (numbered_die(shape, rng.choice(marks_of(shape))) for shape in shapes)
    return tuple(replace(die, face=die.face or PIP_FACES[die.mark]) for die in thrown)


def numbers_in(dice: Iterable[Die]) -> list[tuple[str, int]]:
    """Each die's name and number. Tens dice pair with d10s in their order, each as one d100."""
    left = [(shape_of(die), int(die.mark)) for die in dice if die.counts and shape_of(die)]
    numbers = []
    while left:
        shape, number = left.pop(0)
        wanted = {TENS: "d10", "d10": TENS}.get(shape)
        if partner := next((each for each in left if each[0] == wanted), None):
            left.remove(partner)
            tens, ones = (number, partner[1]) if shape == TENS else (partner[1], number)
            numbers.append(("d100", tens + ones % 10 or 100))
        else:
            numbers.append((shape_name(shape), number))
    return numbers


def total_of(dice: Iterable[Die]) -> int:
    return sum(number for _, number in numbers_in(dice))


def number_words(dice: Sequence[Die]) -> Phrase:
    """Such as "17 (d20) + 3 (d4) = 20"."""
    numbers, total = numbers_in(dice), total_of(dice)
    text = " + ".join(f"{number} ({name})" for name, number in numbers)
    spoken = ", ".join(f"{number} on a {name}" for name, number in numbers)
    if len(numbers) == 1:
        return Phrase(text, spoken)
    return Phrase(f"{text} = {total}" if numbers else "0", f"a total of {total}")


def shape_words(shapes: Sequence[str]) -> str:
    """Such as "2d20 and a d4"."""
    return listed(
        [
            f"a {shape_name(shape)}" if n == 1 else f"{n}{' tens dice' if shape == TENS else shape}"
            for shape, n in Counter(shapes).items()
        ]
    )
