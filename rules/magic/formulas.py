"""The arithmetic of spells, such as `20 + [dice] × 10`, and texts with {formulas} in them."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import pairwise

from rules.limits import RuleError

_LONGEST = 100
_TOKEN = re.compile(r"\[\s*([a-z]+)\s*\]|[0-9]+|[a-z]+|\S")
_OPERATORS = {"×": "*", "x": "*", "−": "-", "–": "-", "÷": "/"}
_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2}
_PLACEHOLDER = re.compile(r"\{([^{}]*)\}|(\[[A-Za-z]+\])")


def work_out(formula: str, values: Mapping[str, int]) -> int:
    """Division rounds down, and gives 0 for a divisor of 0. A result below zero is 0."""
    stack: list[int] = []
    for token in _postfix(formula):
        if token in _PRECEDENCE:
            b, a = stack.pop(), stack.pop()
            stack.append({"+": a + b, "-": a - b, "*": a * b, "/": a // b if b else 0}[token])
        else:
            stack.append(int(token) if token.isdigit() else values[token])
    return max(0, stack[0])


def names_in(formula: str) -> set[str]:
    return {token for token in _postfix(formula) if token.isalpha()}


def check_formula(formula: str, known: Collection[str]) -> None:
    if any(a.isdigit() and not int(a) and b == "/" for a, b in pairwise(_postfix(formula))):
        raise RuleError(f"{formula!r} divides by zero; expected a number above it.")
    for name in sorted(names_in(formula) - set(known)):
        expected = ", ".join(f"[{each}]" for each in known)
        raise RuleError(f"[{name}] has no value here; expected {expected}.")


def check_text(text: str, known: Collection[str]) -> None:
    if set("{}") & set(_PLACEHOLDER.sub("", text)):
        raise RuleError("a brace has no partner; expected a formula such as {[dice] × 2}.")
    for match in _PLACEHOLDER.finditer(text):
        check_formula(match[2] or match[1], known)


def fill_in(text: str, values: Mapping[str, int]) -> str:
    return _PLACEHOLDER.sub(lambda match: str(work_out(match[2] or match[1], values)), text)


def shown(formula: str, values: Mapping[str, int]) -> str:
    """The formula with its values put in, such as "9 + 2"."""
    signs = {"*": "×", "-": "−", "/": "÷"}
    words = " ".join(str(values.get(each, signs.get(each, each))) for each in _tokens(formula))
    return words.replace("( ", "(").replace(" )", ")")


def _tokens(formula: str) -> list[str]:
    found = [match[1] or match[0] for match in _TOKEN.finditer(formula.lower())]
    return [_OPERATORS.get(each, each) for each in found]


@lru_cache(maxsize=1024)
def _postfix(formula: str) -> tuple[str, ...]:
    if len(formula) > _LONGEST:
        raise RuleError(f"a formula has at most {_LONGEST} characters, not {len(formula)}.")
    mistake = RuleError(
        f"{formula!r} is not a formula; expected whole numbers, names such as [dice], "
        "+ − × / and parentheses."
    )
    output: list[str] = []
    waiting: list[str] = []
    wants_value = True
    for token in ("(", *_tokens(formula), ")"):
        if wants_value and token == "(":
            waiting.append(token)
        elif wants_value and token.isascii() and token.isalnum():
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
            raise mistake
    if waiting:
        raise mistake
    return tuple(output)
