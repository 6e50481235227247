"""Arithmetic in running text: `20’+[dice]x10’` becomes `{20+[dice]×10}’`.

Only what is surely one number is joined. The rest stays as it is written, around its values, so
`1d6+[dice]` comes out as "1d6+3" and never as "1d9".
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rules.formulas import NAMES, WRITTEN_NAMES, is_formula, work_out
from rules.magic.brackets import with_plain_values

_UNITS = {
    "ft": "['’‘′´`](?!['’])|ft(?:\\.(?= ?[+×x] ?[0-9[]))?|feet|foot",
    "in": "[\"”″]|['’]{2}|inch(?:es)?",
    "yd": "yds?|yards?",
    "mi": "miles?",
    "min": "min(?:ute)?s?",
    "m": "met(?:er|re)s?|m",
    "km": "km",
    "cm": "cm",
    "sec": "sec(?:ond)?s?",
    "round": "rounds?",
    "turn": "turns?",
    "hour": "h(?:ou)?rs?",
    "day": "days?",
    "week": "weeks?",
    "month": "months?",
    "year": "years?",
    "lb": "lbs?|pounds?",
    "kg": "kg",
    "percent": "%",
    "hp": "hp",
    "hd": "hd",
    "gp": "gp",
}
_UNIT = re.compile(
    " ?(?:" + "|".join(f"(?P<{key}>{each})" for key, each in _UNITS.items()) + ")(?![a-wyz])", re.I
)
_VALUE = r"\[(?:" + "|".join(WRITTEN_NAMES) + r")\]"
_NUMBER = r"(?<![0-9a-wyz])(?<![0-9][.,])[0-9]++(?:,[0-9]{3}(?![0-9]))*+(?:\.[0-9]++)?+(?!d[0-9\[])"
_START = re.compile(rf"(?P<closed>\{{[^{{}}]*\}})|{_VALUE}|{_NUMBER}|[(\[]", re.I)
_ATOM = re.compile(rf"{_VALUE}|{_NUMBER}", re.I)
_OPERATOR = re.compile(r" *([-+*/^×÷−–✕⨯·∗]|x(?![a-z])|times) *", re.I)
_CLOSE = re.compile(r" *[)\]]")
_BEFORE = re.compile(r"(?:\S *([-−–])|([*×/÷^]|(?<![a-z])x)) *$|((?<![a-z])d|[-−–])$", re.I)
_MULTIPLIED = re.compile(r"d[0-9]| [x*×] +\w|[*×]\w", re.I)
_ROUNDED_UP = re.compile(r"[^.;\[\n]{0,30}\bround(?:ed|ing|s)? up", re.I)
_SIGNS = {"−": "-", "–": "-", "÷": "/", **dict.fromkeys((*"x*✕⨯·∗", "times"), "×")}
_POWERS = {"²": "^2", "³": "^3"}
_SAMPLES = [dict.fromkeys(NAMES, dice) | {"sum": total} for dice, total in ((1, 1), (4, 24))]
_LONGEST_CHAIN, _DEEPEST = 8, 2


class _Part(NamedTuple):
    """A number, a value or a bracket, with the `sign` before it and the `unit` after it."""

    start: int
    end: int
    formula: str
    unit: str = ""
    measure: str = ""
    sign: str = ""
    spaced: bool = False


def with_formulas(text: str) -> tuple[str, list[str]]:
    """Published `text` with its arithmetic in braces, and what could not be understood."""
    text, doubts = with_plain_values(text)
    return in_braces(text), doubts


def in_braces(text: str) -> str:
    """For a text whose values are written plainly, as a spellbook's are."""
    if not re.search(_VALUE, text, re.I):
        return text
    text = re.sub(r"(?<=\])[²³]", lambda power: _POWERS[power[0]], text)
    pieces: list[str] = []
    done = at = 0
    while found := _START.search(text, at):
        chain = [] if found["closed"] else _chain(text, found.start(), 0)
        at = chain[-1].end if chain else found.end()
        for parts in _numbers(text, chain):
            pieces += text[done : parts[0].start], _braced(text, parts)
            done = parts[-1].end
    return "".join((*pieces, text[done:]))


def _chain(text: str, at: int, depth: int) -> list[_Part]:
    """The parts from `at` on that operators join."""
    parts: list[_Part] = []
    sign, spaced = "", False
    while len(parts) < _LONGEST_CHAIN and (part := _part(text, at, depth)):
        parts.append(part._replace(sign=sign, spaced=spaced) if parts else part)
        if operator := _OPERATOR.match(text, part.end):
            sign, spaced = _SIGNS.get(operator[1].lower(), operator[1]), " " in operator[0]
            at = operator.end()
        elif not part.unit and text.startswith(("[dice]", "[sum]"), part.end):
            sign, spaced, at = "×", False, part.end
        else:
            break
    return parts


