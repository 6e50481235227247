"""Reading what a request sends."""

import unicodedata
from typing import TypeVar

from flask import request
from pydantic import BaseModel, Field, ValidationError
from werkzeug.exceptions import BadRequest, UnsupportedMediaType

M = TypeVar("M", bound=BaseModel)

_UNSEEN = ("Cf", "Cc", "Mn", "Zs", "Zl", "Zp")
# Letters and a Braille pattern that are drawn as nothing.
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"


class Keyed(BaseModel, extra="forbid"):
    """A write. The same `key` a second time changes nothing and gets the first answer."""

    key: str = Field(min_length=1)


def body(model: type[M]) -> M:
    # Another site's form can post text to us, but not JSON.
    if not request.is_json:
        raise UnsupportedMediaType("Send JSON, with the header Content-Type: application/json.")
    try:
        given = model.model_validate_json(request.get_data(), strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(str(part)[:60] for part in first["loc"]) or "The body"
        raise BadRequest(f"{place}: {first['msg'].removeprefix('Value error, ')}.") from error
    # What is `was` or `replaces` is stored already, and may be what is being put right.
    if _has_invisible_text(given.model_dump(exclude={"key", "was", "replaces"})):
        raise BadRequest("That has only invisible characters. Type something that can be read.")
    return given


def _has_invisible_text(value: object) -> bool:
    if isinstance(value, str):
        unseen = (c in _FILLERS or unicodedata.category(c) in _UNSEEN for c in value)
        return bool(value.strip()) and all(unseen)
    if isinstance(value, dict):
        return any(map(_has_invisible_text, value.items()))
    return isinstance(value, list | tuple) and any(map(_has_invisible_text, value))


def upload_key() -> str:
    # Being a header of our own, this is also something that another site's form cannot send.
    if not (key := request.headers.get("X-Skulltray-Key")):
        raise BadRequest("Send the file as the body, with a key in the header X-Skulltray-Key.")
    return key


def uploaded(limit: int) -> tuple[bytes, str]:
    """A file sent as the body, and its name."""
    upload_key()
    request.max_content_length = limit
    return request.get_data(cache=False), request.args.get("name", "")[:80] or "the file"


def number(name: str, signed: bool = False) -> int | None:
    """A whole number from the query string."""
    text = request.args.get(name, "")
    digits = text.removeprefix("-") if signed else text
    if text and not (digits.isascii() and digits.isdigit() and len(digits) <= 18):
        raise BadRequest(f"{name} should be a whole number, 0 or more.")
    return int(text) if text else None
