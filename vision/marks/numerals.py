"""Reads the shape and the number of dice with numerals.

The network reads every side that shows, and says how likely each is to be the top. Where the
camera's slant is known, that favours the side which is level.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from models.inputs import (
    CROP_DIE_WIDTH,
    NUMBERS,
    NUMERAL_DIE_WIDTH,
    NUMERAL_SIDE,
    cut_example,
    softmax,
)
from models.numbered import SHAPES, taught_name
from models.pixels import Floats, Image
from models.runtime import NUMERALS
from vision.detect.candidates import Candidate
from vision.detect.classifier import pooled, run_on_turns
from vision.detect.tilt import Tilt
from vision.marks.builtin import SURE_MARK, Guess
from vision.reading import Doubt

_TURNS = 0, 105, 190, 290
_ON_SHAPE = np.array([np.isin(NUMBERS, marks) for marks in SHAPES.values()])
# How often the network sees a number that cannot be on the shape that it sees, and is right.
_MISMATCH = 0.02
# How far a top's lean is from the table's, in radians, and how often the table's is mistaken.
_LEAN_ERROR, _WRONG_TILT = 0.17, 0.02
_ENOUGH_TO_AGREE = 3
_SURE_SHAPE, _PLAIN = 0.8, 0.5
# In radians: from further off upright than this, or than the table, a side may not be the top.
_STEEPEST, _COCKED = 0.6, 0.42


@dataclass(frozen=True)
class _Sides:
    """One die. `tops`, `numbers` and `leans` are indexed by turn and cell."""

    tops: Floats
    numbers: Floats
    leans: Floats
    shapes: Floats
    plain: float

    def levelled(self, place: complex, tilt: Tilt | None) -> Floats:
        """For each turn, the probability that each cell is on the top."""
        if tilt is None:
            return self.tops
        misfits = np.abs(self.leans - tilt.lean_at(place)) / _LEAN_ERROR
        tops = self.tops * (np.exp(-(misfits**2) / 2) + _WRONG_TILT)
        return np.asarray(tops / tops.sum(1, keepdims=True))

    def lean(self, tops: Floats) -> complex:
        """Of the likeliest top. A mean over cells could fall between two sides."""
        leans = self.leans[np.arange(len(tops)), tops.argmax(1)]
        return complex(np.median(leans.real), np.median(leans.imag))


def _sides_of(image: Image, dice: Sequence[Candidate]) -> list[_Sides]:
    zoom = CROP_DIE_WIDTH / NUMERAL_DIE_WIDTH
    examples = [cut_example(image, die.x, die.y, die.size * zoom) for die in dice]
    tops, numbers, leans, shapes, plain = run_on_turns(NUMERALS, examples, _TURNS, NUMERAL_SIDE)
    leans = (leans[..., 0] + 1j * leans[..., 1]) * np.exp(1j * np.radians(_TURNS))[:, None]
    plain = (1 / (1 + np.exp(-plain))).mean(1).tolist()
    return list(map(_Sides, softmax(tops), softmax(numbers), leans, softmax(shapes).mean(1), plain))


def _guess(sides: _Sides, place: complex, tilt: Tilt | None) -> Guess:
    tops = sides.levelled(place, tilt)
    by_turn = np.einsum("tc,tcn->tn", tops, sides.numbers)
    joint = sides.shapes[:, None] * pooled(by_turn) * _ON_SHAPE
    joint /= joint.sum() + _MISMATCH
    number = int(joint.sum(0).argmax())
    shape, lean = int(joint[:, number].argmax()), sides.lean(tops)
    confidence = min(float(joint[:, number].sum()) * (1 + _MISMATCH), 1)
    if (by_turn.argmax(1) != number).any():
        # The turns are not independent, so three that agree do not outvote the fourth.
        confidence = min(confidence, float(by_turn[:, number].mean()))
    doubt = None
    if sides.plain < _PLAIN:
        doubt = Doubt.UNKNOWN_MARK
    elif abs(lean) > _STEEPEST or (tilt and tilt.misfit(place, lean) > _COCKED):
        doubt = Doubt.COCKED
    elif confidence < SURE_MARK or joint[shape, number] < _SURE_SHAPE * joint[:, number].sum():
        doubt = Doubt.UNCLEAR
    name = taught_name(list(SHAPES)[shape], NUMBERS[number])
    return Guess(name, min(confidence, sides.plain) if doubt else confidence, doubt, lean)


def read_numerals(
    image: Image, dice: Sequence[Candidate], cubes: Sequence[Candidate], tilt: Tilt | None
) -> list[Guess]:
    """Each is named by `taught_name`. With no `tilt`, these dice and the `cubes` give one."""
    if not dice:
        return []
    read = _sides_of(image, dice)
    leans = [(cube.place, cube.lean) for cube in cubes]
    if len(cubes) + len(dice) >= _ENOUGH_TO_AGREE:
        leans += [(die.place, its.lean(its.tops)) for die, its in zip(dice, read, strict=True)]
    if leans and not tilt:
        tilt = Tilt.fitted(*np.array(leans).T)
    return [_guess(sides, die.place, tilt) for die, sides in zip(dice, read, strict=True)]
