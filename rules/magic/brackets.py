"""The ways in which published lists write [dice] and [sum], brought to one."""

import re
from functools import lru_cache

from rules.formulas import NAMES, is_formula

_ALIASES = {
    **{name: name for name in NAMES},
    **dict.fromkeys(("die", "dices", "md", "#dice", "# dice", "# of dice"), "dice"),
    **dict.fromkeys(("number of dice", "magic dice"), "dice"),
    **dict.fromkeys(("sums", "sum of dice", "sum of the dice"), "sum"),
}
_BRACKETED = re.compile(
    r"""(?P<formula>\{(?=[^{}]*[\[+\-−–×*/÷^\d])[^{}\n]{1,100}\})
    | (?:\[\[|\{\{) \ * (?P<doubled>dice|sum) \ * (?:\]\]|\}\})
    | [\[{(<] \ * (?P<plain>dice|sum) \ * [\]})>]
    | [\[{] (?P<closed>[^\[\]{}\n]{1,60}) [\]}]
    | [\[{] \ ? (?P<unclosed>dice|sum) (?:(?![a-wyz])\[?(?![\[a-wyz]) | \b)
    | (?<![a-wyz]) \]? (?P<unopened>dice|sum) [\]}]""",
    re.I | re.X,
)
_WORD_WITH_VALUE = re.compile(r"(?<!\S)\S*?\[(?:dice|sum)\]\S*")
_NAME = re.compile(r"(?i)(?<![a-wyz])(dice|sum)(?![a-wyz])")
_COUNT = r"(?:[0-9]{1,2}|one|two|three|four|five|six)"
_NO_UNIT = r"[.,;:)]|$| (?:invested|spent|used|are|is|or|of|in|into|on|to|you|the|it|beyond|then)\b"
# In "if you invest 4 [dice]" and "10 ft per [dice]" it names the dice, and is not their number.
_AS_A_WORD = re.compile(
    rf"\b(?:(?P<many>(?:invest(?:s|ed|ing)?|spends?|uses?|using|at least) {_COUNT}"
    rf"|{_COUNT}(?:\+| or (?:more|fewer|less)))|(?P<one>(?:per|each)(?: additional| extra)?))"
    rf" \[dice\](?={_NO_UNIT})"
    rf"|(?<![^\s(])(?P<counted>{_COUNT}) \[dice\](?=:| or (?:more|fewer|less)\b)",
    re.I,
)
_ARITHMETIC = re.compile(r"(?i)(?:dice|sum|ft|feet|[\d\s.,'’+\-−–x×*/÷^()])+")


def with_plain_values(text: str) -> tuple[str, list[str]]:
    """`text` with each value written as [dice] or [sum], and what could not be understood."""
    doubts: list[str] = []

    def plain(match: re.Match[str]) -> str:
        if match["formula"] and is_formula(match[0][1:-1]):
            return match[0]
        words, doubt = _read(match[0], match[match.lastgroup or 0].strip("{}"))
        doubts.append(doubt)
        return words

    text = _AS_A_WORD.sub(_dice_as_a_word, _without_strays(_BRACKETED.sub(plain, text)))
    return text, [each for each in dict.fromkeys(doubts) if each]


def _dice_as_a_word(found: re.Match[str]) -> str:
    before = found[found.lastgroup or 0]
    single = found["one"] or before.lower().split()[-1] in ("1", "one")
    return f"{before} {'die' if single else 'dice'}"


def _without_strays(text: str) -> str:
    """Drops each square bracket that has no partner and is stuck to a value's arithmetic."""
    opened: list[int] = []
    strays: set[int] = set()
    for bracket in re.finditer(r"[\[\]]", text):
        if bracket[0] == "[":
            opened.append(bracket.start())
        elif opened:
            opened.pop()
        else:
            strays.add(bracket.start())
    strays.update(opened)

    def kept(word: re.Match[str]) -> str:
        return "".join(each for at, each in enumerate(word[0], word.start()) if at not in strays)

    return _WORD_WITH_VALUE.sub(kept, text) if strays else text


@lru_cache(maxsize=1024)
def _read(written: str, inside: str) -> tuple[str, str]:
    word = " ".join(inside.lower().split())
    if word in _ALIASES:
        return f"[{_ALIASES[word]}]", ""
    if _NAME.search(inside) and _ARITHMETIC.fullmatch(inside):
        return "[" + _NAME.sub(lambda name: f"[{name[0].lower()}]", inside) + "]", ""
    for name in ("dice", "sum"):
        if _one_slip(word, name):
            return f"[{name}]", f"“{written}” was read as [{name}]."
    # An aside or a footnote's number is only words. One word alone was meant to be a value.
    is_value = word.isalpha() or _NAME.search(word) or "{" in written or "}" in written
    return written, f"“{written}” was left as it is written." if is_value else ""


def _one_slip(word: str, name: str) -> bool:
    """Whether letters are swapped, or one is added, lost or wrong."""
    if not word.isalpha() or abs(len(word) - len(name)) > 1:
        return False

    def shortened(whole: str) -> list[str]:
        return [whole[:n] + whole[n + 1 :] for n in range(len(whole))]

    wrong = any(a == b for a, b in zip(shortened(word), shortened(name), strict=False))
    added_or_lost = name in shortened(word) or word in shortened(name)
    return word[0] == name[0] and (wrong or added_or_lost or sorted(word) == sorted(name))
