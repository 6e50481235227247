"""The ways in which published lists write [dice] and [sum], brought to one."""

import re
from difflib import get_close_matches

from rules.formulas import WRITTEN_NAMES, is_formula

_VALUE = "dice|sum|highest|lowest"
_ALIASES = {name: name for name in WRITTEN_NAMES} | dict.fromkeys(
    ("die", "md", "#dice", "# of dice", "number of dice", "magic dice"), "dice"
)
_BRACKETED = re.compile(
    rf"""(?P<formula>\{{(?=[^{{}}]*[\[+\-−×*/\d])[^{{}}\n]{{1,100}}\}})
    | (?:\[\[|\{{\{{|[\[{{(<]) \ * (?P<plain>{_VALUE}) \ * (?:\]\]|\}}\}}|[\]}})>])
    | [\[{{] (?P<closed>[^\[\]{{}}\n]{{1,60}}) [\]}}]
    | [\[{{] (?P<unclosed>{_VALUE}) (?![a-wyz]) | (?<![a-wyz]) (?P<unopened>{_VALUE}) [\]}}]""",
    re.I | re.X,
)
_ARITHMETIC = re.compile(rf"(?i)({_VALUE})|ft|feet|[\d\s.,'’+\-−–x×*/÷^()]")
_WITH_VALUE = re.compile(rf"(?<!\S)(?=\S{{0,20}}\[(?:{_VALUE})\])\S+")
_DECIMAL_COMMA = re.compile(r"(?i)(\] ?[x×*] ?\d+),(?=\d\d?(?!\d))|(\b\d+),(?=\d\d? ?[x×*] ?\[)")
# In "invest 4 [dice]" and "per [dice]" it names the dice, and is not their number.
_AS_A_WORD = re.compile(
    r"(?i)\b(\d\d?\+?|one|two|three|four|or more|or fewer|per|each(?: additional| extra)?)"
    r" \[dice\](?=[.,;:)]|$| (?:invested|spent|used|are|is|or|of|in|into|on|to|you|the|it)\b)"
)


def with_plain_values(text: str) -> tuple[str, list[str]]:
    """`text` with each value written as [dice] or [sum], and what could not be understood."""
    doubts: list[str] = []

    def plain(match: re.Match[str]) -> str:
        word = " ".join(match[match.lastgroup or 0].strip("{}").lower().split())
        if match["formula"] and is_formula(match[0][1:-1]):
            return match[0]
        if word in _ALIASES:
            return f"[{_ALIASES[word]}]"
        if not _ARITHMETIC.sub("", word) and any(_ARITHMETIC.findall(word)):
            return f"[{_ARITHMETIC.sub(lambda m: f'[{m[1]}]' if m[1] else m[0], word)}]"
        if meant := get_close_matches(word, _VALUE.split("|"), 1, 0.75):
            doubts.append(f"“{match[0]}” was read as [{meant[0]}].")
            return f"[{meant[0]}]"
        # An aside or a footnote's number is only words. One word alone was meant to be a value.
        if word.isalpha() or any(each in match[0] for each in ("{", "}", "dice", "sum")):
            doubts.append(f"“{match[0]}” was left as it is written.")
        return match[0]

    text = _WITH_VALUE.sub(_without_strays, _BRACKETED.sub(plain, text))
    text = _AS_A_WORD.sub(_as_a_word, _DECIMAL_COMMA.sub(r"\1\2.", text))
    return text, list(dict.fromkeys(doubts))


def _as_a_word(found: re.Match[str]) -> str:
    single = found[1].lower().split()[0] in ("1", "one", "per", "each")
    return f"{found[1]} {'die' if single else 'dice'}"


def _without_strays(found: re.Match[str]) -> str:
    """Where the square brackets round a value do not pair up, only its own stay."""
    near = found.string[max(0, found.start() - 40) : found.end() + 40]
    if found[0].count("[") == found[0].count("]") or near.count("[") == near.count("]"):
        return found[0]
    return re.sub(r"(\[[a-z]+\])|[\[\]]", r"\1", found[0])
