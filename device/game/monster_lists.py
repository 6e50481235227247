"""A pasted list of monsters, with its rooms and their notes. docs/reference.md gives the forms."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import pairwise
from string import digits
from typing import Any

from device.game.monster_lines import AND, MonsterWords, Said
from rules import RuleError
from rules.codec import patched
from rules.pastes import Line, Paste, check_count, whole
from rules.sentences import listed
from rules.table import (
    MOST_SHEETS,
    AddSheets,
    BaseSheet,
    HeroSheet,
    Settings,
    StonesSheet,
    as_json,
    same_name,
)

MOST_CHARACTERS, _MOST_LINES, _LONGEST_LINE, _LONGEST_NOTE = 50_000, 500, 1200, 1000

_PLURALS = (("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"))
_YES = dict.fromkeys(("yes", "y", "true", "x"), "1") | dict.fromkeys(("no", "n", "false"), "0")
_PLAIN = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans("×\xa0", "x ")
_OR_ELSE = {"room": "A room", "note": "A note"}
_KEEP = {"notes": "Keep it in its notes"}

_MARK = re.compile(r"^(?:[-*•–]|\d+[.)])\s+")
_ROOM = re.compile(r"(?i)#+(.+)|\[(.+)\]|room ?:(.+)|([^:]+):|(room (?:\d+|[a-z])\b.*|\w+ room)")
_LABELLED = re.compile(r"(.{1,60}?)(?:: ?| [-–—] |(?:(?<=\d)|(?<=^[A-Z]))[.)] )(.+)")
_AFTER_ROOM = re.compile(r"(?i)(room (?:\d+|[a-z]))[,;]?\s+\(?((?<=\().+(?=\))|.+)\)?")
_NOTE = re.compile(
    r"(?i)^(?:chest|treasure|loot|trap|note)s? ?[:–-]"
    r"|\b(?:chests?|treasure|traps?|potions?(?: of \w+)?|empty|gold(?: coins| pieces)?|gp)\.?$"
    r"|^(?=\S+ \S+ \S+ )\D+[.!]$"
)
_TITLE = re.compile(r"(?i)\b(?:quest|monsters|encounters?|chapter|session)\b|^names?$")

Monsters = tuple[int, BaseSheet]


class MonsterList:
    """What a paste would add. Monsters go in `room` until a line names another.

    By each line's key, `found` has its monsters and `asked` the stats that it lacks. Each of those
    is answered under the key, a dash and the stat.
    """

    def __init__(
        self,
        text: str,
        settings: Settings,
        bestiary: Sequence[BaseSheet],
        room: str,
        answers: Mapping[str, str],
    ) -> None:
        check_count("characters", len(text), MOST_CHARACTERS)
        self.found: dict[str, list[Monsters]] = {}
        self.asked: dict[str, list[str]] = {}
        self.notes: dict[str, str] = {}
        self.wandering: str | None = None
        self._settings, self._room, self._words = settings, room, MonsterWords(settings)
        self._kinds, self._new = {s.name.casefold(): s for s in bestiary}, list[BaseSheet]()
        self._rooms_share_lines = False
        text = text.translate(_PLAIN)
        self.paste = Paste(text, answers, self._words.tables, _MOST_LINES)
        for line, after in pairwise([*self.paste.open, Line()]):
            self._explain(line, after)
        self.total = sum(count for found in self.found.values() for count, _ in found)
        check_count("monsters", self.total, MOST_SHEETS)

    def event(self, hidden: bool, had: Mapping[str, str]) -> AddSheets:
        """A room keeps the note that it `had`, which is found by its casefolded name."""
        kinds = (each for found in self.found.values() for each in found)
        sheets = tuple(replace(sheet, hidden=hidden) for n, sheet in kinds for _ in range(n))
        both = ((room, had.get(room.casefold(), ""), new) for room, new in self.notes.items())
        notes = {room: f"{old}\n{new}".strip() for room, old, new in both if new not in old}
        for room in (room for room, note in notes.items() if len(note) > _LONGEST_NOTE):
            raise RuleError(f"The notes on {room} would pass {_LONGEST_NOTE:,} characters.")
        return AddSheets(sheets, 1, tuple(self._new), notes=notes, wandering=self.wandering)

    def _explain(self, line: Line, after: Line) -> None:
        text = _MARK.sub("", line.text.replace("**", "").strip('",;|\t '))
        try:
            if len(text) > _LONGEST_LINE:
                raise RuleError(f"A line may have {_LONGEST_LINE:,} characters.")
            if line.answer in _OR_ELSE:
                line.choices = _OR_ELSE
                (self._enter if line.answer == "room" else self._note)(line, text)
            elif line.cells:
                self._row(line)
            else:
                self._read(line, text, after)
        except RuleError as error:
            line.use, line.question, line.choices = "", str(error), {**line.choices, **_OR_ELSE}

    def _read(self, line: Line, text: str, after: Line) -> None:
        label, rest = self._labelled(text)
        heading, has_stats = _ROOM.fullmatch(text), self._words.has_stats(text)
        if label.casefold().startswith("wandering"):
            self.wandering = self._monsters(line, self._words.said(rest))[1].name
            line.use = f"the wandering monster: {self.wandering}"
        elif kinds := self._known(text):
            self._add(line, kinds)
        elif not line.use and self._heads_contents(label, rest, after):
            self._rooms_share_lines = True
            if not _TITLE.fullmatch(label):
                self._enter(line, label)
            self._read(line, rest, Line())
        elif _NOTE.search(text) and not (has_stats or self._like(text) or text[0] == "#"):
            self._note(line, text)
        elif not (has_stats or line.answer) and self._is_title(text, after):
            line.use, line.choices = "left out as a title", {"monster": "A monster"}
        elif heading and not has_stats:
            self._enter(line, heading[heading.lastindex or 0])
        else:
            self._add(line, [self._monsters(line, self._words.said(text))])

    def _labelled(self, text: str) -> tuple[str, str]:
        """After a room's number, a count or a known monster needs no colon or dash before it."""
        if found := _LABELLED.fullmatch(text):
            return found[1], found[2]
        found = _AFTER_ROOM.fullmatch(text)
        if found and (found[2].partition(" ")[0].isdigit() or self._known(found[2])):
            return found[1], found[2]
        return "", ""

    def _heads_contents(self, label: str, rest: str, after: Line) -> bool:
        """As in "Crypt: 2 Orcs". In "Room 1 - Well" it is a name, if monsters come below it."""
        lettered = len(label) == 1 and label.isupper()
        if not (lettered or label.casefold().startswith(("room ", "encounter", "monsters"))):
            return label.casefold() != "room" and not self._like(label) and bool(self._known(rest))
        below = after.text and not (_ROOM.fullmatch(after.text) or self._rooms_share_lines)
        things = set(rest) & set(digits) or _NOTE.search(rest) or self._known(rest)
        misspelt = " " not in rest and self._like(rest)
        return bool(things or misspelt or not (below or rest.startswith("The ")))

    def _is_title(self, text: str, after: Line) -> bool:
        """One word alone could be a monster, and so could more with monsters right below."""
        comment = text[:1] == "#" and ": " in text and self.paste.columns
        if comment or _TITLE.fullmatch(text.rstrip(":")):
            return True
        if self.found or self.notes or not after.text or _ROOM.fullmatch(text) or text[0].isdigit():
            return False
        apart = " " in text and (after.apart or _ROOM.fullmatch(after.text) or text[:4] == "The ")
        plain = (apart or self.paste.columns) and not self._words.is_foreign(text)
        return bool(_TITLE.search(text) or (plain and not self._like(text)))

    def _row(self, line: Line) -> None:
        cells = [(c.use, c.text, value) for c, value in line.cells if c.use != "skip"]
        stats = {head if use == "stat" else use: v for use, head, v in cells if use != "notes"}
        own = self._words.tables.use_of
        notes = [v if own(head) else f"{head}: {v}" for use, head, v in cells if use == "notes"]
        if room := stats.pop("room", ""):
            self._enter(line, room)
        kind = stats.pop("kind", "")
        name = " ".join(stats.pop("name", kind).split())
        if stats or kind or (notes and name and not self._known(name)[1:]):
            said = self._words.said(name)
            counted = "count" not in stats and [*said.stats] == ["count"] and not said.notes
            said = Said(said.name, said.stats | stats) if counted else Said(name, stats)
            said.kind, said.notes = kind, notes + [kind] * (kind not in ("", name))
            if any(self._words.is_foreign(head) for _, head, _ in cells):
                said.elsewhere = ", ".join(f"{h} {v}" for use, h, v in cells if use != "name")
            self._add(line, [self._monsters(line, said)])
            return
        if notes:
            self._note(line, "\n".join(notes))
        if name or not (room or notes):
            self._read(line, name or line.text, Line())

    def _enter(self, line: Line, room: str) -> None:
        if not 0 < len(room := room.strip(" :#")) <= 60:
            raise RuleError("A room needs a name of up to 60 characters.")
        self._room = next((each for each in self.notes if same_name(each, room)), room)
        line.use = f"the room {room}"

    def _note(self, line: Line, text: str) -> None:
        note = f"{self.notes.get(self._room, '')}\n{text}".strip()
        if not self._room or len(note) > _LONGEST_NOTE:
            raise RuleError(f"A note needs a room, which holds {_LONGEST_NOTE:,} characters.")
        self.notes[self._room], line.use = note, f"a note on {self._room}"

    def _add(self, line: Line, kinds: list[Monsters]) -> None:
        self.found[line.key] = [(n, patched(sheet, {"room": self._room})) for n, sheet in kinds]
        line.use = listed([f"{n} × {sheet.name}" for n, sheet in kinds])

    def _kind(self, name: str) -> BaseSheet | None:
        """The bestiary's, also for "Orcs" and for "Grask the Orc"."""
        own, _, kind = name.casefold().partition(" the ")
        names = name.casefold(), "" if " " in own else kind
        forms = (n.removesuffix(end) + to for n in names for end, to in _PLURALS if n.endswith(end))
        return next((self._kinds[each] for each in forms if each in self._kinds), None)

    def _like(self, text: str) -> list[BaseSheet]:
        """The kinds that `text` names, or nearly does."""
        words = _words_in(text)
        runs = [*map(" ".join, pairwise(words)), *words]
        rivals = {run: [k for k in self._kinds if k[0] == run[0]][-20:] for run in runs[:5]}
        close = (k for run in rivals for k in get_close_matches(run, rivals[run], 1, 0.8))
        return list({s.name: s for s in map(self._kind, (*runs, *close)) if s}.values())

    def _known(self, text: str) -> list[Monsters]:
        """If all of `text` is kinds of the bestiary, with no word in doubt."""
        try:
            said = [self._words.said(each) for each in AND.split(text.rstrip("."))]
            known = all(self._kind(each.name) and not each.elsewhere for each in said)
            return [self._monsters(Line(), s) for s in said if known]
        except RuleError:
            return []

    def _monsters(self, line: Line, said: Said) -> Monsters:
        name, stats, notes = said.name, dict(said.stats), said.notes
        rules, kind = self._settings.rules, self._kind(said.kind) or self._kind(name)
        needs = [*rules.fighting_stats, *(["body"] if rules.body_word else [])]
        needs = ["dice"] if self._settings.game == "stones" else needs
        if not 0 < len(name) <= 60:
            raise RuleError("A monster needs a name of up to 60 characters.")
        if name[-1] == "s" and "count" not in stats and notes and notes[0].isdigit():
            stats["count"], *notes = notes
        if not (count := whole(many := stats.pop("count", "1"))) or count > MOST_SHEETS:
            raise RuleError(f"Its count should be 1 to {MOST_SHEETS}, not “{many[:30]}”.")
        if said.others and line.answer in ("", "monster"):
            line.choices = _KEEP
            raise RuleError(f"If “{said.others[0][:40]}” is a monster, give it a line of its own.")
        doubted = [n for n in notes if not line.cells and (self._like(n) or set(n) & set(digits))]
        if said.elsewhere and not all(whole(stats.get(each, "")) for each in needs):
            # Another game's numbers are no dice of ours.
            stats = {"body": stats["body"]} if whole(stats.get("body", "")) else {}
            kind, notes, doubted = None, [said.elsewhere], []
        if not kind and (lacking := [each for each in needs if each not in stats]):
            like = {f"as {each.name}": each for each in self._like(line.text)[:3]}
            line.choices, self.asked[line.key] = {k: f"A{k[1:]}" for k in like}, lacking
            typed = {each: self.paste.answers.get(f"{line.key}-{each}", "") for each in lacking}
            if not ((kind := like.get(line.answer)) or all(typed.values())):
                raise RuleError(f"{name} needs its {listed(lacking)}.")
            stats |= {stat: text for stat, text in typed.items() if text}
        if doubted and line.answer in ("", "monster"):
            line.choices = _KEEP
            raise RuleError(f"“{doubted[0][:40]}” is not understood. Write such as x2 A3.")
        if kind and not said.kind and name.count(" ") == kind.name.count(" "):
            name = kind.name
        sheet = self._sheet(kind, name, stats, "\n".join(notes))
        if not (kind or self._kind(name)):
            self._new.insert(0, self._kinds.setdefault(name.casefold(), sheet))
        return count, sheet

    def _sheet(
        self, kind: BaseSheet | None, name: str, stats: dict[str, str], notes: str
    ) -> BaseSheet:
        stones = self._settings.game == "stones"
        sheet = kind or (StonesSheet if stones else HeroSheet)(name, monster=True)
        was, ranks = as_json(sheet), "skills" if stones else "stats"
        changes: dict[str, Any] = {"name": name, ranks: was[ranks], "notes": notes or was["notes"]}
        for stat, text in stats.items():
            own = stat in self._words.tables.headings and stat in was
            spellings = (*was[ranks], *self._settings.stats, stat)
            stat = stat if own else next(s for s in spellings if s.casefold() == stat.casefold())
            number = whole(_YES.get(text.casefold(), text).lstrip("+- "))
            before = was[stat] if own else was[ranks].get(stat)
            if number is None and stat != "dice":
                raise RuleError(f"Its {stat} should be a whole number, not “{text[:30]}”.")
            if number and text[0] in "+-":
                if not kind or before is None:
                    raise RuleError(f"{name} has no {stat} for {text} to change.")
                number = before + (number if text[0] == "+" else -number)
            value = text if stat == "dice" else bool(number) if stat == "shield" else number
            (changes if own else changes[ranks])[stat] = value
        try:
            return patched(sheet, changes).tidied()
        except RuleError as error:
            raise RuleError(str(error).removeprefix(f"{ranks}.")) from error


def _words_in(text: str) -> list[str]:
    return "".join(each if each.isalpha() else " " for each in text.casefold()).split()
