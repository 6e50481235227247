"""What the manual points at is there, and what the code has is in the reference."""

import re
from functools import cache

import pytest

from tests.manual.pages import MANUAL, ROOT, code_spans, prose
from tests.manual.reference import PAGE, regenerated

PACKAGES = "rules", "models", "vision", "calibration", "device", "tests"
# The accuracy page names no buttons, and uses bold type for its terms.
WITH_BUTTONS = [page for page in MANUAL if page.name != "accuracy.md"]
# Buttons whose words depend on the game, with how the code spells each.
BUILT = {
    "No attack": "No {features_of(view).attack_word.lower()}",
    "It was no attack": "It was no {features_of(view).attack_word.lower()}",
    "Apply the spell": "Apply the {each.part}",
    "Keep this as the spell's rule": "Keep this as the %s's rule",
}


def each_of(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@cache
def product_text():
    files = (path for name in ("device", "rules") for path in (ROOT / name).rglob("*"))
    text = " ".join(p.read_text("utf-8") for p in files if p.suffix in (".py", ".html", ".js"))
    return " ".join(text.replace("’", "'").split())


def test_the_reference_is_not_stale():
    text = PAGE.read_text("utf-8")
    assert regenerated(text) == text, "run 'make reference'"


@each_of([*MANUAL, ROOT / "CHANGELOG.md"])
def test_every_link_resolves(page):
    broken = []
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_every_page_and_picture_is_linked():
    text = "".join(map(prose, MANUAL))
    assert [path.name for path in (ROOT / "docs").rglob("*.*") if path.name not in text] == []


@each_of(MANUAL)
def test_every_source_file_that_is_named_exists(page):
    paths = [each for each in code_spans(page) if re.fullmatch(r"\w+/[\w./-]*", each)]
    assert [p for p in paths if p.split("/")[0] in PACKAGES and not (ROOT / p).exists()] == []


@each_of(WITH_BUTTONS)
def test_every_button_that_is_named_is_in_the_code(page):
    names = {" ".join(each.split()) for each in re.findall(r"\*\*([^*]+)\*\*", prose(page))}
    assert [name for name in names if BUILT.get(name, name) not in product_text()] == []


def test_every_name_in_the_released_manual_is_still_documented():
    words = set(re.findall(r"[\w-]+", "".join(page.read_text("utf-8") for page in MANUAL)))
    lines = (ROOT / "tests/manual/released-names.txt").read_text().splitlines()
    names = [name for line in lines if not line.startswith("#") for name in line.split()]
    assert len(names) > 500
    assert [name for name in names if not words.issuperset(re.findall(r"[\w-]+", name))] == []
