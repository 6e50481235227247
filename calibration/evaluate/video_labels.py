"""Video label files: one JSON object a line, naming a video and the marks of each throw in it."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from calibration.evaluate.label_lines import Name, Source, caseless, numbered_lines, source_path
from calibration.stored import CalibrationError

_MOST_THROWS_A_VIDEO = 1000
_MOST_DICE_A_THROW = 100
_EXAMPLE = '{"source": "a.mp4", "throws": [["3", "4"], ["6"]]}'

_Throw = Annotated[list[Name], Field(min_length=1, max_length=_MOST_DICE_A_THROW)]


class _VideoLine(BaseModel):
    source: Source
    throws: Annotated[list[_Throw], Field(max_length=_MOST_THROWS_A_VIDEO)]


@dataclass(frozen=True)
class LabelledVideo:
    source: str
    path: Path
    throws: tuple[tuple[str, ...], ...]
    line: int


def labels_videos(path: Path) -> bool:
    """Whether this is a file of video labels, going by its first line."""
    first = (fields for _, fields in numbered_lines(path))
    fields = next(first, {})
    return "throws" in fields and "dice" not in fields


def read_video_labels(path: Path, marks: Iterable[str] = ()) -> list[LabelledVideo]:
    """Marks that differ from one of `marks` only in letter case are spelt as it is."""
    videos, spellings = [], {caseless(mark): mark for mark in marks}
    for number, fields in numbered_lines(path):
        line = _parsed(fields, f"{path} line {number}")
        throws = tuple(
            tuple(spellings.get(caseless(mark), mark) for mark in throw) for throw in line.throws
        )
        videos.append(LabelledVideo(line.source, source_path(path, line.source), throws, number))
    return videos


def _parsed(fields: dict[str, Any], where: str) -> _VideoLine:
    if "dice" in fields and "throws" not in fields:
        raise CalibrationError(f"{where} labels a photo; keep photos and videos in separate files.")
    try:
        return _VideoLine.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        key, *indices = first["loc"]
        places = [
            f"{name} {int(at) + 1}" for name, at in zip(("throw", "die"), indices, strict=False)
        ]
        cause = first.get("ctx", {}).get("error") or (
            f"{first['msg'].lower().replace(' after validation', '')}; write it as {_EXAMPLE}."
        )
        field = ", ".join(places) or f'"{key}"'
        raise CalibrationError(f"{where}, {field}: {cause}") from error
