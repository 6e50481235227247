"""What a die corrected in play can teach its set."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count

from calibration.dice.sets import LONGEST_NAME, MOST_MARKS, Correction, TaughtSet
from models.inputs import MARKS
from models.numbered import numbered_side
from models.pixels import Image
from vision import Doubt
from vision.detect.classifier import classify
from vision.marks.features import features_of
from vision.marks.few_shot import FewShot

_CLEAR_SHARE = 0.9
_LEAST_CHANCE, _NO_LIKENESS = 0.5, 0.2


def correction_for(
    dice: TaughtSet, key: str, example: Image, face: str, mark: str = ""
) -> Correction | None:
    """What to learn from a fix, which often gives only the face. `None` to learn nothing."""
    if numbered_side(mark):
        taught = any(each.name == mark for each in dice.marks)
        return Correction(key, mark, example, None if taught else face)
    if not dice.taught_marks:
        name = _built_in_mark(dice, example, face, mark)
        return Correction(key, name, example) if name else None
    if not mark and (number := _built_in_mark(dice, example, face, "") or "").isdigit():
        mark = number
    others = dice.without(key).dice_set
    faces = {each.name: each.face for each in others.marks}
    names = [name for name in faces if (name == mark if mark else faces[name] == face)]
    few_shot = FewShot(others)
    distances = few_shot.distances(features_of(example))
    guess = few_shot.judge(distances)
    # If it clearly shows another mark, the fix was a mistake or a house rule, not a misread.
    if guess.mark not in names and not guess.doubt and distances[guess.mark] <= few_shot.spread:
        return None
    name = min(names, key=lambda name: distances.get(name, 1), default=None)
    alike = name in distances and (
        few_shot.judge({name: distances[name]}).doubt is not Doubt.UNKNOWN_MARK
    )
    # With only a face, an unfamiliar die joins the mark named after that face, or is a new mark.
    if name is None or not (mark or alike):
        if face in names:
            name = face
        elif len(faces) < MOST_MARKS:
            return Correction(key, mark or _unused_name(face, faces), example, face)
        else:
            return None
    taught = any(each.name == name for each in dice.marks)
    return Correction(key, name, example, None if taught else faces[name])


def carried_over(old: TaughtSet, new: TaughtSet, renamed: Mapping[str, str | None]) -> TaughtSet:
    """`new` with the corrections of `old`, whose marks were `renamed`, or with `None` left out.

    A correction that shows a mark which is taught only now becomes an example of that one.
    """
    names = {mark.name for mark in new.marks}
    added = names - set(renamed.values())
    few_shot, kept = FewShot(new.dice_set), []
    for each in old.corrections:
        name = each.mark if each.face else renamed.get(each.mark, each.mark)
        if added:
            guess = few_shot.judge(few_shot.distances(features_of(each.example)))
            name = guess.mark if guess.mark in added and not guess.doubt else name
        if name in names:
            kept.append(replace(each, mark=name, face=None))
        elif each.face:
            kept.append(each)
    return replace(new, corrections=tuple(kept))


def _built_in_mark(dice: TaughtSet, example: Image, face: str, mark: str) -> str | None:
    """A die that is no number of that face is taken for another drawing of one of its symbols."""
    names = [m.name for m in dice.built_in_marks if (m.name == mark if mark else m.face == face)]
    if len(names) < 2 and not (names and dice.taught_marks):
        return next(iter(names), None)
    chances = classify([example], (0, 120, 240)).marks[0].mean(axis=0)
    within = {name: float(chances[MARKS.index(name)]) for name in names}
    numbers = sum(chance for name, chance in within.items() if name.isdigit())
    best = max(within, key=within.__getitem__)
    if within[best] >= _LEAST_CHANCE and within[best] >= _CLEAR_SHARE * sum(within.values()):
        return best
    symbols = [name for name in names if not name.isdigit() and numbers < _LEAST_CHANCE]
    # A drawing that is like none goes to the first, so that two fixes of it do not become rivals.
    likest = max(symbols, key=lambda name: max(within[name], _NO_LIKENESS), default=None)
    return face if face in symbols else likest


def _unused_name(face: str, taken: Mapping[str, str]) -> str:
    stem = face[: LONGEST_NAME - 7].strip()
    names = (f"new {stem} {number}" if number > 1 else f"new {stem}" for number in count(1))
    return next(name for name in names if name not in taken)
