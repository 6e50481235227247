"""One line of a pasted spell list, taken apart by itself."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from rules.pastes import Line

LONGEST_NAME = 60
STATS = {"range": "r, rng, range", "target": "t, target, targets", "duration": "d, dur, duration"}

_MARKDOWN = re.compile(r"^(?: ?>)+|\\(?=[][*_.#+-])|\[([^][]{1,80})\]\((?:http|#|/)[^\s()]*\)")
_BOLD_NAME = re.compile(r"^([-#•\d.) ]{0,6}|\* )(\*{1,3}|__?)([^*_\s][^*_]{0,80})\2(?! ?[a-z(])")
_EMPHASIS = re.compile(r"(?<![\w\])’'*])(\*{1,3}|__?)([^*_\s][^*_]{0,400})\1(?![^\W_])|\*\*")
_MARK = re.compile(
    r"\s*(?P<hash>#+(?![0-9]) *)?(?:[#(\[]?(?P<first>[0-9]{1,3})(?: ?[-–] ?(?P<last>[0-9]{1,3}))?"
    r"(?: ?(?:\.\)?(?![0-9])|[:)\]\t]|[-–—](?= )|$)|(?P<bare>(?= [^a-z])))"
    r"|(?P<bullet>[•◦▪●○■·►→✦★]|[-*+–—](?= )|\(?[a-z][.)](?= [A-Z])))?\s*"
)
# A tab, a colon that is not inside a name as in "Word of Power: Sit", a dash, or a full stop.
_SEPARATOR = re.compile(
    r"[:.]?\t[\s:.–—-]*| ?[:：](?!//|[0-9]{2}\b| (?!Effect|Note|Choose)[A-Z][a-z]+: ) *"
    r"| [-–—]+ *|[-–]+ +|—|--|(?P<stop>(?<=\w[a-z]{2})\. (?=[A-Z\[]))"
)
# Labels inside a spell, which no spell is called by.
_ASIDE = re.compile(
    r"(?i:notes?|n\.?b\.?|example|special|effects?|description|save|saving throw|cost|level|school"
    r"|components?|casting time|source|author|exported|date|version|title|starting \w+|[lcs])$"
    r"|(?i:(?:at |with )?[0-9]+\+? ?(?:or more )?(?:dic?e|md)\b)|(?:If|When|Choose|Roll) [a-z0-9]"
)
_LABEL = re.compile(
    r"(?<![^\s(,;/])(?:(?i:(r|rng|range|t|targets?|d|dur|duration)) ?[:：=;]|[RTD](?=\[| [\[0-9]))"
)
_LAST_VALUE = re.compile(
    r"\s*((?:\([^()]*\)|[^)])*?)(?:(?<!\bft)(?<!\bmin)[.;] |\)| [-–—] |\t|: |\.?$"
    r"|(?<=[a-z0-9\]]) (?=[A-Z][a-z]* [a-z\[]\S* \S))"
)
_SMALL_WORDS = {"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "the", "to", "with"}

Shape = tuple[str, str]


@dataclass
class Parts:
    """`text` follows the line's `mark`: "1" for a `number`, "-" for a bullet, "#" for a heading.

    Its `form` is "named" where a `name` leaves a `rest`, "heading" for a name alone, "stats" for
    a name that has a range, target or duration with it, "row" in a table, or else "".
    """

    line: Line = field(default_factory=Line)
    text: str = ""
    mark: str = ""
    number: int = 0
    rows: int = 1
    form: str = ""
    name: str = ""
    rest: str = ""
    stats: dict[str, str] = field(default_factory=dict)

    @property
    def shape(self) -> Shape:
        return self.mark, self.form

    @property
    def listed(self) -> bool:
        return self.mark in ("1", "-")

    @property
    def ends_sentence(self) -> bool:
        return self.text.rstrip(")]”\"’'").endswith((".", "!", "?", "…", "。"))


def parts_of(line: Line, bare_numbers: bool) -> Parts:
    """With `bare_numbers`, "12 Ghosts" is the twelfth of its list."""
    text = _MARKDOWN.sub(r"\1", line.text.replace("<br>", " ")).replace("|", "\t").strip()
    bold = _BOLD_NAME.fullmatch(text)
    text = _EMPHASIS.sub(r"\2", _BOLD_NAME.sub("\\1\\3\t", text)).strip()
    part = Parts(line, mark="#" if bold else "")
    if (found := _MARK.match(text)) and (found["bare"] is None or bare_numbers or text[0] == "#"):
        marks = {"1": found["first"], "-": found["bullet"], "#": found["hash"] or bold}
        part.mark, text = next(filter(marks.get, marks), ""), text[found.end() :]
        part.number = int(found["first"] or 0)
        part.rows = max(1, int(found["last"] or 0) - part.number + 1)
    before, part.stats, after = _stats(text)
    part.text, name, rest = " ".join(text.split()), before.strip(" :"), ""
    if (found := _SEPARATOR.search(before)) and before[found.end() :]:
        name, rest = " ".join(before[: found.start()].split()), before[found.end() :]
        name = "" if found["stop"] and not is_capitalised(name) else name
    if _could_be_a_name(name) and (line.answer == "spell" or not _ASIDE.match(name)):
        short = len(name.split()) < 5 and not name[0].islower()
        heading = part.mark == "#" or ((short or is_capitalised(name)) and name[-1] not in ".,")
        part.form = "stats" if part.stats else "named" if rest else "heading" if heading else ""
    part.name, rest = (name.rstrip("."), rest) if part.form else ("", before)
    part.rest = " ".join(f"{rest} {after}".split())
    return part


def is_capitalised(text: str) -> bool:
    """As a heading is, and a sentence is not."""
    return not any(word[0].islower() for word in text.split() if word not in _SMALL_WORDS)


def _could_be_a_name(text: str) -> bool:
    if not 0 < len(text) <= LONGEST_NAME or len(text.split()) > 9 or set("[]{}") & set(text):
        return False
    sentences = any(len(each.split(" ")[-1]) > 3 for each in text.split(". ")[:-1])
    return any(map(str.isalpha, text)) and text.count("(") <= text.count(")") and not sentences


def _stats(text: str) -> tuple[str, dict[str, str], str]:
    """What comes before the stats, the stats, and what comes after."""
    first = {each[0][0].lower(): each for each in reversed([*_LABEL.finditer(text)])}
    labels = sorted(first.values(), key=re.Match.start)
    if not any(each[1] for each in labels) or (labels[0].start() > 1 and not labels[1:]):
        return text, {}, ""
    last = _LAST_VALUE.match(text, labels[-1].end(), labels[-1].end() + 200)
    assert last, "it matches up to the end"
    values = [*(text[a.end() : b.start()] for a, b in pairwise(labels)), last[1]]
    names = [next(stat for stat in STATS if stat[0] == each[0][0].lower()) for each in labels]
    stats = {name: value.strip(" ,;/\t") for name, value in zip(names, values, strict=True)}
    return text[: labels[0].start()].rstrip(" :,;(-–—\t"), stats, text[last.end() :].lstrip(" .:-")
