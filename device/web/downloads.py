"""Answers that a browser saves as a file."""

from collections.abc import Iterable

from flask import Response


def download(name: str, content: str | bytes | Iterable[str], mimetype: str) -> Response:
    response = Response(content, mimetype=mimetype)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response
