"""Monsters as people write them down: a line for each kind, or a table from a spreadsheet."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rules import RuleError
from rules.codec import patched
from rules.sentences import listed
from rules.table import MOST_SHEETS, BaseSheet, HeroSheet, Settings, StonesSheet, as_json, same_name

MOST_CHARACTERS = 50_000
_MOST_LINES, _LONGEST_LINE = 500, 1200
_SEPARATORS = "\t;,|"

_COMMON = {
    "name": "name, monster, monsters, monster name, creature",
    "count": "x, count, number, no, qty, quantity, how many, #",
    "room": "room, area, location",
    "notes": "notes, note",
}
_HERO = {
    "attack": "a, at, atk, att, attack, attack dice",
    "defence": "d, def, defence, defense, defend, defence dice, defense dice, defend dice",
    "body": "b, bp, body, body points, hp, hit points, life",
    "mind": "m, mp, mind, mind points",
    "move": "mv, mov, move, movement",
    "units": "u, units",
    "magic_dice": "md, magic, magic dice",
}
_STONES = {
    "dice": "dice, stones",
    "weapon": "w, weapon, weapon rank",
    "armour": "a, ar, armour, armor",
    "hit_points": "hp, hit points",
    "shield": "shield",
}
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"))
_WORDS = ("name", "room", "notes", "dice")
_YES_OR_NO = dict.fromkeys(("yes", "y", "true", "1", "x"), True)
_YES_OR_NO |= dict.fromkeys(("no", "n", "false", "0"), False)

_LIST_MARK = re.compile(r"(?:[-*•]|\d+[.)])\s+")
_RULED = re.compile(r"[\s\-=_:;,|\"]*|```\w*")
_WIDE = re.compile("[\uff01-\uff5e]")
_TOTAL = re.compile(r"(grand |sub-?)?totals?:?|sum", re.IGNORECASE)
_LEADING_COUNT = re.compile(r"(\d+) ?x? (?=\D)", re.IGNORECASE)
_PAIR = re.compile(r"(?<!\S)([^\W\d_]+) ?[:=]? ?([-+]?\d\S*)")
_STONES_DICE = re.compile(r"(?<=\s)(?:dice:? )?([A-J]{2,})(?!\S)")


@dataclass(frozen=True)
class MonsterLine:
    """What was made of a line: `count` of a `sheet`, or a `problem`. Else a title or total."""

    number: int
    text: str
    sheet: BaseSheet | None = None
    count: int = 1
    problem: str = ""


def read_monsters(
    text: str, settings: Settings, bestiary: Sequence[BaseSheet], room: str = ""
) -> list[MonsterLine]:
    """A name that the `bestiary` has needs no numbers. Monsters go in `room` until one is named."""
    if len(text) > MOST_CHARACTERS:
        raise RuleError(f"A list of monsters may have {MOST_CHARACTERS:,} characters.")
    plain = _WIDE.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
    plain = unicodedata.normalize("NFC", plain).removeprefix("\ufeff")
    texts = plain.replace("×", "x").splitlines()
    if len(list(_filled(texts))) > _MOST_LINES:
        raise RuleError(f"A list of monsters may have {_MOST_LINES} lines.")
    reader = _MonsterReader(settings, bestiary, room)
    lines = list(reader.lines(texts))
    if (total := sum(each.count for each in lines if each.sheet)) > MOST_SHEETS:
        raise RuleError(f"That is {total} monsters, and a table holds {MOST_SHEETS} sheets.")
    return lines


class _MonsterReader:
    def __init__(self, settings: Settings, bestiary: Sequence[BaseSheet], room: str) -> None:
        self._settings, self._bestiary, self._room = settings, list(bestiary), room
        self._stones = settings.game == "stones"
        names = _COMMON | (_STONES if self._stones else _HERO)
        self._fields = {word: name for name, words in names.items() for word in words.split(", ")}

    def lines(self, texts: list[str]) -> Iterator[MonsterLine]:
        for number, _ in _filled(texts):
            if separator := self._separator_of_header(texts[start := number - 1]):
                above = (
                    MonsterLine(n, each.strip(_SEPARATORS)) for n, each in _filled(texts[:start])
                )
                yield from (
                    MonsterLine(each.number, each.text, problem="It is above the table's header.")
                    if self._reads_as_monster(each.text)
                    else each
                    for each in above
                )
                yield from self._table(texts, start, separator)
                return
        filled = list(_filled(texts))
        for number, text in filled:
            if line := self._line(
                number, text, may_be_title=number == filled[0][0] != filled[-1][0]
            ):
                yield line

    def _separator_of_header(self, text: str) -> str:
        for separator in _SEPARATORS if len(text) <= _LONGEST_LINE else ():
            columns = [self._field(each) for each in next(csv.reader([text], delimiter=separator))]
            if "name" in columns and len(set(columns) & set(self._fields.values())) > 1:
                return separator
        return ""

    def _table(self, texts: list[str], start: int, separator: str) -> Iterator[MonsterLine]:
        rows = csv.reader(
            (f"{each}\n" for each in texts[start:]), delimiter=separator, skipinitialspace=True
        )
        header = [each.strip() for each in next(rows)]
        for row in rows:
            cells = [each.strip() for each in row]
            number, text = start + rows.line_num, " ".join(filter(None, cells))
            if _RULED.fullmatch(text) or cells == header:
                continue
            if _TOTAL.fullmatch(next(filter(None, cells))):
                yield MonsterLine(number, text)
                continue
            named = header + [""] * len(cells)
            try:
                pairs = [(named[n], cell) for n, cell in enumerate(cells) if cell.strip("-–—")]
                if stray := next((cell for column, cell in pairs if not column), None):
                    raise RuleError(f"“{stray[:30]}” is in a column with no heading.")
                yield self._monster(number, text, self._with_notes(pairs))
            except RuleError as error:
                yield MonsterLine(number, text, problem=str(error))

    def _with_notes(self, cells: list[tuple[str, str]]) -> list[tuple[str, str]]:
        """Words in a column of the table's own join the notes."""
        known, notes = [], []
        for column, cell in cells:
            if self._field(column) == "notes":
                notes.append(cell)
            elif self._is_known(column) or cell.isdigit():
                known.append((column, cell))
            else:
                notes.append(f"{column}: {cell}")
        return [*known, ("notes", "\n".join(notes))] if notes else known

    def _line(self, number: int, text: str, may_be_title: bool) -> MonsterLine | None:
        try:
            if len(text) > _LONGEST_LINE:
                raise RuleError(f"A line may have {_LONGEST_LINE:,} characters.")
            if room := _room_heading(text):
                self._room = room
                return None
            if may_be_title and not self._reads_as_monster(text):
                return MonsterLine(number, text)
            return self._monster(number, text, self._pairs(text))
        except RuleError as error:
            return MonsterLine(number, text[:_LONGEST_LINE], problem=str(error))

    def _reads_as_monster(self, text: str) -> bool:
        try:
            (_, name), *numbers = self._pairs(text[:_LONGEST_LINE])
        except RuleError:
            return any(self._is_known(each[1]) for each in _PAIR.finditer(text))
        return bool(numbers or self._template(name.rstrip("0123456789 ")))

    def _pairs(self, text: str) -> list[tuple[str, str]]:
        """The name first, and then each word with its number."""
        text = " ".join(re.sub(r"[,;|()\[\]\"]", " ", text).split())
        if mark := _LIST_MARK.match(text):
            text = text[mark.end() :]
        pairs = []
        if count := _LEADING_COUNT.match(text):
            pairs, text = [("count", count[1])], text[count.end() :]
        text = re.sub(r"(?i)(?<= )(\d+)x(?!\S)", r"x\1", text)
        for word in (each for each in self._fields if " " in each):
            text = re.sub(rf"(?i)(?<= ){word}(?=[ :=]*\d)", self._shortest(word), text)
        if self._stones:
            text = re.sub(r"(?i)(?<= )shield(?!\S)(?! \d)", "shield1", text)
            if dice := _STONES_DICE.search(text) or re.search(r"(?i) dice:? (\w+)", text):
                pairs.append(("dice", dice[1]))
                text = f"{text[: dice.start()]} {text[dice.end() :]}"
        found = [each for each in _PAIR.finditer(text) if each.start()]
        first = next((each.start() for each in found if self._is_stat(each)), len(text))
        if stray := _PAIR.sub("", text[first:]).strip(" ./"):
            raise RuleError(f"“{stray[:30]}” is not understood. Give each stat a number, as in A2.")
        pairs += [(each[1], each[2].rstrip(".")) for each in found if each.start() >= first]
        return [("name", text[:first].strip(" :-–—")), *pairs]

    def _shortest(self, word: str) -> str:
        return next(each for each, name in self._fields.items() if name == self._fields[word])

    def _is_stat(self, pair: re.Match[str]) -> bool:
        """In "Orc Guard 2" the number is part of the name."""
        return " " not in pair[0] or self._is_known(pair[1])

    def _is_known(self, word: str) -> bool:
        known = (*self._settings.stats, *self._fields.values())
        return any(same_name(self._field(word), each) for each in known)

    def _field(self, word: str) -> str:
        word = " ".join(word.replace("_", " ").split()).strip(".:*")
        return self._fields.get(word.casefold(), word)

    def _template(self, name: str) -> BaseSheet | None:
        forms = name, *(re.sub(f"(?i){end}$", to, name) for end, to in _PLURALS)
        found = (each for form in forms for each in self._bestiary if same_name(each.name, form))
        return next(found, None)

    def _monster(self, number: int, text: str, pairs: list[tuple[str, str]]) -> MonsterLine:
        given: dict[str, Any] = {}
        for word, value in pairs:
            if (name := self._field(word)) in given:
                raise RuleError(f"It gives {name.replace('_', ' ')} twice.")
            given[name] = _value(name, word, value)
        name, count = given.pop("name", ""), given.pop("count", 1)
        name = " ".join(name.split()).strip("*")
        if not 1 <= len(name) <= 60:
            raise RuleError("A monster needs a name of up to 60 characters.")
        if not 1 <= count <= MOST_SHEETS:
            raise RuleError(f"There can be 1 to {MOST_SHEETS} of a monster, not {count}.")
        self._room = given.pop("room", self._room)
        sheet = self._sheet(name, given)
        if not self._template(name):
            self._bestiary.append(sheet)
        return MonsterLine(number, text, patched(sheet, {"room": self._room}), count)

    def _sheet(self, name: str, given: dict[str, Any]) -> BaseSheet:
        template = self._template(name)
        rules = self._settings.rules
        fights_with = (*rules.fighting_stats, *(["body"] if rules.body_word else []))
        needs = ("dice",) if self._stones else fights_with
        if not template and (lacking := [each for each in needs if each not in given]):
            example = "BFFJ W2 HP9" if self._stones else "A2 D1 B1"
            raise RuleError(
                f"{name} is not in the bestiary, so it needs its {listed(lacking)}, "
                f"as in {example}."
            )
        sheet = template or (StonesSheet if self._stones else HeroSheet)(name, monster=True)
        ranks = "skills" if self._stones else "stats"
        numbers = _STONES if self._stones else ("body", "units", "magic_dice")
        changes = {ranks: as_json(sheet)[ranks]}
        for field, value in given.items():
            if field == "notes" or field in numbers:
                changes[field] = value
            else:
                spellings = (*changes[ranks], *self._settings.stats, field)
                changes[ranks][next(each for each in spellings if same_name(each, field))] = value
        try:
            return patched(sheet, changes).tidied()
        except RuleError as error:
            raise RuleError(str(error).removeprefix(f"{ranks}.")) from error


