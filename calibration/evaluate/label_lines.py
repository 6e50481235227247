"""What the label files of photos and of videos share: JSON lines that name a file and marks."""

import io
import json
import os
import unicodedata
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from calibration.dice.sets import tidy_name
from calibration.stored import MAX_FILE_BYTES, CalibrationError, read_stored

_LONGEST_LINE = 1_000_000


def _as_text(value: Any) -> Any:
    """A pip die's mark may be written as a number, even as 5.0."""
    return f"{value:g}" if type(value) in (int, float) and abs(value) < 1e6 else value


Name = Annotated[str, BeforeValidator(_as_text), AfterValidator(tidy_name)]
Source = Annotated[str, Field(min_length=1, max_length=4096, pattern=r"^[^\x00]*$")]


def numbered_lines(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """The object on each line that is not blank, with keys in lower case. They count from 1."""
    data = read_stored(path)
    if len(data) > MAX_FILE_BYTES:
        raise CalibrationError(f"{path} is over {MAX_FILE_BYTES // 10**6} MB; split it.")
    lines = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data))
    try:
        for number, text in enumerate(iter(partial(lines.readline, _LONGEST_LINE + 1), ""), 1):
            if len(text) > _LONGEST_LINE:
                raise CalibrationError(
                    f"{path} line {number} is over {_LONGEST_LINE:,} letters; put one photo or "
                    "video on each line."
                )
            if text.strip():
                yield number, _object(text, f"{path} line {number}")
    except UnicodeError as error:
        raise CalibrationError(
            f"{path} is not text; save the labels as UTF-8 JSON lines."
        ) from error


def _object(line: str, where: str) -> dict[str, Any]:
    try:
        fields = json.loads(
            line.strip().lstrip("\ufeff"),
            object_hook=lambda fields: {key.strip().lower(): each for key, each in fields.items()},
        )
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "too long or too deep")
        raise CalibrationError(
            f"{where} is not JSON ({cause}); put one whole object a line."
        ) from error
    if not isinstance(fields, dict):
        raise CalibrationError(f'{where} should be an object with a "source".')
    return fields


def caseless(mark: str) -> str:
    """Letter dice may have both an A and an a."""
    return mark if len(mark) == 1 else unicodedata.normalize("NFKC", mark).casefold()


def source_path(labels: Path, source: str) -> Path:
    """Beside the label file, with Windows' backslashes and macOS's accents understood."""
    slashed = source.replace("\\", "/")
    spellings = source, slashed, *(unicodedata.normalize(form, slashed) for form in ("NFC", "NFD"))
    paths = [labels.parent / spelling for spelling in dict.fromkeys(spellings)]
    # Unlike Path's, this test never raises.
    return next(filter(os.path.isfile, paths), paths[0])
