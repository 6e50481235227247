"""What a line, or a table's column, says of a monster. docs/reference.md gives the forms."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rules import RuleError
from rules.pastes import Column, Tables, counts_up, whole
from rules.table import Settings

_COMMON = {
    "name": "name, names",
    "kind": "kind, type, monster, monsters, creature, enemy, foe, unit",
    "room": "room, area, location, room no, room #, room number, room name",
    "notes": "notes, note",
}
_COUNT = {"count": "x, count, qty, quantity, amount, how many, copies, no. appearing"}
_HERO = {
    "attack": "a, at, atk, att, attack",
    "defence": "d, def, defence, defense, defend",
    "body": "b, bp, body, hp, hit points, life, health",
    "mind": "m, mp, mind",
    "move": "mv, mov, move, movement",
    "units": "u, units",
    "magic_dice": "md, magic",
}
_STONES = {
    "dice": "dice, stones",
    "weapon": "w, weapon, weapon rank",
    "armour": "a, ar, armour, armor",
    "hit_points": "hp, hit points, health",
    "shield": "shield",
}
_USUAL = "str dex con int wis cha xp level gold cost speed initiative morale range armor armour"
_ROW_OR_COUNT = ("#", "no", "nr", "n", "num", "number")
_IN_WORDS = "a|an|one|two|three|four|five|six|seven|eight|nine|ten"

AND = re.compile(r"(?:[,;] ?(?:and )?| and | [&+] (?!\d+$))(?![^(]*\))")
_LEADING = re.compile(rf"(?i)x?(\d{{1,6}}|{_IN_WORDS})(?: ?x)? (?=\D)")
_ANOTHER = re.compile(rf"(?i) (?:and|&) (?:\d+x?|{_IN_WORDS}) ")
_DICE = re.compile(r" (?:(?i:dice:? (\w+))|([A-J]{2,})\b(?!:? ?\d))")
_OTHER_GAME = re.compile(
    r"\b(?:\d+d\d|d(?:4|6|8|10|12|20)\b|(?i:(?:\d+ ?)?(?:hd|ac|armou?r|thac0)(?![a-z]| [a-z])"
    r"|(?:str|dex):? ?1\d|1\d (?:str|dex)))"
)
_NAME_END = re.compile(r"[,;|(\[\t:]| [-–—] |$")
_PUNCTUATION = ' \t,;|/()[]:.-–—"'


@dataclass
class Said:
    """`stats` include the count. `elsewhere` is what it says in another game's terms.

    `others` are those of its notes that read like further monsters.
    """

    name: str
    stats: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    kind: str = ""
    elsewhere: str = ""
    others: list[str] = field(default_factory=list)


class MonsterWords:
    def __init__(self, settings: Settings) -> None:
        self._stones = settings.game == "stones"
        stats = _COUNT | (_STONES if self._stones else _HERO)
        uses = {use: use.replace("_", " ").capitalize() for use in _COMMON | stats}
        uses |= {"stat": "A stat of that name", "skip": "Left out"}
        self.tables = Tables(uses, _COMMON | stats, self._settle)
        self._usual = {*_USUAL.split(), *map(str.casefold, settings.stats)}
        words = sorted({*", ".join(stats.values()).split(", "), *self._usual}, key=len)
        stat = f"({'|'.join(map(re.escape, words[::-1]))})(?: dice| die| points?)?"
        number = r"((?:\+ ?|(?<= )-)?\d(?:\.?\w)*)"
        self._pair = re.compile(
            rf"(?i)(?<![\w+-])(?:{stat} ?[:=]? ?{number}|([+-]?\d+) ?{stat}\b|([^\W\d]+)(\d+)\b)"
        )

    def said(self, text: str) -> Said:
        """A count, a name, and then stats. What is left over are its notes."""
        pairs = []
        if count := _LEADING.match(text):
            word, text = count[1].casefold(), text[count.end() :]
            word = word if word.isdigit() else str(max(1, _IN_WORDS.split("|").index(word) - 1))
            pairs += [("x", word)]
        if self._stones:
            pairs += [("dice", a or b) for a, b in _DICE.findall(text)]
            text = re.sub(r"(?i)(?<= shield)\b(?!:? ?\d)", "1", _DICE.sub("", text))
        other = None if self._stones else _OTHER_GAME.search(text, 1)
        ends = (other, self._pair.search(text, 1), _NAME_END.search(text))
        name, rest = text[: (cut := min(each.start() for each in ends if each))], text[cut:]
        if _ANOTHER.search(name):
            raise RuleError("Give each new kind of monster a line of its own.")
        pairs += [(a or d or e, b or c or f) for a, b, c, d, e, f in self._pair.findall(rest)]
        stats = {self.tables.use_of(word) or word: number for word, number in pairs}
        if len(stats) < len(pairs) and not other:
            raise RuleError("It gives the same thing twice.")
        left = (each.strip(_PUNCTUATION) for each in self._pair.sub("\n", rest).split("\n"))
        notes = [each for each in left if each not in ("", "and", "with")]
        elsewhere = rest.strip(" \t,:-–—") if other else ""
        items = [] if other else AND.split(self._pair.sub("\n", rest))[1:]
        starts = (each.partition("\n")[0].strip(" .") for each in items)
        others = [each for each in starts if _LEADING.match(each) or each[:1].isupper()]
        return Said(name.strip(_PUNCTUATION), stats, notes, elsewhere=elsewhere, others=others)

    def is_foreign(self, text: str) -> bool:
        return not self._stones and bool(_OTHER_GAME.search(text))

    def has_stats(self, text: str) -> bool:
        return any(self.tables.use_of(a or d) for a, _, _, d, _, _ in self._pair.findall(text, 1))

    def _settle(self, columns: Sequence[Column]) -> None:
        """Numbers under an unknown heading could be the count, unless another column is."""
        names = [each for use in ("name", "kind") for each in columns if each.use == use]
        if names:
            names[0].use = "name"
        counted = any(each.use == "count" for each in columns)
        for column in (each for each in columns if not each.use):
            values, word = column.values, column.text.casefold().strip(". ")
            first = bool(names) and column.number < names[0].number
            numbers = all(whole(each) in range(101) for each in values)
            rows = counts_up(values) and (first or bool(values[1:]))
            if word in ("id", "row", "index") or (not word and rows):
                column.use = "skip"
            elif word in _ROW_OR_COUNT:
                repeats = len(set(values)) < len(values) or values == ["1"]
                sure = counted or (rows and first and values[2:] and whole(values[0]) == 1)
                column.use = "skip" if sure else "count" if repeats or not (first or rows) else ""
            elif names and (not numbers or self.is_foreign(word)):
                column.use = "notes"
            elif numbers and word and (counted or word in self._usual):
                column.use = "stat"
