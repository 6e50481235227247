"""The lines of a pasted spell list, each taken apart by itself."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise, product

LONGEST_NAME = 60

_BREAKS = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]|<br ?/?>")
_COLOURS = re.compile("\x1b\\[[0-9;]{0,20}m")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
_ESCAPED = re.compile(r"\\([][*_.#+-])")
_RULE = re.compile(r"[-=_*~`|:+—–.·\s]*|```\w*")
_NUMBER = re.compile(
    r"[#(\[]?(?P<first>[0-9]{1,3})(?: ?[-–] ?(?P<last>[0-9]{1,3}))?"
    r"(?:(?P<mark> ?(?:\.\)?(?![0-9])|[:)\]]|[-–—](?= )))|(?=\s|$))\s*"
)
_BULLET = re.compile(
    r"(?:[•◦▪▫●○■‣·►→✦★]|[-*+–—](?= )|\(?(?:[a-z]|[ivx]+|[IVX]+)[.)](?= [A-Z*]))\s*"
)
_BOLD = re.compile(r"(\*{1,3}|_{1,3})([^*_\s][^*_]{0,80})\1")
_EMPHASIS = re.compile(r"(?<![\w\])’'*])(\*{1,3}|_{1,2})([^*_\s](?:[^*_]{0,400}[^*_\s])?)\1(?!\w)")
_LINK = re.compile(r"\[([^\[\]]{1,80})\]\((?:https?:|#|/)[^\s()]{0,300}\)")
_SEPARATORS = {
    ":": re.compile(r" ?[:：](?!//)(?![0-9]{2}\b) *"),
    "-": re.compile(r" [-–—]+ *|[-–]+ +|—|--"),
}
_SENTENCE_END = re.compile(r"(?i)(?<!\b(?:st|dr|mr|ms|vs))(?<!\bmrs)(?<!\b[a-z])[.;] ")
_SMALL_WORD = re.compile("an?|and|a[st]|by|for|from|in|into|o[fnr]|the|to|upon|vs.?|with")
_LABELS = {
    **dict.fromkeys(("r", "range", "rng"), "range"),
    **dict.fromkeys(("t", "target", "targets", "area", "aoe"), "target"),
    **dict.fromkeys(("d", "dur", "duration"), "duration"),
}
_LABEL = "|".join(sorted(_LABELS, key=len, reverse=True))
_FIELD = re.compile(
    rf"(?<![^\s(|,;/])(?i:(?P<label>{_LABEL})) ?[:：=;]|(?<!\S)(?P<bare>[RTD])(?=[.\[ 0-9])\.?"
)
_TEXT_COLUMNS = ("effect", "effects", "text", "description")
_OTHER_STAT = re.compile(r"(?i)(?:l|c|s|level|school|cost|casting time|components|save) ?:")
_TEXT_AFTER_STATS = re.compile(
    r"(?<!\bft)(?<!\bmin)[.;)] +(?=\S)|(?<=\))$| [-–—|] +|: +|(?<=[a-z0-9\]’'.]) (?=[A-Z][a-z ])"
)


@dataclass(frozen=True)
class Line:
    """`text` comes after any `number` or bullet. A `name` before a separator leaves the `rest`.

    A line with `stats` gives some of range, target and duration. It is `apart` after a blank one.
    """

    written: str
    text: str
    indent: int = 0
    apart: bool = False
    number: int | None = None
    rows: int = 1
    bullet: bool = False
    emphatic: bool = False
    name: str = ""
    rest: str = ""
    stats: dict[str, str] = field(default_factory=dict)

    @property
    def listed(self) -> bool:
        return self.number is not None or self.bullet

    @property
    def ends_sentence(self) -> bool:
        return self.text.rstrip(")]”\"’'").endswith((".", "!", "?", "…", "。"))


def lines_of(text: str) -> list[Line]:
    text = _SPACES.sub(" ", _INVISIBLE.sub("", _BREAKS.sub("\n", _COLOURS.sub("", text))))
    raw = list(_filled(_with_tabs(_ESCAPED.sub(r"\1", text).split("\n"))))
    bare_numbers = _has_bare_numbers([line for line, _ in raw])
    lines = _numbers_joined([_marked(line, apart, bare_numbers) for line, apart in raw])
    lines = list(_with_cells(lines))
    uses = Counter(_first_separator(line.text) for line in lines)
    separators = sorted(_SEPARATORS, key=lambda each: -uses[each])
    return [line if line.name or line.stats else _named(line, separators) for line in lines]


def could_be_a_name(text: str) -> bool:
    if not 0 < len(text) <= LONGEST_NAME or len(text.split()) > 9 or _SENTENCE_END.search(text):
        return False
    valued = re.search(r"(?i)[\[{](?:dice|sum)", text)
    return (
        not valued and any(each.isalpha() for each in text) and text.count("(") <= text.count(")")
    )


def is_capitalised(text: str) -> bool:
    """As a heading is, and a sentence is not."""
    words = [word.lstrip("(“\"‘'") for word in text.split() if not _SMALL_WORD.fullmatch(word)]
    return not any(word[:1].islower() for word in words)


def _with_tabs(lines: list[str]) -> list[str]:
    """From its heading row on, a spreadsheet's CSV becomes the table that copying it gives."""
    for (at, line), between in product(enumerate(lines[:10]), ",;"):
        names = [cell.strip('" ').casefold() for cell in line.split(between)]
        named = [n for n, name in enumerate(names) if name in ("name", "spell")]
        if named and any(name in _TEXT_COLUMNS for name in names):
            rows = csv.reader((f"{each}\n" for each in lines[at:]), delimiter=between)
            with suppress(csv.Error):
                return lines[:at] + [_name_first(row, named[0]) for row in rows]
    return lines


