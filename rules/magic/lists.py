"""What each line of a pasted spell list belongs to. docs/reference.md gives the forms."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from rules.magic.list_lines import LONGEST_NAME, STATS, Parts, Shape, is_capitalised, parts_of
from rules.pastes import Column, Line, Paste, Tables, counts_up

MOST_LINES = 5_000

_SECTION = re.compile(
    r"(?i)(?P<whose>(?:[\w’'-]+ ){0,3}?)(?P<kind>cantrip|mishap|doom|perk|drawback|spell)"
    r"(?P<many>s| table| list)?(?P<of> of the .{1,60}| \(.{1,30}\))?:?"
)
_SCHOOL = re.compile(r"(?i)(?:wizard |magic )?(?:school|class)(?:: | - )(.{1,60})")
_TITLE = re.compile(r"(?i)\b(?:spells|spell ?(?:list|book)|grimoire|glog|(?:level|tier) \d)\b")
_WRAPPED = 55
_HEADINGS = STATS | {
    "name": "name, spell, spells, title",
    "text": "effect, effects, text, description, desc, details, rules, what it does",
    "notes": "note, notes, level, school, area, cost, save, source",
    "skip": "#, no, nr, number, id, roll, d4, d6, d8, d10, d12, d20, d66, d100",
}
_USES = {use: use.title() for use in _HEADINGS} | {"notes": "More text", "skip": "Left out"}


@dataclass
class Entry:
    """A spell, or a row of another `kind`, as it is written. A spell may have no name."""

    kind: str
    school: str
    first: Parts
    text: str
    lines: list[Line] = field(default_factory=list)
    # The item that a list inside its text has reached.
    item: Parts = field(default_factory=Parts)


def read_list(text: str, answers: Mapping[str, str]) -> tuple[Paste, list[Entry]]:
    """A line's answer is "spell" to begin one, "join" to go on with the one above, or "skip"."""
    paste = Paste(text, answers, Tables(_USES, _HEADINGS, _settle), MOST_LINES)
    parts = _taken_apart(paste.open)
    plain = (p for p in parts[::-1] if not (_TITLE.search(p.name) or _SECTION.fullmatch(p.name)))
    shapes = Counter(each.shape for each in plain if each.form)
    usual = max(shapes, key=shapes.__getitem__, default=("", "named"))
    entries, entry, kind, school, tables = list[Entry](), None, "spell", "", set[object]()
    for before, part, after in zip([Parts(), *parts], parts, [*parts[1:], Parts()], strict=False):
        line = part.line
        if not line.answer and (named := _school(part, entry)):
            line.use, entry, kind, school = f"the school {named}", None, "spell", named
        elif not line.answer and (section := _section(part, after, kind)):
            (kind, rows), entry = section, None
            line.use = f"the heading of the {kind}s"
            if kind in ("mishap", "doom") and (kind, school) in tables:
                line.question = f"This is a second table of {kind}s. Write “School: …” above each."
            entries += [entry := Entry(kind, school, part, row, [line]) for row in rows if row]
        elif entry and line.answer != "spell" and _goes_on(entry, before, part, after, usual):
            _join(entry, before, part)
        else:
            kind = kind if _is_next_row(entry, part) else "spell"
            words = part.rest if kind == "spell" else part.text
            entries.append(entry := Entry(kind, school, part, words, [line]))
            tables.add((kind, school))
    return paste, _without_titles(entries, usual, bool(paste.columns))


def _settle(columns: Sequence[Column]) -> None:
    """An unknown column joins the text, once the name and the text are known."""
    if not columns[0].use and counts_up(columns[0].values):
        columns[0].use = "skip"
    unknown, uses = [each for each in columns if not each.use], {each.use for each in columns}
    for column in unknown if "name" in uses and ("text" in uses or not unknown[1:]) else ():
        column.use = "notes" if "text" in uses else "text"


