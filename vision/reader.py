"""A picture in, a reading out."""

import numpy as np

from models.dice_sets import BUILT_IN_SETS, DiceSet
from models.inputs import Placement
from models.numbered import numbered_side
from models.pixels import Image
from vision.colours import body_colour, ink_shade
from vision.detect.candidates import Candidate
from vision.detect.cascade import candidates
from vision.detect.finder import find, find_in_tray
from vision.detect.score import SURE_PROBABILITY, Taught, scored
from vision.detect.tops import tops
from vision.marks.builtin import Guess, name_mark
from vision.marks.few_shot import FewShot
from vision.marks.numerals import read_numerals
from vision.reading import Die, Doubt, Reading
from vision.tray import Tray

_LIKELY_PROBABILITY = 0.7
_PLACEMENT_DOUBTS = {
    Placement.COCKED: Doubt.COCKED,
    Placement.STACKED: Doubt.STACKED,
    Placement.HIDDEN: Doubt.HIDDEN,
}
_SURE_FLAT = 0.7


class Reader:
    """Reads the dice of one set, and numbered dice. It may be used from several threads."""

    def __init__(self, dice_set: DiceSet = BUILT_IN_SETS["auto"], tray: Tray | None = None) -> None:
        self.tray = tray
        self.relearn(dice_set)

    def relearn(self, dice_set: DiceSet) -> None:
        """Take up the same marks with other examples, without disturbing a throw in progress."""
        taught = any(mark.examples for mark in (*dice_set.marks, *dice_set.numbered))
        self._few_shot = FewShot(dice_set) if taught else None
        self.dice_set = dice_set

    def read(self, image: Image, die_size: float | None = None) -> Reading:
        """The dice in a blue-green-red picture, from top to bottom.

        Knowing `die_size`, in pixels, is quicker; a tray supplies it.
        """
        few_shot = self._few_shot
        dice_set = (few_shot or self).dice_set
        taught = few_shot.taught if few_shot and not few_shot.built_in else None
        dice = sorted(find_dice(image, self.tray, die_size, taught), key=lambda each: each.y)
        untaught = self._untaught(image, dice, dice_set)
        guesses = few_shot.name_marks(dice, untaught) if few_shot else filter(None, untaught)
        return Reading(tuple(_die(*pair, dice_set) for pair in zip(dice, guesses, strict=True)))

    def _untaught(
        self, image: Image, dice: list[Candidate], dice_set: DiceSet
    ) -> list[Guess | None]:
        """What the networks make of each die. None for a cube, if the set has no mark they know."""
        marks = dice_set.built_in_marks
        guesses = [name_mark(marks, each.marks) if marks else None for each in dice]
        numbered = {at: each for at, each in enumerate(dice) if each.has_numerals}
        cubes = [each for each in dice if not (each.has_numerals or _doubt_of(each))]
        tilt = self.tray.tilt if self.tray else None
        read = read_numerals(image, list(numbered.values()), cubes, tilt)
        for at, guess in zip(numbered, read, strict=True):
            # A d6 with numerals is a stranger wherever one with pips would be.
            guesses[at] = guess if dice_set.counts(guess.mark) else guesses[at]
        return guesses


def _flat(seen: Candidate) -> float:
    return float(seen.placements[Placement.FLAT] / (1 - seen.placements[Placement.NO_DIE] + 1e-6))


def _doubt_of(seen: Candidate) -> Doubt | None:
    """Whatever its mark."""
    placement = max(_PLACEMENT_DOUBTS, key=lambda placement: float(seen.placements[placement]))
    # A false spot usually looks tilted too, so only a likely die is called cocked.
    if _flat(seen) < _SURE_FLAT and (
        placement is not Placement.COCKED or seen.probability > _LIKELY_PROBABILITY
    ):
        return _PLACEMENT_DOUBTS[placement]
    return None if seen.probability >= SURE_PROBABILITY else Doubt.MAYBE_NOT_A_DIE


def _die(seen: Candidate, guess: Guess, dice_set: DiceSet) -> Die:
    flat = _flat(seen)
    shape, mark = numbered_side(guess.mark) or (None, guess.mark)
    return Die(
        seen.x,
        seen.y,
        seen.size,
        mark,
        dice_set.face_of(guess.mark),
        min(guess.confidence, seen.probability, flat if flat < _SURE_FLAT else 1),
        _doubt_of(seen) or guess.doubt,
        body_colour(seen.example),
        shape=shape,
        lean=seen.cube_lean if guess.lean is None else guess.lean,
        ink=ink_shade(seen.example),
    )


def find_dice(
    image: Image,
    tray: Tray | None = None,
    die_size: float | None = None,
    taught: Taught | None = None,
) -> list[Candidate]:
    """The dice in a picture, with no marks named yet."""
    if image.ndim != 3 or image.shape[2] != 3 or image.dtype != np.uint8 or not image.size:
        raise ValueError(
            f"a picture is height by width by 3 bytes, not {image.shape} {image.dtype}"
        )
    spots = find_in_tray(image, tray.in_picture(image)) if tray else find(image, die_size)
    return scored(tops(candidates(image, spots)), spots, taught)
