"""Label files: one JSON reading a line, naming a photo and the dice in it."""

import json
import os
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from calibration.dice.sets import tidy_name
from calibration.stored import MAX_FILE_BYTES, CalibrationError, read_stored

_MOST_DICE_A_PHOTO = 200


def _as_text(value: Any) -> Any:
    """A pip die's mark may be written as a number, even as 5.0."""
    return f"{value:g}" if type(value) in (int, float) and abs(value) < 1e6 else value


_Name = Annotated[str, BeforeValidator(_as_text), AfterValidator(tidy_name)]
_Pixels = Annotated[float, Field(ge=-1e5, le=1e5, allow_inf_nan=False)]


class Label(BaseModel, frozen=True):
    x: _Pixels
    y: _Pixels
    size: Annotated[_Pixels, Field(gt=0)]
    mark: _Name
    face: Annotated[_Name | None, BeforeValidator(lambda face: None if face == "" else face)] = None


class _Line(BaseModel):
    source: Annotated[str, Field(min_length=1, max_length=4096, pattern=r"^[^\x00]*$")]
    dice: Annotated[list[Label], Field(max_length=_MOST_DICE_A_PHOTO)]


@dataclass(frozen=True)
class LabelledPhoto:
    path: Path
    dice: tuple[Label, ...]
    line: int


def read_labels(path: Path, marks: Iterable[str] = ()) -> list[LabelledPhoto]:
    """Marks that differ only in letter case are one, spelt as in `marks` or as first written."""
    photos, spellings = [], {_caseless(mark): mark for mark in marks}

    def respelt(label: Label) -> Label:
        mark = spellings.setdefault(_caseless(label.mark), label.mark)
        return label.model_copy(update={"mark": mark})

    for number, text in enumerate(
        _text(path).replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1
    ):
        if text.strip():
            line = _parsed(text, f"{path} line {number}")
            dice = tuple(map(respelt, line.dice))
            photos.append(LabelledPhoto(_photo_path(path, line.source), dice, number))
    if not photos:
        raise CalibrationError(f"{path} has no labels; make some with 'skulltray read --json'.")
    return photos


def _caseless(mark: str) -> str:
    """Letter dice may have both an A and an a."""
    return mark if len(mark) == 1 else unicodedata.normalize("NFKC", mark).casefold()


def _text(path: Path) -> str:
    data = read_stored(path)
    if len(data) > MAX_FILE_BYTES:
        raise CalibrationError(f"{path} is over {MAX_FILE_BYTES // 10**6} MB; split it.")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise CalibrationError(
            f"{path} is not text; save the labels as UTF-8 JSON lines."
        ) from error


def _lower_keys(fields: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in fields.items()}


def _parsed(text: str, where: str) -> _Line:
    try:
        fields = json.loads(text.strip().lstrip("\ufeff"), object_hook=_lower_keys)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "too long or too deep")
        raise CalibrationError(
            f"{where} is not JSON ({cause}); put one whole object a line."
        ) from error
    if not isinstance(fields, dict):
        raise CalibrationError(f'{where} should be an object with "source" and "dice".')
    try:
        return _Line.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        place = [
            f"die {part + 1}" if isinstance(part, int) else f'"{part}"' for part in first["loc"]
        ]
        field = ", ".join(place[1:] or place)
        cause = first.get("ctx", {}).get("error") or f"{first['msg'].lower()}; correct that line."
        raise CalibrationError(f"{where}, {field}: {cause}") from error


def _photo_path(labels: Path, source: str) -> Path:
    """Beside the label file, with Windows' backslashes and macOS's accents understood."""
    slashed = source.replace("\\", "/")
    spellings = source, slashed, *(unicodedata.normalize(form, slashed) for form in ("NFC", "NFD"))
    paths = [labels.parent / spelling for spelling in dict.fromkeys(spellings)]
    # Unlike Path's, this test never raises.
    return next(filter(os.path.isfile, paths), paths[0])
