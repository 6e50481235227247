"""The manual's pages, and the parts of them that the tests look at."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
_FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def blocks(page, *languages):
    found = _FENCED.findall(page.read_text("utf-8"))
    return [text for language, text in found if language in languages]


def prose(page):
    return _FENCED.sub("", page.read_text("utf-8"))


def code_spans(page):
    return [" ".join(each.split()) for each in re.findall(r"`([^`]+)`", prose(page))]