def _filled(texts: list[str]) -> Iterator[tuple[int, str]]:
    return ((n, each.strip()) for n, each in enumerate(texts, 1) if not _RULED.fullmatch(each))


def _room_heading(text: str) -> str:
    """Such as "Crypt:", "# Crypt", "[Crypt]", "Room: Crypt" or "Room 2"."""
    forms = r"#+(.+)", r"\[([^\]]+)\]", r"room *:(.+)", r"([^:]+):", r"(room \d+\b.*)"
    found = next(filter(None, (re.fullmatch(each, text, re.IGNORECASE) for each in forms)), None)
    if found and re.search(r"(?i)\s[xadb]\d", found[1]):
        raise RuleError("Put the room's name on a line of its own.")
    return found[1].strip(" :") if found else ""


def _value(field: str, word: str, text: str) -> str | int:
    if field in _WORDS:
        return text
    if field == "shield" and text.casefold() in _YES_OR_NO:
        return _YES_OR_NO[text.casefold()]
    # A spreadsheet may show a whole number with decimals.
    if whole := re.fullmatch(r"[x+]?([0-9]{1,6})(?:[.,]0{1,2})?", text, re.IGNORECASE):
        return int(whole[1])
    raise RuleError(f"{word} should be a whole number, not “{text[:30]}”.")