def _taken_apart(lines: Sequence[Line]) -> list[Parts]:
    """A number on a line of its own belongs to the next line, and stats to the name above them."""
    bare = {"1", "2"} <= {each.text.lstrip("|#*_ ").split(" ")[0] for each in lines}
    for line in (each for each in lines if {c.use for c, _ in each.cells} == {"skip", "text"}):
        line.cells = []
    parts = [_row(each) if each.cells else parts_of(each, bare) for each in lines]
    for part, after in pairwise(parts):
        if part.mark == "1" and not (part.text or after.mark):
            part.line.use, after.mark, after.number = "the next line's number", "1", part.number
        name = part.text.strip(" :.") if part.form or ":" not in part.text else ""
        whole = part.form == "heading" or (0 < len(name) <= LONGEST_NAME and is_capitalised(name))
        if whole and after.stats and not (after.form or part.stats or part.line.cells):
            part.form, part.name, part.rest = "stats", name, ""
    return [each for each in parts if not each.line.use]


def _row(line: Line) -> Parts:
    """A heading such as "Range (ft)" gives its unit to a bare number."""
    cells = [(column, " ".join(value.split())) for column, value in line.cells]
    units = {c.use: c.text.partition("(")[2].strip(")") if v.isdigit() else "" for c, v in cells}
    stats = {c.use: f"{v} {units[c.use]}".strip() for c, v in cells if c.use in STATS}
    texts = [v for c, v in cells if c.use == "text"]
    texts += [f"{c.text}: {v}".removeprefix(": ") for c, v in cells if c.use == "notes"]
    name = next((v for c, v in cells if c.use == "name"), "")
    return Parts(line, line.text, form="row", name=name, rest="\n".join(texts), stats=stats)


def _school(part: Parts, entry: Entry | None) -> str:
    """Inside a spell, such a line is only one of its labels."""
    inside = entry and entry.kind == "spell" and not (part.line.apart or part.mark)
    found = None if inside or part.listed or part.stats else _SCHOOL.fullmatch(part.text)
    return found[1].strip(" .:") if found else ""


def _section(part: Parts, after: Parts, now: str) -> tuple[str, list[str]] | None:
    """Its kind, and any rows on the heading's line. A spell may be called Doom, or Steal Spells."""
    alone = _SECTION.fullmatch(part.text)
    found = alone or _SECTION.fullmatch(part.name)
    if not found or part.listed or part.form in ("stats", "row"):
        return None
    kind = found["kind"].casefold()
    sure = found["many"] or kind in ("perk", "drawback") or (found["of"] and now == "mishap")
    if kind == "spell":
        return (kind, []) if alone and sure and (now != kind or not found["whose"]) else None
    if alone:
        return (kind, []) if sure or after.number == 1 else None
    return (kind, re.split(r"(?:^| )[0-9]\. ", part.rest)) if sure and not found["whose"] else None


def _is_next_row(entry: Entry | None, part: Parts) -> bool:
    """Rows are all numbered in turn, all bulleted, or all plain with no blank line between."""
    if part.line.answer == "spell" or part.form in ("stats", "row"):
        return False
    if not entry or entry.first.mark != part.mark:
        return not entry
    if part.mark == "1":
        return part.number == entry.first.number + entry.first.rows
    like_a_spell = part.form == "named" and (entry.first.form != "named" or entry.kind != "cantrip")
    return part.listed or not (part.line.apart or like_a_spell)


def _goes_on(entry: Entry, before: Parts, part: Parts, after: Parts, usual: Shape) -> bool:
    """A line begins a spell if it has the shape of the last one's first, or of most in the list."""
    line, first = part.line, entry.first
    wrapped = not (line.apart or part.mark) and (_runs_on(before) or part.text[:1].islower())
    alike = bool(part.form) and part.shape in (first.shape, usual)
    headed = first.form in ("heading", "stats")
    if line.answer == "join" or "row" in (part.form, first.form):
        return line.answer == "join"
    if entry.kind != "spell":
        return wrapped and not part.form
    if part.stats and not part.form:
        return not part.stats.keys() & first.stats.keys()
    if headed and not (entry.text or part.mark):
        return _is_its_text(first, part, after, usual)
    nested = line.indent > first.line.indent + 2 and (first.listed or part.shape != usual)
    if part.form == "stats" or nested:
        return part.form != "stats"
    if part.listed:
        return _is_an_item(entry, before, part, alike)
    if wrapped:
        return not alike or (part.text[0].islower() and not first.text[0].islower())
    if part.form:
        subtitle = part.mark or (after.number == 1 and not part.text.endswith(":"))
        return (headed or first.listed) and not (alike or line.apart or subtitle)
    paragraph = first.line.apart and not line.apart and (after.line.apart or first.line.number > 1)
    aside = ": " in part.text[:20] or line.indent > first.line.indent
    return headed or first.listed or paragraph or aside