def _name_first(row: list[str], name: int) -> str:
    """A number before the name only numbers the row."""
    before = ["" if cell.strip().isdigit() else cell for cell in row[:name]]
    return "\t".join(" ".join(cell.split()) for cell in (*row[name:], *before))


def _filled(lines: Sequence[str]) -> Iterator[tuple[str, bool]]:
    """Each line that says something, and whether one that does not came before it."""
    apart = True
    for line in lines:
        line = re.sub(r"^(?: ?>)+ ?", "", line).rstrip()
        blank = bool(_RULE.fullmatch(line))
        if not blank:
            yield line, apart
        apart = blank


def _has_bare_numbers(lines: Sequence[str]) -> bool:
    """Whether "12 Angry Ghosts" is the twelfth of a list, and not a name."""
    found = (_NUMBER.match(line.lstrip(" \t|#*_")) for line in lines)
    numbers = [int(each["first"]) for each in found if each and not each["mark"]]
    return any(a + 1 == b for a, b in pairwise(numbers)) or numbers == [1]


def _marked(written: str, apart: bool, bare_numbers: bool) -> Line:
    text = _LINK.sub(r"\1", written.strip())
    indent = len(written.expandtabs(4)) - len(written.expandtabs(4).lstrip())
    heading = re.match(r"#{1,6}(?![0-9]) *", text)
    text = text[heading.end() :].rstrip("# ") if heading else text.removeprefix("|").lstrip()
    text = re.sub(r"^(\*{1,3}|__)([0-9]{1,3}[.)]) *(\1 *)?", _number_unbolded, text)
    line = Line(written.strip(), text, indent, apart, emphatic=bool(heading))
    if (found := _NUMBER.match(text)) and (found["mark"] or _is_bare(text, found, bare_numbers)):
        first = int(found["first"])
        rows = max(1, int(found["last"] or first) - first + 1)
        line = replace(line, text=text[found.end() :], number=first, rows=rows)
    elif bullet := _BULLET.match(text):
        line = replace(line, text=text[bullet.end() :], bullet=True)
    return line


def _number_unbolded(found: re.Match[str]) -> str:
    return f"{found[2]} {'' if found[3] else found[1]}"


def _is_bare(text: str, number: re.Match[str], bare_numbers: bool) -> bool:
    rest = text[number.end() :]
    if text.startswith("#") or "\t" in number[0] or rest.startswith("|") or number["last"]:
        return not rest[:1].islower()
    return bare_numbers and not rest[:1].islower()


def _numbers_joined(lines: Sequence[Line]) -> list[Line]:
    """A table that is copied from a page leaves each number on a line of its own."""
    joined: list[Line] = []
    for line in lines:
        if joined and not joined[-1].text and not line.listed:
            line = replace(joined.pop(), text=line.text, written=line.written)
        joined.append(line)
    return [line for line in joined if line.text]


def _with_cells(lines: Sequence[Line]) -> Iterator[Line]:
    """Takes apart the rows of a table, by the names of its columns if it gives them."""
    columns: list[str] = []
    for line in lines:
        plain = _EMPHASIS.sub(r"\2", line.text).strip("| ")
        cells = [cell.strip() for cell in re.split(r"\t| ?\| ?", plain)]
        names = [cell.casefold() for cell in cells]
        if cells[1:] and (first := next((n for n in ("name", "spell") if n in names), None)):
            columns = [_LABELS.get(name, "") for name in names[names.index(first) + 1 :]]
            continue
        name, *others = cells
        if not (others and could_be_a_name(name)) or any(_FIELD.match(cell) for cell in cells):
            yield replace(line, text=" ".join(line.text.strip("| ").split()))
            continue
        placed = list(zip([*columns, *[""] * len(others)], others, strict=False))
        stats = {column: cell for column, cell in placed if column}
        rest = " ".join(cell for column, cell in placed if cell and not column)
        yield replace(line, text=" ".join(cells), name=name.rstrip(":"), rest=rest, stats=stats)


