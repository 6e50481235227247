"""Pasted text as lines and tables, with an account of what each line was taken for."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar
from zlib import crc32

from rules.limits import RuleError

MOST_COLUMNS = 60

_UNSEEN = re.compile(r"\x1b\[[0-9;]{0,20}m|[\0-\b\x0e-\x1f\x7f\xad\u200b\u2060\ufeff\ud800-\udfff]")
_FILLERS = ("spell", "monster", "dice", "points", "squares", "of", "the")


@dataclass
class Item:
    """A line or a column, and its `use`. Nothing is added while any has a `question`.

    Its `answer` is one of its `choices`, given under its `key`, which outlasts edits to others.
    """

    number: int = 0
    text: str = ""
    key: str = ""
    answer: str = ""
    use: str = ""
    question: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)


@dataclass
class Column(Item):
    values: list[str] = field(default_factory=list)


@dataclass
class Line(Item):
    """A table's row has `cells`, and may run over several lines. One is `apart` after a blank."""

    indent: int = 0
    apart: bool = False
    cells: list[tuple[Column, str]] = field(default_factory=list)


Kind = TypeVar("Kind", Line, Column)


@dataclass(frozen=True)
class Tables:
    """The `uses` that a column may have, and the `headings` that name each, parted by commas.

    `settle` gives a use to those that their headings leave open. Any still open is asked about.
    """

    uses: Mapping[str, str]
    headings: Mapping[str, str]
    settle: Callable[[Sequence[Column]], None]

    def use_of(self, heading: str) -> str:
        words = heading.partition("(")[0].casefold().replace("_", " ").strip(' .:*"').split()
        forms = " ".join(words), " ".join(each for each in words if each not in _FILLERS)
        named = self.headings.items()
        return next((use for f in forms for use, names in named if f in names.split(", ")), "")


