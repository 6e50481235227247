"""Arithmetic such as `20 + [dice] × 10` or `1d6 + 1`, and texts with {formulas} in them."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import floor

from rules.limits import MOST_DICE, RuleError
from rules.notation import DICE, Lot

LONGEST = 100
NAMES = ("dice", "skulls", "shields", "specials", "sum", "highest", "lowest", "margin")
# As they may be written between brackets.
WRITTEN_NAMES = (*NAMES, "max", "min")
MOST_THROWN = 20
# Dice with more sides than this, all together, are too slow to try against every cast.
_MOST_SIDES_TRIED = 200

_TOKEN = re.compile(rf"(?P<thrown>{DICE})|\[\s*(?P<name>[a-z]+)\s*\]|[0-9]+(?:\.[0-9]+)?|[a-z]+|\S")
_SPELLINGS = {"×": "*", "x": "*", "−": "-", "–": "-", "÷": "/", "max": "highest", "min": "lowest"}
_SIGNS = {"*": "×", "-": "−", "/": "÷"}
_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, "^": 3}
_PLACEHOLDER = re.compile(r"\{([^{}]*)\}|(\[[A-Za-z]+\])")
_COMPARED = re.compile(r" (?:is|exceeds|equals|beats) | ?[<>≤≥=]")
_UNITS = "round|turn|second|minute|hour|day|week|year|wound|point|target|creature|square|mile"
_WITH_UNIT = re.compile(rf"(?:{_PLACEHOLDER.pattern})( (?:{_UNITS})s\b)?")
_LARGEST_POWER = 10**30

Number = int | Fraction


def work_out(formula: str, values: Mapping[str, int]) -> int:
    """Division rounds down, and gives 0 for a divisor of 0. A result below zero is 0."""
    return floor(exactly(formula, values))


def exactly(formula: str, values: Mapping[str, int]) -> Number:
    """As `work_out`, but a decimal such as 1.5 may leave a fraction."""
    stack: list[Number] = []
    for token in _postfix(formula):
        if token in _PRECEDENCE:
            b, a = stack.pop(), stack.pop()
            stack.append(_applied(token, a, b))
        else:
            stack.append(values[token] if token.isalpha() else _number(token))
    return max(0, stack[0])


def has_dice(formula: str) -> bool:
    return any(map(_is_dice, _postfix(formula or "0")))


def lots_in(formula: str, values: Mapping[str, int]) -> list[Lot]:
    dice = min(values.get("dice", 0), MOST_DICE)
    return [Lot.of(each[0], dice) for each in re.finditer(DICE, formula.lower())]


def with_totals(formula: str, totals: Iterable[int]) -> str:
    """With one of `totals` in place of each lot of dice."""
    each = iter(totals)
    return re.sub(DICE, lambda _: str(next(each)), formula.lower())


def every_first_throw(formula: str, dice: int) -> list[tuple[str, int]]:
    """With each number that its first lot of dice can give in their place, and the ways to it."""
    first = next(iter(lots_in(formula, {"dice": dice})), None)
    if not first or first.count * first.sides > _MOST_SIDES_TRIED:
        return [(formula, 1)]
    tally = first.tally().items()
    return [(re.sub(DICE, str(n), formula.lower(), count=1), ways) for n, ways in tally]


def terms_in(formula: str) -> list[tuple[int, str]]:
    """Each term after its sign, 1 or -1. There are none unless it only adds and takes away."""
    stack: list[list[tuple[int, str]]] = []
    sign, rest = sign_of(formula.strip())
    try:
        tokens = _postfix(rest)
    except RuleError:
        return []
    for token in tokens:
        if token in ("+", "-"):
            last = stack.pop()
            stack[-1] += [(-each if token == "-" else each, term) for each, term in last]
        elif token in _PRECEDENCE or (sign < 0 and "(" in rest):
            return []
        else:
            stack.append([(1 if stack else sign, token)])
    return stack[0]


def sign_of(bonus: str) -> tuple[int, str]:
    """1 or -1, and the rest of a formula that may start with a sign."""
    sign = -1 if bonus.startswith(("-", "−", "–")) else 1
    return sign, bonus[1:] if sign < 0 else bonus.removeprefix("+")


def names_in(formula: str) -> set[str]:
    return {token for token in _postfix(formula) if token.isalpha()}


def formulas_in(text: str) -> list[str]:
    found = (match[2] or match[1] for match in _PLACEHOLDER.finditer(text))
    return [each for each in found if is_formula(each)]


@lru_cache(maxsize=4096)
def is_formula(formula: str) -> bool:
    try:
        check_formula(formula, NAMES)
    except RuleError:
        return False
    return True


def check_formula(formula: str, known: Collection[str], dice: bool = False) -> None:
    tokens = _postfix(formula)
    for written in filter(_is_dice, tokens):
        if not dice or ("[dice]" in written and "dice" not in known):
            raise RuleError(f"{formula!r} has dice, and these cannot be thrown here.")
        Lot.of(written, MOST_THROWN).check(formula, MOST_THROWN)
    if "/" in tokens and any(b == "/" and not a.strip("0.") for a, b in pairwise(tokens)):
        raise RuleError(f"{formula!r} divides by zero; expected a number above it.")
    for name in sorted(names_in(formula).difference(known)):
        expected = ", ".join(f"[{each}]" for each in known) or "numbers, or dice such as 1d6"
        raise RuleError(f"[{name}] has no value here; expected {expected}.")


def check_text(text: str, known: Collection[str]) -> None:
    if set("{}") & set(_PLACEHOLDER.sub("", text)):
        raise RuleError("a brace has no partner; expected a formula such as {[dice] × 2}.")
    for formula in dict.fromkeys(match[2] or match[1] for match in _PLACEHOLDER.finditer(text)):
        check_formula(formula, known)


def each_formula(text: str, write: Callable[[str], str], agree: bool = True) -> str:
    """`text` with each formula as `write` gives it. Any other bracket is left as it is.

    A unit after a formula is made to `agree` with it, as in "1 round". "If [sum] is 10 or more"
    is about the value, and so keeps it, with its number at the end.
    """
    beside = {}

    def written(match: re.Match[str]) -> str:
        formula, unit = match[2] or match[1], match[3] or ""
        if not is_formula(formula):
            return match[0]
        number = write(formula)
        if "[" in formula and "[" not in number and not unit and _COMPARED.match(text, match.end()):
            beside[formula] = f"{formula} = {number}"
            return formula
        return number + (unit[:-1] if agree and number == "1" else unit)

    filled = _WITH_UNIT.sub(written, text)
    return f"{filled} ({', '.join(beside.values())})" if beside else filled


def fill_in(text: str, values: Mapping[str, int], agree: bool = True) -> str:
    return each_formula(text, lambda formula: simplified(formula, values), agree)


def simplified(formula: str, values: Mapping[str, int]) -> str:
    """Its number or, where some values are not known yet, what is left, such as "[sum]+3"."""
    if names_in(formula) <= values.keys() and not has_dice(formula):
        return numeral(exactly(formula, values))
    stack: list[tuple[Number | str, int]] = []
    for token in _postfix(formula):
        if _is_dice(token):
            stack.append((token.replace("[dice]", str(values.get("dice", "[dice]"))), 9))
            continue
        if token not in _PRECEDENCE:
            stack.append(
                (values.get(token, f"[{token}]") if token.isalpha() else _number(token), 9)
            )
            continue
        (b, b_rank), (a, a_rank), rank = stack.pop(), stack.pop(), _PRECEDENCE[token]
        if isinstance(a, str) or isinstance(b, str):
            left, right = _operand(a, a_rank < rank), _operand(b, b_rank <= rank)
            stack.append((f"{left}{'×' if token == '*' else token}{right}", rank))
        else:
            stack.append((_applied(token, a, b), 9))
    return _operand(stack[0][0], False)


def shown(formula: str, values: Mapping[str, int]) -> str:
    """The formula with its values put in, such as "9 + 2"."""
    words = " ".join(str(values.get(each, _SIGNS.get(each, each))) for each in _tokens(formula))
    return words.replace("( ", "(").replace(" )", ")")


def numeral(number: Number) -> str:
    return str(number) if number.denominator == 1 else f"{float(number):.10g}"


def _operand(part: Number | str, enclosed: bool) -> str:
    words = part if isinstance(part, str) else numeral(part)
    return f"({words})" if enclosed or words.startswith("-") else words


def _is_dice(token: str) -> bool:
    return bool(re.fullmatch(DICE, token))


def _number(token: str) -> Number:
    return Fraction(token) if "." in token else int(token)


def _applied(operator: str, a: Number, b: Number) -> Number:
    if operator == "^":
        power: int = min(abs(floor(a)), _LARGEST_POWER) ** max(0, min(floor(b), 100))
        return min(power, _LARGEST_POWER)
    if operator == "/":
        return a // b if b else 0
    return a + b if operator == "+" else a - b if operator == "-" else a * b


def _tokens(formula: str) -> list[str]:
    found = [match["name"] or match[0] for match in _TOKEN.finditer(formula.lower())]
    return [_SPELLINGS.get(each, each) for each in found]


@lru_cache(maxsize=4096)
def _postfix(formula: str) -> tuple[str, ...]:
    if len(formula) > LONGEST:
        raise RuleError(f"a formula has at most {LONGEST} characters, not {len(formula)}.")
    output: list[str] = []
    waiting: list[str] = []
    wants_value = True
    for token in ("(", *_tokens(formula), ")"):
        if wants_value and token == "(":
            waiting.append(token)
        elif wants_value and (_is_dice(token) or (token.isascii() and token[0].isalnum())):
            output.append(token)
            wants_value = False
        elif not wants_value and waiting and (token in _PRECEDENCE or token == ")"):
            while _PRECEDENCE.get(waiting[-1], -1) >= _PRECEDENCE.get(token, 0):
                output.append(waiting.pop())
            wants_value = token != ")"
            if wants_value:
                waiting.append(token)
            else:
                waiting.pop()
        else:
            break
    else:
        if not waiting:
            return tuple(output)
    raise RuleError(
        f"{formula!r} is not a formula; expected whole numbers, names such as [dice], "
        "+ − × / and parentheses."
    )
