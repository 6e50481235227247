"""Label files: one JSON reading a line, naming a photo and the dice in it."""

import codecs
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from models.inputs import MARKS

MAX_LABEL_BYTES = 20_000_000
MAX_DICE_A_PHOTO = 200
MAX_NAME_LENGTH = 40


class LabelError(ValueError):
    """A label file cannot be used. The message names the file, the line and the remedy."""


def _name(value: Any) -> Any:
    """Numbers are names too, and the built-in names match in any letter case."""
    if isinstance(value, int) and not isinstance(value, bool):
        return str(value)
    if not isinstance(value, str):
        return value
    name = value.strip()
    return name.lower() if name.lower() in (*MARKS, "special") else name


_Name = Annotated[str, BeforeValidator(_name), Field(min_length=1, max_length=MAX_NAME_LENGTH)]
_Pixels = Annotated[float, Field(ge=-1e5, le=1e5, allow_inf_nan=False)]


class Label(BaseModel, frozen=True):
    x: _Pixels
    y: _Pixels
    size: Annotated[_Pixels, Field(gt=0)]
    mark: _Name
    face: _Name | None = None


class _Line(BaseModel):
    source: Annotated[str, Field(min_length=1, max_length=4096, pattern=r"^[^\x00]*$")]
    dice: Annotated[list[Label], Field(max_length=MAX_DICE_A_PHOTO)]


@dataclass(frozen=True)
class LabelledPhoto:
    path: Path
    dice: tuple[Label, ...]
    line: int


def read_labels(path: Path) -> list[LabelledPhoto]:
    photos = []
    for number, text in enumerate(
        _text(path).replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1
    ):
        if text.strip():
            line = _parsed(text, f"{path} line {number}")
            photos.append(LabelledPhoto(_photo_path(path, line.source), tuple(line.dice), number))
    if not photos:
        raise LabelError(f"{path} has no labels; make some with 'skulltray read --json'.")
    return photos


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_LABEL_BYTES + 1)
    except OSError as error:
        raise LabelError(f"{path} cannot be read ({error.strerror}); check the name.") from error
    if len(data) > MAX_LABEL_BYTES:
        raise LabelError(f"{path} is over {MAX_LABEL_BYTES // 10**6} MB; split it.")
    # PowerShell saves redirected output as UTF-16.
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        raise LabelError(f"{path} is not text; save the labels as UTF-8 JSON lines.") from error


def _lower_keys(fields: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in fields.items()}


def _parsed(text: str, where: str) -> _Line:
    try:
        fields = json.loads(text.strip().lstrip("\ufeff"), object_hook=_lower_keys)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "too long or too deep")
        raise LabelError(f"{where} is not JSON ({cause}); put one whole object a line.") from error
    if not isinstance(fields, dict):
        raise LabelError(f'{where} should be an object with "source" and "dice".')
    try:
        return _Line.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        place = [
            f"die {part + 1}" if isinstance(part, int) else f'"{part}"' for part in first["loc"]
        ]
        field = ", ".join(place[1:] or place)
        raise LabelError(f"{where}, {field}: {first['msg'].lower()}; correct that line.") from error


def _photo_path(labels: Path, source: str) -> Path:
    """Beside the label file, with Windows' backslashes understood."""
    as_written = labels.parent / source
    with_slashes = labels.parent / source.replace("\\", "/")
    return with_slashes if "\\" in source and with_slashes.is_file() else as_written
