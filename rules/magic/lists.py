"""Finding where each spell of a pasted list begins and ends.

Nothing is thrown away. A line belongs to a spell or to a mishap or doom table, or else is handed
back as left out. Where it is unclear whether words are a spell, they are kept as one.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.magic.list_lines import Line, could_be_a_name, is_capitalised, lines_of

# Labels that no spell is called by, and those that are only labels under a heading.
_REMARK = re.compile(
    r"(?i:notes?|n\.?b\.?|examples?|for example|e\.g\.)$"
    r"|(?i:(?:(?:at|with|for|on|using) )?[0-9]+\+? ?(?:or more )?(?:dic?e|md)\b)"
    r"|(?:If|When|Unless|For each|On an?) [a-z0-9]"
    r"|(?i:(?:choose|roll|pick) (?:one|either|from|on|[0-9]*d[0-9]+)\b)"
)
_LABEL = re.compile(
    r"(?i)(?:special|effects?|description|saves?|saving throw|mishap|cost|level|school"
    r"|components?|casting time|perk|drawback|otherwise|success|failure)$"
)
_TITLE = re.compile(
    r"(?i)\b(?:spells|spell ?(?:list|book)|list of|grimoire|glog|cantrips|chapter|school of"
    r"|(?:wizard|magic) (?:school|class)|^(?:school|class)$"
    r"|(?:level|tier|circle|page|part) [0-9ivx]+|[0-9]+(?:st|nd|rd|th) (?:level|circle))\b"
)
_EXPLAINS = re.compile(r"(?i)\b(?:spells|number of dice|magic dice|md|refers|means|stands for)\b")
_VALUE = re.compile(r"(?i)[\[{] ?(?:dice|sum)|(?:dice|sum) ?[\]}]")
_INTRODUCES = re.compile(
    r"(?i):$|\b(?:[0-9]*d[0-9]+|(?:choose|pick) one|following|below|table)\b[^.]{0,30}\.?$"
)
_TABLE = re.compile(r"(?i)\b(mishap|doom)(s| table|)\b")
_WRAPPED = 55


@dataclass
class SpellEntry:
    """A spell as it is written. It has no `name` if none could be found."""

    first: Line
    name: str = ""
    stats: dict[str, str] = field(default_factory=dict)
    body: list[str] = field(default_factory=list)
    headed: bool = False
    # The item that a list inside its text has reached.
    item: Line | None = None

    @property
    def text(self) -> str:
        return "".join(self.body).strip()

    def add(self, words: str, joint: str) -> None:
        if words:
            self.body += joint, words


@dataclass
class SpellList:
    entries: list[SpellEntry] = field(default_factory=list)
    tables: dict[str, list[str]] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)


def read_list(text: str) -> SpellList:
    lines = lines_of(text)
    found = _Reader(lines).read()
    if not (found.entries or found.tables):
        return SpellList([SpellEntry(line, body=[line.text]) for line in lines])
    return found


def _is_label(text: str) -> bool:
    return bool(_REMARK.match(text.rstrip(":")) or _LABEL.match(text.rstrip(":")))


class _Reader:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines, self.found = lines, SpellList()
        self.entry: SpellEntry | None = None
        places = range(len(lines))
        named = [n for n in places if lines[n].name and not self._is_a_sentence(n)]
        headings = [n for n in places if self._is_heading(lines[n]) and self._has_text_below(n)]
        # The habits of the whole list settle what one line leaves open.
        self.by_headings = len(headings) > max(1, len(named) * 3 // 4)
        begin = {*(headings if self.by_headings else named), *filter(self._heads_stats, places)}
        starts = [lines[n] for n in sorted(begin)]
        self.numbered = 2 * sum(line.listed for line in starts) > len(starts)
        self.spaced = 2 * sum(line.apart for line in starts[1:]) > len(starts[1:])
        self.lower_case = 2 * sum(line.text[:1].islower() for line in starts) > len(starts)

    def read(self) -> SpellList:
        at = 0
        while at < len(self.lines):
            after_table = self._table(at)
            if after_table == at:
                self._take(at)
            at = max(at + 1, after_table)
        return self.found

    def _take(self, at: int) -> None:
        line, entry = self.lines[at], self.entry
        if line.stats and not line.name:
            if not entry or entry.stats.keys() & line.stats.keys():
                entry = self._begin(SpellEntry(line, headed=True))
            entry.stats |= line.stats
            entry.add(line.rest, "\n")
        elif line.stats:
            self._begin(
                SpellEntry(line, line.name, {**line.stats}, [line.rest], headed=not line.rest)
            )
        elif self._heads_stats(at) and not self._is_subtitle(line):
            self._begin(SpellEntry(line, line.text.rstrip(" :."), headed=True))
        elif entry and self._is_its_text(entry, at):
            entry.add(line.text, "")
        elif self._is_title(at):
            self.entry = None
            self.found.left_out.append(line.written)
        elif entry and self._goes_on(entry, at):
            entry.add(line.written if line.listed else line.text, self._joint(at))
            entry.item = line if line.listed else entry.item
        elif not entry and self._is_preamble(at):
            self.found.left_out.append(line.written)
        elif line.name:
            self._begin(SpellEntry(line, line.name, body=[line.rest]))
        elif self._is_heading(line):
            self._begin(SpellEntry(line, line.text.rstrip(" :."), headed=True))
        else:
            self._begin(SpellEntry(line, body=[line.text]))

    def _begin(self, entry: SpellEntry) -> SpellEntry:
        self.entry = entry
        self.found.entries.append(entry)
        return entry

    def _after(self, at: int) -> Line | None:
        return self.lines[at + 1] if at + 1 < len(self.lines) else None

    def _heads_stats(self, at: int) -> bool:
        line, after = self.lines[at], self._after(at)
        if line.stats or not (after and after.stats and not after.name) or len(line.text) > 120:
            return False
        # "Name: text" may have its stats below it, where "Word of Power: Sleep" is all name.
        whole = is_capitalised(line.text) and len(line.text.split()) < 8
        return whole or not (line.name or (line.ends_sentence and len(line.text.split()) > 4))

    def _is_subtitle(self, line: Line) -> bool:
        entry = self.entry
        bare = entry and entry.headed and not (entry.stats or entry.body)
        stands_out = entry and (entry.first.listed or entry.first.emphatic or entry.first.apart)
        return bool(bare and stands_out and not (line.listed or line.emphatic or line.apart))

    def _is_heading(self, line: Line) -> bool:
        text = line.text.rstrip(" :")
        if line.name or line.stats or not could_be_a_name(text) or text.endswith(","):
            return False
        short = len(text.split()) < 5 and not text[0].islower()
        if text.endswith("."):
            return line.emphatic or (
                line.listed and short and is_capitalised(text) and not text.isupper()
            )
        return line.emphatic or is_capitalised(text) or (short and not line.ends_sentence)

    def _is_a_sentence(self, at: int) -> bool:
        """One with a colon or a dash in it looks like "Name: text"."""
        name = self.lines[at].name
        return not is_capitalised(name) and len(name.split()) > 3

    def _has_text_below(self, at: int) -> bool:
        line, after = self.lines[at], self._after(at)
        if not after or after.listed or after.emphatic or after.stats:
            return False
        plain = self._is_a_sentence(at + 1) if after.name else not self._is_heading(after)
        return plain or line.listed or line.emphatic

    def _heads_text(self, at: int) -> bool:
        if not (self._is_heading(self.lines[at]) and self._has_text_below(at)):
            return False
        named = self.lines[at + 1].name and not self._is_a_sentence(at + 1)
        return self.by_headings or self.lines[at].listed or not named

    def _is_its_text(self, entry: SpellEntry, at: int) -> bool:
        """For the line under a heading or its stats."""
        line = self.lines[at]
        if not entry.headed or entry.text or line.listed or (line.emphatic and not entry.stats):
            return False
        return bool(entry.stats) or self._heads_text(at - 1)

    def _is_title(self, at: int) -> bool:
        """Of the list, or of a part of it."""
        line, after = self.lines[at], self._after(at)
        if line.number == 1 or (line.number is not None and at and self.numbered):
            return False
        if not after or _VALUE.search(line.text) or len(line.text) > 100 or line.bullet:
            return False
        if line.name:
            subtitled = not (self.found.entries or line.ends_sentence)
            return subtitled and bool(_TITLE.search(line.name if at else line.text))
        if self.entry and not self._at_a_break(at):
            return False
        if _TITLE.search(line.text) and (self._is_heading(line) or not self.found.entries):
            return not (self.by_headings and self._heads_text(at) and self._is_like_a_spell(at))
        if not self._is_heading(line) or line.listed or _is_label(line.text):
            return False
        if self._heads_text(at):
            return not (
                at or _VALUE.search(after.text) or (self.by_headings and self._is_like_a_spell(at))
            )
        if line.text.endswith(":") and self.entry and not line.apart:
            return False
        counts_afresh = after.number == 1 or (after.listed and self.numbered)
        return not self.found.entries or line.emphatic or counts_afresh or line.text.endswith(":")

    def _is_like_a_spell(self, at: int) -> bool:
        """For a heading with text below it, in a list of such."""
        explains = not self.found.entries and _EXPLAINS.search(self.lines[at + 1].text)
        return self.lines[at].listed == self.numbered and not explains

    def _is_preamble(self, at: int) -> bool:
        """Words under a title that come before its first spell."""
        line = self.lines[at]
        if self.numbered and not line.listed:
            return not (line.name or self._heads_text(at)) or _is_label(line.name)
        if line.name or self._is_heading(line):
            of_a_school = self.found.left_out and line.name.casefold() in ("perk", "drawback")
            return bool(of_a_school or _REMARK.match(line.name))
        if line.number is not None or (line.bullet and self.numbered and not at):
            return False
        return not _VALUE.search(line.text) or bool(_EXPLAINS.search(line.text)) or line.bullet

    def _at_a_break(self, at: int) -> bool:
        """Whether the line before is done, and not merely wrapped."""
        line, before = self.lines[at], self.lines[at - 1]
        short = len(before.written) < _WRAPPED and not before.text.endswith(",")
        return line.apart or line.emphatic or before.ends_sentence or short

    def _joint(self, at: int) -> str:
        line, before = self.lines[at], self.lines[at - 1]
        new_line = line.listed or line.apart or before.text.endswith(":")
        return "\n" if new_line or (before.ends_sentence and not line.text[0].islower()) else " "

    def _goes_on(self, entry: SpellEntry, at: int) -> bool:
        """Whether the line is more of `entry`, and not the next spell."""
        line, first = self.lines[at], entry.first
        if line.listed:
            return self._is_an_item(entry, at)
        if entry.headed and not entry.text:
            return _is_label(line.name)
        if line.emphatic:
            return _is_label(line.text) and not self.by_headings
        if line.name:
            return self._is_an_aside(entry, at)
        if self._is_heading(line) and self._at_a_break(at) and not line.text.endswith(":"):
            return not (self._heads_text(at) or line.apart or not (entry.headed or first.listed))
        if self._heads_text(at) and self._at_a_break(at) and not _is_label(line.text):
            return not is_capitalised(line.text)
        if entry.headed or first.listed or line.indent > first.indent:
            return True
        wrapped = not self._at_a_break(at) or (line.text[0].islower() and not self.lower_case)
        return wrapped or line.text[0] == "(" or (self.spaced and not line.apart)

    def _is_an_aside(self, entry: SpellEntry, at: int) -> bool:
        """For a line that looks like "Name: text"."""
        line, before = self.lines[at], self.lines[at - 1]
        if line.name[0].islower() and not self.lower_case:
            return entry.headed or not self._at_a_break(at)
        if _REMARK.match(line.name) or (entry.headed and _LABEL.match(line.name)):
            return True
        if line.indent > entry.first.indent + 1 and (entry.headed or not line.apart):
            return True
        if entry.headed and (
            before.text.endswith(":") or (entry.item is before and not line.apart)
        ):
            entry.item = line
            return True
        sentence = self._is_a_sentence(at)
        if entry.headed:
            return sentence or (self.spaced and not line.apart)
        return sentence and (entry.first.listed or (self.spaced and not line.apart))

    def _is_an_item(self, entry: SpellEntry, at: int) -> bool:
        """For a numbered or bulleted line: whether it is of a list inside the spell's text."""
        line, first, item = self.lines[at], entry.first, entry.item
        begins = bool(line.name) or self._heads_text(at)
        if line.indent > first.indent + 2 or (line.bullet and _REMARK.match(line.name)):
            return True
        if first.number is not None and line.number is None:
            return True
        if item and item.listed and (item.number is None) == (line.number is None):
            in_step = line.number is None or line.number == (item.number or 0) + item.rows
            alike = bool(item.name) == begins and item.indent <= line.indent
            follows = first.number is not None and line.number == first.number + first.rows
            if in_step and (alike or not follows):
                return not (line.bullet and first.bullet and not alike)
        if first.number is not None and (line.number or 1000) > first.number:
            return False
        if line.bullet and first.bullet:
            return False
        introduced = _INTRODUCES.search(self.lines[at - 1].text[-80:]) and line.number in (None, 1)
        if line.number == first.number == 1 and not self.lines[at - 1].text.endswith(":"):
            introduced = introduced and entry.headed
        return bool(introduced) or (not begins and (entry.headed or line.number != first.number))

    def _table(self, at: int) -> int:
        """Takes a table of mishaps or dooms, if one starts here. Returns the line after it."""
        line, after = self.lines[at], self._after(at)
        kind = _TABLE.search(line.text) if len(line.text) < 70 else None
        if not (kind and after) or line.listed or line.stats or after.stats or line.ends_sentence:
            return at
        if (line.name and not is_capitalised(line.text)) or not (kind[2] or after.number == 1):
            return at
        rows: list[str] = []
        end, last = at + 1, after
        while end < len(self.lines):
            row = self.lines[end]
            text = re.sub(r"\s+", " ", row.text)
            if end > at + 1 and not row.listed and not self._at_a_break(end):
                rows[-last.rows :] = [f"{rows[-1]} {text}"] * last.rows
            elif end == at + 1 or self._is_next_row(row, last, end):
                rows += [text] * row.rows
                last = row
            else:
                break
            end += 1
        if self.found.tables.setdefault(f"{kind[1].lower()}s", rows) is not rows:
            self.found.left_out += [each.written for each in self.lines[at:end]]
        self.entry = None
        return end

    def _is_next_row(self, row: Line, last: Line, at: int) -> bool:
        if row.stats or self._heads_stats(at):
            return False
        if last.number is not None:
            return row.number == last.number + last.rows
        if last.bullet:
            return row.bullet
        return not (row.listed or row.apart or row.name or self._is_heading(row))
