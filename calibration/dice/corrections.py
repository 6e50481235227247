"""What a die corrected in play can teach its set."""

from calibration.dice.sets import Correction, TaughtSet
from models.inputs import MARKS
from models.pixels import Image
from vision.detect.classifier import classify
from vision.marks.features import features_of
from vision.marks.few_shot import FewShot

_CLEAR_SHARE = 0.9


def correction_for(
    dice: TaughtSet, key: str, example: Image, face: str, mark: str = ""
) -> Correction | None:
    """Players often give only the face. `None` if it is unclear what to learn, or unwise."""
    named = [each.name for each in dice.marks if each.name == mark]
    names = named or [each.name for each in dice.marks if each.face == face and not mark]
    if not names:
        return None
    if not any(each.examples for each in dice.marks):
        chances = classify([example], (0, 120, 240)).marks[0].mean(axis=0)
        within = {name: float(chances[MARKS.index(name)]) for name in names}
        best = max(within, key=within.__getitem__)
        clear = within[best] >= _CLEAR_SHARE * sum(within.values())
        return Correction(key, best, example) if clear else None
    few_shot = FewShot(dice.without(key).dice_set)
    distances = few_shot.distances(features_of(example))
    guess = few_shot.judge(distances)
    # A die that plainly shows another mark was changed by a slip, or by a rule of the table's.
    if guess.mark not in names and not guess.doubt and distances[guess.mark] <= few_shot.spread:
        return None
    return Correction(key, min(names, key=lambda name: distances.get(name, 1)), example)
