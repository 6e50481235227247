"""Label files: one JSON reading a line, naming a photo and the dice in it."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Discriminator, Field, Tag, ValidationError

from calibration.evaluate.label_lines import Name, Source, caseless, numbered_lines, source_path
from calibration.stored import CalibrationError
from models.numbered import SHAPES, numbered_side, taught_name
from vision import Die

_MOST_DICE_A_PHOTO = 200
_PLACE = ("x", "y", "size")

_Pixels = Annotated[float, Field(ge=-1e5, le=1e5, allow_inf_nan=False)]


def _shape(given: object) -> str | None:
    shape = str(given or "").strip().lower()
    if shape and shape not in SHAPES:
        raise ValueError(f"a shape is one of {', '.join(SHAPES)}; correct that line.")
    return shape or None


class MarkLabel(BaseModel, frozen=True):
    """A die that is somewhere in the photo. `sure` is as the reader printed it, if it did."""

    mark: Name
    face: Annotated[Name | None, BeforeValidator(lambda face: None if face == "" else face)] = None
    sure: Annotated[bool, BeforeValidator(lambda sure: sure is not False)] = True
    shape: Annotated[str | None, BeforeValidator(_shape)] = None

    @property
    def taught_name(self) -> str:
        """What a dice set calls its mark."""
        name = taught_name(self.shape or "", self.mark)
        return name if numbered_side(name) else self.mark

    def names(self, die: Die) -> bool:
        """A label that gives no shape is content with any."""
        return self.mark == die.mark and (self.taught_name == self.mark or self.shape == die.shape)


class Label(MarkLabel, frozen=True):
    x: _Pixels
    y: _Pixels
    size: Annotated[_Pixels, Field(gt=0)]


def _form(die: dict[str, Any]) -> str:
    return "placed" if any(die.get(key) not in (None, "") for key in _PLACE) else "unplaced"


_Die = Annotated[
    Annotated[Label, Tag("placed")] | Annotated[MarkLabel, Tag("unplaced")],
    Discriminator(_form),
    BeforeValidator(lambda die: die if isinstance(die, dict) else {"mark": die}),
]


class _PhotoLine(BaseModel):
    source: Source
    dice: Annotated[list[_Die], Field(max_length=_MOST_DICE_A_PHOTO)]


@dataclass(frozen=True)
class LabelledPhoto:
    """`dice` are the labels that have a place, and `unplaced` those that give only a mark."""

    path: Path
    dice: tuple[Label, ...]
    line: int
    unplaced: tuple[MarkLabel, ...] = ()

    @property
    def labels(self) -> tuple[MarkLabel, ...]:
        return (*self.dice, *self.unplaced)


def read_labels(path: Path, marks: Iterable[str] = ()) -> list[LabelledPhoto]:
    """Marks that differ only in letter case are one, spelt as in `marks` or as first written."""
    photos, spellings = [], {caseless(mark): mark for mark in marks}

    def respelt(label: MarkLabel) -> MarkLabel:
        mark = spellings.setdefault(caseless(label.mark), label.mark)
        return label.model_copy(update={"mark": mark})

    for number, fields in numbered_lines(path):
        line = _parsed(fields, f"{path} line {number}")
        labels = list(map(respelt, line.dice))
        placed = tuple(each for each in labels if isinstance(each, Label))
        unplaced = tuple(each for each in labels if not isinstance(each, Label))
        photos.append(LabelledPhoto(source_path(path, line.source), placed, number, unplaced))
    if not photos:
        raise CalibrationError(f"{path} has no labels; make some with 'skulltray read --json'.")
    return photos


def _parsed(fields: dict[str, Any], where: str) -> _PhotoLine:
    if "marks" in fields:
        fields.setdefault("dice", fields["marks"])
    try:
        return _PhotoLine.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        key, *inside = first["loc"]
        field = f'die {int(inside[0]) + 1}, "{inside[-1]}"' if inside else f'"{key}"'
        cause = first.get("ctx", {}).get("error") or f"{first['msg'].lower()}; correct that line."
        raise CalibrationError(f"{where}, {field}: {cause}") from error