def _part(text: str, at: int, depth: int) -> _Part | None:
    if atom := _ATOM.match(text, at):
        part = _Part(at, atom.end(), atom[0].replace(",", ""))
    elif depth < _DEEPEST and text.startswith(("(", "["), at):
        inner = _chain(text, at + 1 + text.startswith(" ", at + 1), depth + 1)
        close = _CLOSE.match(text, inner[-1].end) if inner else None
        if not (close and _units_agree(inner)):
            return None
        part = _Part(at, close.end(), f"({_formula(inner)})", *_unit_of(inner))
    else:
        return None
    unit = None if part.unit else _UNIT.match(text, part.end)
    return (
        part._replace(end=unit.end(), unit=unit[0], measure=unit.lastgroup or "") if unit else part
    )


def _numbers(text: str, chain: list[_Part]) -> Iterator[list[_Part]]:
    """The longest runs of a chain that are each one number, and hold a value."""
    if not any("[" in part.formula for part in chain):
        return
    before = _BEFORE.search(text, max(0, chain[0].start - 6), chain[0].start)
    lead = before[before.lastindex or 0].lower() if before else ""
    start = 0
    while start < len(chain):
        sign = chain[start].sign or _SIGNS.get(lead, lead)
        ends = range(len(chain), start + 1, -1) if sign not in ("/", "^", "d") else ()
        end = next((n for n in ends if _is_one_number(text, chain, start, n, sign)), start + 1)
        if any("[" in part.formula for part in chain[start:end]):
            yield chain[start:end]
        start = end


def _is_one_number(text: str, chain: list[_Part], start: int, end: int, lead: str) -> bool:
    parts, following = chain[start:end], chain[end] if end < len(chain) else None
    if any(part.sign in "+-" for part in parts[1:]):
        multiplied = (
            following.sign in "×/^" if following else _MULTIPLIED.match(text, parts[-1].end)
        )
        if lead in ("-", "×") or (multiplied and not parts[-1].unit):
            return False
    # In 10' x [dice]x10' the spaces say which are the two sides.
    tight = following and following.sign == "×" and not following.spaced
    if tight and any(part.sign == "×" and part.spaced for part in parts[1:]):
        return False
    # In [dice]x5'x[dice]x5' the first side is whole at its unit.
    whole = (a.unit and "[" in _formula(parts[:n]) for n, a in enumerate(parts[:-1], 1))
    if tight and following and following.unit and any(whole) and not _terms(parts)[1:]:
        return False
    return _units_agree(parts) and is_formula(_formula(parts)) and not _is_a_range(parts)


def _units_agree(parts: Sequence[_Part]) -> bool:
    """Lengths may be added but not multiplied, and "1 hour + [dice] fortnights" is two amounts."""
    if not any(part.unit for part in parts):
        return True
    units = [[part for part in term if part.unit] for term in _terms(parts)]
    if any(each[1:] or (each and each[0] != parts[0] and _is_a_rate(each[0])) for each in units):
        return False
    bare_after_word = any(a and a[0].unit[0] == " " and not b for a, b in pairwise(units))
    return len({each[0].measure for each in units if each}) == 1 and not bare_after_word


def _is_a_rate(part: _Part) -> bool:
    """In "[sum]/2 rounds" it halves, where "[dice]/10 ft" means "for every 10 ft" instead."""
    return part.sign == "/" and part.formula not in ("2", "3", "4", "[dice]")


def _is_a_range(parts: Sequence[_Part]) -> bool:
    """As a subtraction, 1-[dice] would always be nothing."""
    if not any(part.sign == "-" for part in parts[1:]):
        return False
    return not any(work_out(_formula(parts), values) for values in _SAMPLES)


def _terms(parts: Sequence[_Part]) -> list[list[_Part]]:
    terms = [[parts[0]]]
    for part in parts[1:]:
        if part.sign in "+-":
            terms.append([])
        terms[-1].append(part)
    return terms


def _formula(parts: Sequence[_Part], round_up: bool = False) -> str:
    """Each term divides last, so that it is rounded once."""
    written: list[str] = []
    for first, *others in _terms(parts):
        if not any(part.sign == "^" for part in others):
            others.sort(key=lambda part: part.sign == "/")
        divisor = others.pop() if round_up and others and others[-1].sign == "/" else None
        term = first.formula + "".join(part.sign + part.formula for part in others)
        if divisor:
            less_one = int(divisor.formula) - 1 if divisor.formula.isdigit() else None
            term = f"({term}+{less_one or f'{divisor.formula}-1'})/{divisor.formula}"
        written.append((first.sign if written else "") + term)
    return "".join(written)


def _unit_of(parts: Sequence[_Part]) -> tuple[str, str]:
    return next(((part.unit, part.measure) for part in reversed(parts) if part.unit), ("", ""))


def _braced(text: str, parts: Sequence[_Part]) -> str:
    start, end = parts[0].start, parts[-1].end
    formula, unit = _formula(parts), _unit_of(parts)[0]
    if not is_formula(formula) or (not parts[1:] and formula[0] == "["):
        return text[start:end]
    if "/" in formula and _ROUNDED_UP.match(text, end) and is_formula(up := _formula(parts, True)):
        formula = up
    if parts[1:]:
        return f"{{{formula}}}{unit}"
    # Parentheses that stand free are an aside, and stay.
    aside = text[start] == "(" and text[end - 1] == ")" and not text[end : end + 1].isalnum()
    number = f"{{{formula[1:-1]}}}{unit}"
    return f"({number})" if aside else number
