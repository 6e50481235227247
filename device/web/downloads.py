"""Answers that a browser saves as a file."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from flask import Response
from werkzeug.utils import secure_filename

_UNFIT = re.compile(r'[\s\x00-\x1f<>:"/\\|?*]+')


def download(name: str, content: str | bytes | Iterable[str], mimetype: str) -> Response:
    """`filename` can hold only ASCII, so `filename*` has the name in any script."""
    name = _UNFIT.sub("_", name).lstrip("._")
    names = {"filename": secure_filename(name), "filename*": f"UTF-8''{quote(name, safe='')}"}
    response = Response(content, mimetype=mimetype)
    response.headers.set("Content-Disposition", "attachment", **names)
    return response