def _named(line: Line, separators: Sequence[str]) -> Line:
    bold = _BOLD.match(line.text)
    text = _EMPHASIS.sub(r"\2", line.text).replace("**", "")
    line = replace(line, text=text)
    before, stats, after = _stats(text)
    if stats and (not before or could_be_a_name(before)):
        return replace(line, name=before, rest=after, stats=stats)
    if stats and (split := _split(before, separators[0]))[0]:
        return replace(line, name=split[0], rest=f"{split[1]} {after}".strip(), stats=stats)
    if bold and could_be_a_name(name := bold[2].rstrip(" :.-–—")):
        rest = text[len(bold[2]) :].lstrip(" :.-–—")
        if not rest:
            return replace(line, text=name, emphatic=True)
        if not rest.startswith("("):
            return replace(line, name=name, rest=rest)
    name, rest = next((each for s in separators if (each := _split(text, s))[0]), ("", ""))
    if not name and (end := _SENTENCE_END.search(text, 0, LONGEST_NAME + 2)):
        name, rest = text[: end.start()], text[end.end() :]
        if not (could_be_a_name(name) and is_capitalised(name) and not rest[:1].islower()):
            return line
        return replace(line, name=name, rest=rest) if not name.isupper() or line.listed else line
    return replace(line, name=name, rest=rest)


def _first_separator(text: str) -> str:
    names = {separator: _split(text, separator)[0] for separator in _SEPARATORS}
    return min(filter(names.get, names), key=lambda each: len(names[each]), default="")


def _split(text: str, separator: str) -> tuple[str, str]:
    """The name and the rest, or nothing. "Word of Power: Sleep: text" has a colon in its name."""
    found = list(_SEPARATORS[separator].finditer(text, 0, LONGEST_NAME + 20))
    if not found:
        return "", ""
    first, *others = found
    between = text[first.end() : others[0].start()] if others and separator == ":" else ""
    in_name = between and len(between.split()) < 4 and is_capitalised(between)
    if in_name and could_be_a_name(text[: others[0].start()]) and not _is_label(between):
        first = others[0]
    name, rest = text[: first.start()].strip(), text[first.end() :].strip()
    return (name, rest) if rest and could_be_a_name(name) else ("", "")


def _is_label(word: str) -> bool:
    return word.casefold() in (*_LABELS, "effect", "note", "choose", "choose one", "either")


def _stats(text: str) -> tuple[str, dict[str, str], str]:
    """What comes before the stats, the stats, and what comes after."""
    fields: dict[str, re.Match[str]] = {}
    for found in _FIELD.finditer(text):
        label = _LABELS[(found["label"] or found["bare"]).casefold()]
        reach = list(fields.values())[-1].end() + 120 if fields else len(text)
        if found.start() <= reach and (
            label not in fields or (found["label"] and fields[label]["bare"])
        ):
            fields[label] = found
    ordered = sorted(fields.items(), key=lambda each: each[1].start())
    proper = sum(bool(found["label"]) for _, found in ordered)
    if len(ordered) < 3 and not proper:
        return text, {}, ""
    before = text[: ordered[0][1].start()]
    if not ordered[1:] and before.strip("( "):
        return text, {}, ""
    ends = [found.start() for _, found in ordered[1:]]
    stop = _stats_end(text, ordered[-1][1].end(), "(" in before[-2:])
    stats = {
        label: text[found.end() : end].strip(" ,;|/")
        for (label, found), end in zip(ordered, [*ends, stop], strict=True)
    }
    after = text[stop:].lstrip(" .;:)|-–—")
    if _OTHER_STAT.match(before):
        return "", stats, f"{before.strip()} {after}".strip()
    return before.rstrip(" :.,;(|-–—"), stats, after


def _stats_end(text: str, start: int, enclosed: bool) -> int:
    start += len(text[start:]) - len(text[start:].lstrip())
    for found in _TEXT_AFTER_STATS.finditer(text, start + 1):
        inside = text.count("(", start, found.start()) > text.count(")", start, found.start())
        closes = found[0].startswith(")") and enclosed
        if not inside and (closes or len(text[found.end() :].split(None, 2)) > 2):
            return found.start()
        if found.start() > start + 200:
            break
    return len(text.rstrip(".)" if enclosed else "."))
