"""What tray files and dice-set files share: versioned JSON, with small pictures inside."""

import base64
import json
import struct
from pathlib import Path
from typing import Any, TypeVar

import cv2
from pydantic import BaseModel, ValidationError

from models.pixels import Image
from vision import decode_photo

MAX_FILE_BYTES = 25_000_000
_MOST_VALUES = 20_000
# A file is of version 2 only if it has built-in marks, so that older releases open the rest.
_NEWEST = {"dice-set": 2, "lesson": 2}
_LARGEST_PICTURE = 256
_Stored = TypeVar("_Stored", bound=BaseModel)


class CalibrationError(ValueError):
    """Calibrating or teaching cannot go on. The message names the cause and the remedy."""


def read_stored(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise CalibrationError(
            f"{path} cannot be read ({error.strerror}); check the name."
        ) from None


def parse(data: bytes, name: str, kind: str, form: type[_Stored], command: str) -> _Stored:
    """`kind` is what the file must be, and `command` the one that makes such files."""
    remedy = f"make one with 'skulltray {command}'"
    if len(data) > MAX_FILE_BYTES:
        raise CalibrationError(f"{name} is over {MAX_FILE_BYTES // 10**6} MB; {remedy}.")
    # Parsed, a value of two bytes takes hundreds, so they are counted first.
    if sum(map(data.count, b",[{")) > _MOST_VALUES:
        raise CalibrationError(f"{name} is not a {kind} file, as it holds too much; {remedy}.")
    try:
        content = json.loads(data)
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise CalibrationError(
            f"{name} is not a {kind} file, or is cut short or mistyped{where}; {remedy}."
        ) from None
    if not isinstance(content, dict) or content.get("format") != f"skulltray-{kind}":
        raise CalibrationError(f"{name} is not a {kind} file; {remedy}.")
    version, newest = content.get("version"), _NEWEST.get(kind, 1)
    if version not in (1, "1", newest, str(newest)):
        raise CalibrationError(
            f"{name} is a {kind} file of version {str(version)[:20]}, and this Skulltray reads "
            f"up to version {newest}; update Skulltray."
        )
    try:
        return form.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "its top level"
        cause = first["msg"].removeprefix("Value error, ").rstrip(".")
        raise CalibrationError(f"{name} is damaged at {place} ({cause}); {remedy}.") from None


def dump(kind: str, content: dict[str, Any], version: int = 1) -> bytes:
    whole = {"format": f"skulltray-{kind}", "version": version} | content
    return (json.dumps(whole, indent=1, ensure_ascii=False) + "\n").encode()


def picture_to_text(picture: Image) -> str:
    """As PNG, which is lossless however often the file is saved."""
    return base64.b64encode(cv2.imencode(".png", picture)[1].tobytes()).decode()


def picture_from_text(text: object) -> Image:
    data = base64.b64decode(text) if isinstance(text, str) else b""
    if len(data) < 24 or data[1:4] != b"PNG" or data[12:16] != b"IHDR":
        raise ValueError("it is not a PNG picture in base 64")
    if max(struct.unpack(">II", data[16:24])) > _LARGEST_PICTURE:
        raise ValueError(f"the picture is over {_LARGEST_PICTURE} pixels wide")
    return decode_photo(data, "the picture").pixels
