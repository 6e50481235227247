"""A picture in, a reading out."""

import numpy as np

from models.dice_sets import BUILT_IN_SETS, DiceSet
from models.inputs import MARKS, Placement
from models.pixels import Image
from vision.colours import body_colour, ink_shade
from vision.detect import search
from vision.detect.candidates import Candidate
from vision.detect.cascade import Cascade
from vision.detect.score import expecting
from vision.marks.builtin import Guess, name_mark
from vision.marks.few_shot import FewShot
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
    """Reads the dice of one set. It may be used from several threads."""

    def __init__(self, dice_set: DiceSet = BUILT_IN_SETS["auto"], tray: Tray | None = None) -> None:
        self.tray = tray
        self.relearn(dice_set)

    def relearn(self, dice_set: DiceSet) -> None:
        """Take up the same marks with other examples, without disturbing a throw in progress."""
        taught = any(mark.examples for mark in dice_set.marks)
        self._few_shot = FewShot(dice_set) if taught else None
        self.dice_set = dice_set

    def read(self, image: Image, die_size: float | None = None) -> Reading:
        """The dice in a blue-green-red picture, from top to bottom.

        Knowing `die_size`, in pixels, is quicker; a tray supplies it.
        """
        few_shot = self._few_shot
        dice_set = (few_shot or self).dice_set
        taught = few_shot is not None and not few_shot.built_in
        palette = few_shot.palette if few_shot and taught else ()
        marks = MARKS if taught else tuple(mark.name for mark in dice_set.marks)
        dice = sorted(find_dice(image, self.tray, die_size, marks, palette), key=lambda c: c.y)
        if few_shot:
            guesses = few_shot.name_marks(dice)
            if taught and (marks_known := dice_set.built_in_marks):
                usual = [name_mark(DiceSet("", marks_known), each.marks) for each in dice]
                guesses = list(map(_taught_or_built_in, guesses, usual))
        else:
            guesses = [name_mark(dice_set, each.marks) for each in dice]
        return Reading(tuple(_die(*pair, dice_set) for pair in zip(dice, guesses, strict=True)))


def _taught_or_built_in(taught: Guess, usual: Guess) -> Guess:
    """Examples know other art better than the classifier does, and it knows pips better."""
    numbers = taught.mark.isdigit() and usual.mark.isdigit()
    if taught.doubt:
        unopposed = taught.doubt is Doubt.UNKNOWN_MARK or taught.mark == usual.mark or numbers
        return usual if unopposed and usual.doubt is not Doubt.UNKNOWN_MARK else taught
    if numbers and not usual.doubt and usual.mark != taught.mark:
        return Guess(usual.mark, 0.5, Doubt.UNCLEAR)
    return taught


def _die(seen: Candidate, guess: Guess, dice_set: DiceSet) -> Die:
    flat = float(seen.placements[Placement.FLAT] / (1 - seen.placements[Placement.NO_DIE]))
    doubt = guess.doubt if seen.probability >= search.SURE_PROBABILITY else Doubt.MAYBE_NOT_A_DIE
    placement = max(_PLACEMENT_DOUBTS, key=lambda placement: float(seen.placements[placement]))
    # A false spot usually looks tilted too, so only a likely die is called cocked.
    if flat < _SURE_FLAT and (
        placement is not Placement.COCKED or seen.probability > _LIKELY_PROBABILITY
    ):
        doubt = _PLACEMENT_DOUBTS[placement]
    confidence = min(guess.confidence, seen.probability, flat if flat < _SURE_FLAT else 1)
    colour = body_colour(seen.example)
    return Die(
        seen.x,
        seen.y,
        seen.size,
        guess.mark,
        dice_set.face_of(guess.mark),
        confidence,
        doubt,
        colour,
        lean=seen.lean,
        ink=ink_shade(seen.example),
    )


def find_dice(
    image: Image,
    tray: Tray | None = None,
    die_size: float | None = None,
    marks: tuple[str, ...] = MARKS,
    palette: tuple[str, ...] = (),
) -> list[Candidate]:
    """The dice in a picture, with no marks named yet.

    A spot needs more evidence if it shows none of `marks`, and less with a colour of `palette`.
    """
    if image.ndim != 3 or image.shape[2] != 3 or image.dtype != np.uint8 or not image.size:
        raise ValueError(
            f"a picture is height by width by 3 bytes, not {image.shape} {image.dtype}"
        )
    cascade = Cascade(image, expecting(marks), palette)
    if tray:
        return search.in_tray(cascade, tray.in_picture(image))
    return search.at_size(cascade, die_size) if die_size else search.at_any_size(cascade)