def _is_its_text(first: Parts, part: Parts, after: Parts, usual: Shape) -> bool:
    """For the line under a heading, which may instead be a title above the first spell."""
    if first.stats or first.listed:
        return part.form != "stats" or not (first.stats or part.line.apart)
    if part.shape != usual and part.form != "stats":
        return True
    title = first.line.number == 1 or _TITLE.search(first.name)
    begins = title and is_capitalised(part.name) and part.name[0].isalpha() and after.text
    return not (part.form == "named" or part.line.apart or begins)


def _is_an_item(entry: Entry, before: Parts, part: Parts, alike: bool) -> bool:
    """Whether a numbered or bulleted line is of a list inside the spell's text."""
    first, item = entry.first, entry.item
    follows = first.mark == "1" and part.number == first.number + first.rows
    if part.mark == item.mark and part.number in (0, item.number + item.rows):
        return not (alike and (follows or part.shape != item.shape))
    if before.text.endswith(":") and entry.text and part.number < 2:
        return True
    return not (alike or follows or not first.form or (part.form and first.shape == ("", "named")))


def _join(entry: Entry, before: Parts, part: Parts) -> None:
    stats = {} if part.form or part.stats.keys() & entry.first.stats.keys() else part.stats
    mark = {"1": f"{part.number}. ", "-": "• "}.get(part.mark, "")
    text = mark + (part.rest if stats else part.text)
    wrapped = not (mark or part.line.apart) and (_runs_on(before) or text[:1].islower())
    entry.text = (" " if wrapped else "\n").join((entry.text, text)).strip()
    entry.first.stats |= stats
    entry.lines.append(part.line)
    entry.item = part if part.listed else entry.item


def _runs_on(part: Parts) -> bool:
    """Whether a page has wrapped it."""
    long = len(part.line.text) >= _WRAPPED or part.text.endswith(",")
    return long and not (part.ends_sentence or part.stats)


def _without_titles(entries: list[Entry], usual: Shape, tabled: bool) -> list[Entry]:
    """With a perk, a drawback or cantrips, the first title or spell names a school."""
    kept, titles, begun = list[Entry](), list[str](), False
    for entry in entries:
        alone = entry is entries[-1] and not kept
        if alone or not _is_a_title(entry, usual, begun, tabled):
            kept.append(entry)
            begun = entry.kind == "spell"
            continue
        titles += [entry.first.name] if entry.first.form == "heading" else []
        for line in entry.lines:
            line.use, line.choices = "left out as a title or a remark", {"spell": "A spell"}
    if any(e.kind in ("cantrip", "perk", "drawback") and not e.school for e in kept):
        titles += [f"School of {e.first.name[:50]}".strip() for e in kept if e.kind == "spell"]
        return [replace(each, school=each.school or [*titles, "School"][0]) for each in kept]
    return kept


def _is_a_title(entry: Entry, usual: Shape, begun: bool, tabled: bool) -> bool:
    """It has no text, or else is unlike the spells and comes before them, or round their table."""
    first = entry.first
    worded = bool(_TITLE.search(first.name or first.text)) or "number of" in entry.text
    numbered = first.listed and (begun or first.number < 2)
    if entry.kind != "spell" or first.stats or first.line.answer or numbered:
        return False
    if first.form == "row":
        return worded and not entry.text
    if first.name and not entry.text:
        return any((worded, tabled, first.mark, first.line.apart, not begun, first.text[-1] == ":"))
    if first.form == "named" and first.ends_sentence:
        return False
    unlike = first.shape != usual or (worded and not first.mark)
    return (tabled or (unlike and not begun)) and (worded or "[" not in entry.text)
