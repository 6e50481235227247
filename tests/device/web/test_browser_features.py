"""The page's files use nothing that Chrome 94, Safari 15 or Firefox 115 lacks."""

import re
from itertools import pairwise
from pathlib import Path

import pytest

import device.web

WEB = Path(device.web.__file__).parent
PAGES = WEB, WEB.parent / "elsewhere/static", WEB.parent / "elsewhere/templates"
# For each kind of file, a sample of what is too new, and the pattern that finds its like.
TOO_NEW = {
    "css": {
        "a:has(b)": r":has\(|:user-(in)?valid|:modal|:popover-open|:nth-[\w-]+\([^)]* of ",
        "color: color-mix(": r"color-mix\(|\b(ok)?l(ab|ch)\(|hwb\(|light-dark\(|\(from ",
        "@layer a": r"@(container|layer|property|scope|starting-style)",
        "a { & b {} }": r"&|;[^{}]*\{",
        "@media (width < 9em)": r"@media[^{]*[<>]",
        "a { scale: 2 }": r"[{;]\s*(translate|rotate|scale|zoom|field-sizing|container\S*):",
        "a { mask: none }": r"[{;]\s*(appearance|mask\S*|backdrop-filter):",
        "width: 9cqw": r"\d(cq[whib]|r?lh)\b|subgrid|overflow\S*: clip|\b(round|mod|sin|cos)\(",
    },
    "js": {
        "all.at(-1)": r"\.(at|findLast\w*|toSorted|toReversed|toSpliced|with|groupBy|hasOwn)\(",
        "one.union(other)": r"\.(union|intersection|difference|fromAsync|withResolvers|canParse)\(",
        "signal.reason": r"AbortSignal\.|signal\.reason|structuredClone|randomUUID",
        "form.requestSubmit()": r"requestSubmit|checkVisibility|show(Picker|Popover)|\.inert\b",
        "requestIdleCallback": r"requestIdleCallback|BroadcastChannel|ViewTransition|scrollend",
        "/(?<=a)/": r"\(\?<[=!]|\bstatic\s*\{|\.(keys|values|entries)\(\)\.\w",
        'matches(":has(a)")': r":has\(",
    },
    "html": {"<p popover>": r"<[^>]*\s(inert|popover\w*|commandfor)\b|<search|importmap"},
}
AFTER_ES5 = r"=>|`|\?\.|\?\?|\.\.\.|\b(let|const|class|async|import|of)\b|,\s*\)|(\|\||&&)="


def code_of(path):
    return re.sub(r"/\*.*?\*/|(^|\s)// [^\n]*|\{#.*?#\}", "", path.read_text(), flags=re.S)


@pytest.mark.parametrize("kind", TOO_NEW)
def test_nothing_is_too_new(kind):
    files = {path: code_of(path) for folder in PAGES for path in folder.rglob(f"*.{kind}")}
    assert len(files) > 5
    assert all(re.search(pattern, sample) for sample, pattern in TOO_NEW[kind].items())
    pattern = "|".join(TOO_NEW[kind].values())
    found = [(p.name, each[0]) for p, code in files.items() for each in re.finditer(pattern, code)]
    assert found == []


def test_a_newer_unit_or_name_comes_after_one_that_all_know():
    for path in WEB.rglob("*.css"):
        declarations = re.findall(r"([\w-]+):([^;{}]*)(?=[;}])", code_of(path))
        for (before, _), (name, value) in pairwise(declarations):
            # With a variable in it, a value that is not known still replaces the one before.
            if re.search(r"\d[dsl]v(h|w|min|max)", value):
                assert before == name and "var(" not in value, (path.name, name, value)
            if name == "user-select":
                assert before == f"-webkit-{name}", path.name


def test_the_script_that_tells_an_old_browser_so_is_es5():
    assert re.findall(AFTER_ES5, code_of(WEB / "static/js/start.js")) == []
    assert re.search(AFTER_ES5, code_of(WEB / "static/js/api.js"))
