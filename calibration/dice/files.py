"""The dice-set file. It holds pictures and not a model's numbers, so any model can learn it."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from calibration import stored
from calibration.dice import sets
from calibration.dice.sets import Correction, TaughtSet
from calibration.stored import CalibrationError
from models import BUILT_IN_SETS, Mark
from models.dice_sets import BUILT_IN_MARKS
from models.inputs import EXAMPLE_SIDE
from models.pixels import Image

_KIND = "dice-set"
_LONGEST_TEXT = 1000


def _example(text: object) -> Image:
    example = stored.picture_from_text(text)
    if example.shape[:2] != (EXAMPLE_SIDE, EXAMPLE_SIDE):
        raise ValueError(f"an example is {EXAMPLE_SIDE} pixels square")
    return example


Name = Annotated[str, Field(max_length=_LONGEST_TEXT), AfterValidator(sets.tidy_name)]
Example = Annotated[Any, BeforeValidator(_example)]


class _Mark(BaseModel):
    name: Name
    face: Name | None = None
    sides: int | None = Field(default=None, ge=1, le=sets.MOST_SIDES)
    examples: list[Example] = Field(default=[], max_length=sets.MOST_EXAMPLES)


class _Correction(BaseModel):
    # Not {1,80}: that compiles to 80 copies of every alphabet, which take 8 MB.
    key: str = Field(max_length=80, pattern=r"^[\w.-]+$")
    mark: Name
    example: Example


class _NewMark(_Correction):
    face: Name


class _SetFile(BaseModel):
    name: Name
    marks: list[_Mark] = Field(max_length=sets.MOST_MARKS + sets.MOST_NUMBERED)
    corrections: list[_Correction] = Field(default=[], max_length=sets.MOST_CORRECTIONS)
    # Apart from `corrections`, so that a release which knows no new marks still opens the file.
    new_marks: list[_NewMark] = Field(default=[], max_length=sets.MOST_CORRECTIONS)


def read_set(path: Path) -> TaughtSet:
    return set_from_bytes(stored.read_stored(path), str(path))


def set_from_bytes(data: bytes, name: str) -> TaughtSet:
    """`name` is the file's, for messages."""
    file = stored.parse(data, name, _KIND, _SetFile, "teach")
    if len(file.corrections) + len(file.new_marks) > sets.MOST_CORRECTIONS:
        raise CalibrationError(f"{name} has over {sets.MOST_CORRECTIONS} corrections; remove some.")
    try:
        dice = TaughtSet(
            file.name,
            tuple(Mark(m.name, m.face or m.name, m.sides, tuple(m.examples)) for m in file.marks),
            tuple(Correction(**dict(each)) for each in (*file.corrections, *file.new_marks)),
        )
    except CalibrationError as error:
        raise CalibrationError(f"{name}: {error}") from None
    # The classifier knows the marks of a built-in set, and those that a learnt set has from one.
    built_in = dice.taught_marks or BUILT_IN_SETS.get(dice.name) == dice.dice_set
    known = BUILT_IN_MARKS if built_in else ()
    if bare := [mark.name for mark in dice.marks if not mark.examples and mark.name not in known]:
        raise CalibrationError(f"{name} has no example of '{bare[0]}'; teach the set again.")
    return dice


def set_to_bytes(dice: TaughtSet) -> bytes:
    marks = [
        {
            "name": mark.name,
            "face": mark.face,
            "sides": mark.sides,
            "examples": [stored.picture_to_text(example) for example in mark.examples],
        }
        for mark in dice.marks
    ]
    content: dict[str, Any] = {"name": dice.name, "marks": marks, "corrections": []}
    for each in dice.corrections:
        kept = {"key": each.key, "mark": each.mark, "example": stored.picture_to_text(each.example)}
        if each.face:
            content.setdefault("new_marks", []).append(kept | {"face": each.face})
        else:
            content["corrections"].append(kept)
    return stored.dump(_KIND, content, 2 if dice.taught_marks and dice.built_in_marks else 1)