class Paste:
    """Each line that holds a letter or a digit. Those still `open` are for the caller to read."""

    def __init__(self, text: str, answers: Mapping[str, str], tables: Tables, most: int) -> None:
        self.lines, self.columns, self.answers = list[Line](), list[Column](), answers
        self._tables, self._seen = tables, Counter[str]()
        self._raw = unicodedata.normalize("NFC", _UNSEEN.sub("", text)).splitlines()
        filled = {n for n, each in enumerate(self._raw) if any(map(str.isalnum, each))}
        check_count("lines", len(filled), most)
        for columns in self._read(filled):
            self._settle(columns)
        for line in self.lines:
            if line.answer == "skip":
                line.use, line.question = "left out, as you said", ""
            elif any(column.question for column, _ in line.cells):
                line.use = "waits for its columns"
        self.open = [each for each in self.lines if not (each.use or each.question)]

    @property
    def questions(self) -> list[str]:
        asked = [f"Column {c.number}, “{c.text}”: {c.question}" for c in self.columns if c.question]
        return asked + [f"Line {n.number}: {n.question}" for n in self.lines if n.question]

    def account(self) -> dict[str, list[dict[str, Any]]]:
        """As the API and the command line give it."""
        told = ("number", "text", "key", "use", "question", "choices")
        both: dict[str, Sequence[Item]] = {"lines": self.lines, "columns": self.columns}
        return {name: [{k: getattr(each, k) for k in told} for each in both[name]] for name in both}

    def _item(self, kind: type[Kind], number: int, text: str) -> Kind:
        self._seen[text] += 1
        key = f"{crc32(text.encode()):08x}-{self._seen[text]}"
        return kind(number, text, key, self.answers.get(key, ""))

    def _read(self, filled: set[int]) -> list[list[Column]]:
        tables, between, end, row_above = list[list[Column]](), "", 0, False
        for at in (each for each in sorted(filled) if each >= end):
            raw = self._raw[at]
            cells, end = self._cells(at, between, len(self._raw)) if between else ([], at + 1)
            line = self._item(Line, at + 1, "\n".join(self._raw[at:end]).strip())
            self.lines.append(line)
            line.indent, line.apart = len(raw) - len(raw.lstrip()), at - 1 not in filled
            if raw.startswith(("```", "sep=")):
                line.use = "left out as markup"
            elif found := self._header(at, first=not tables):
                line.use, row_above, (between, cells) = "the headings of a table", True, found
                if not tables or cells != [each.text for each in tables[-1]]:
                    tables.append([self._item(Column, *each) for each in enumerate(cells, 1)])
                    self.columns += tables[-1]
                    check_count("columns", len(self.columns), MOST_COLUMNS)
            elif row_above := bool(cells[1:]) and (row_above or len(cells) >= len(tables[-1])):
                _fill(line, cells, tables[-1])
        return tables

    def _cells(self, at: int, between: str, most: int) -> tuple[list[str], int]:
        """Those of the row that starts `at` a line and ends before `most`, and the line after."""
        raw = self._raw[at].strip().strip("|") if between == "|" else self._raw[at]
        lines = (f"{self._raw[n] if n > at else raw}\n" for n in range(at, most))
        rows = csv.reader(lines, delimiter=between, skipinitialspace=True, strict=True)
        try:
            return [each.strip() for each in next(rows)], at + rows.line_num
        except csv.Error:
            # A row that is copied from a screen has no quoting, and so cannot lack any.
            if between in "\t|" or not raw.count('"') % 2:
                return [each.strip() for each in raw.split(between)], at + 1
            raise RuleError(f"Line {at + 1}: a cell's quotation mark is not closed.") from None

    def _header(self, at: int, first: bool) -> tuple[str, list[str]] | None:
        """It has known headings, or else is the first line and parted as the next one is."""
        raw, below = [*self._raw[at : at + 2], ""][:2]
        if ": " in raw or raw.count('"') % 2 or len(raw) > 1200:
            return None
        for between in (each for each in "\t|;," if each in raw):
            cells = self._cells(at, between, at + 1)[0]
            uses = {each: self._tables.use_of(each) for each in cells if each.strip("#")}
            others = [each.partition("(")[0] for each, use in uses.items() if not use]
            known = len(uses) - len(others) + (first and "name" in uses.values())
            if len(uses) < 2 or any(len(each) > 30 or each[:1].isdigit() for each in others):
                continue
            alike = not at and cells[2:] and below.count(between) >= raw.count(between)
            if known > 1 or (alike and "".join(others).isalpha() and ", " not in raw):
                return between, cells
        return None

    def _settle(self, columns: Sequence[Column]) -> None:
        tables = self._tables
        for each in columns:
            each.choices = tables.uses
            each.use = each.answer if each.answer in tables.uses else tables.use_of(each.text)
            each.use = each.use or ("" if each.values else "skip")
        tables.settle(columns)
        uses = Counter(each.use for each in columns if each.values)
        for each in columns:
            if not each.use:
                each.question = "What does this column give?"
            elif uses[each.use] > 1 and each.use not in ("text", "notes", "stat", "skip"):
                each.question = f"Two columns give the {tables.uses[each.use].lower()}."


def _fill(line: Line, cells: list[str], columns: list[Column]) -> None:
    """The last cell may hold commas without quotation marks, if spaces follow them."""
    last, first = len(columns) - 1, next(filter(None, cells), "").strip("*:").casefold()
    if first in ("total", "totals", "subtotal", "grand total", "sum") or first.startswith("# "):
        line.use = "left out as a total or a comment"
    elif stray := [c for c in cells[last + 1 :] if c and f", {c}" not in line.text]:
        line.question = f"“{stray[0][:30]}” is in a column with no heading."
    else:
        cells[last:] = [", ".join(filter(None, cells[last:]))]
        placed = zip(columns, cells, strict=False)
        line.cells = [(column, cell.strip("*")) for column, cell in placed if cell.strip("*-–—")]
        for column, value in line.cells:
            column.values.append(value)


def whole(text: str) -> int | None:
    """A spreadsheet may show a whole number with decimals, and a count may have an x."""
    found = re.fullmatch(r"(?i)x?([0-9]{1,6})(?:[.,]0{1,2}|x|\.)?", text)
    return int(found[1]) if found else None


def counts_up(values: Sequence[str]) -> bool:
    """As row numbers do."""
    return all(whole(each) == n for n, each in enumerate(values, whole(values[0]) or 0))


def check_count(what: str, found: int, most: int) -> None:
    if found > most:
        raise RuleError(f"The list has {found:,} {what}, and the most is {most:,}: paste less.")
