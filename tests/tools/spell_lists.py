"""Fuzzes the spell readers for a bounded time, and times the hardest inputs within the limits.

python -m tests.tools.spell_lists [SECONDS]
"""

import sys
import time
from contextlib import suppress
from random import Random

from rules import RuleError
from rules.magic.books import terms_in
from rules.magic.drafts import MOST_CHARACTERS, MOST_TERMS, read_pasted
from rules.magic.lists import MOST_LINES
from tests.support.spell_lists import HEADINGS, LINES, PIECES, check_any_text

SLOWEST_ALLOWED = 1.0
STARTS = ["", "Zap: ", "Zap\nR: ", "Mishaps\n1. [dice] ", "[[spell]]\n", "version = 2\nmishap = '"]
STARTS += ["Name,Text\n"]


def filled(start, piece):
    """As much of `piece` as the limits let through."""
    times = (MOST_CHARACTERS - len(start)) // len(piece)
    most = {MOST_TERMS: terms_in(piece), MOST_LINES: piece.count("\n")}
    return start + piece * min([times, *((limit - 9) // n for limit, n in most.items() if n)])


def numbered(pattern, spells):
    return "".join(pattern.replace("#", str(n)) for n in range(1, spells + 1))


def hard_inputs():
    runs = [*PIECES, "a.", "1+", "(1+", "[a]", "[dice]+", "([dice]x2)-", "*a ", "a: ", "R: T: D: "]
    yield from (filled(start, piece) for start in STARTS for piece in runs)
    chains = ["1+(2+([dice]+", "[dice]’x", "[sum]-", "1’-[sum]’x", "[dice]+1 hour+[sum] days-"]
    yield from (filled("Zap: ", chain) for chain in chains)
    yield numbered("Zap #: " + "heal you and it is not to save for round " * 9 + "[dice]\n", 500)
    yield numbered(
        "Zap #: " + "It takes 1’+[dice]x#’-[sum]/# damage, save for half. " * 3 + "\n", 500
    )
    toml = (
        "[[spell]]\nname='#'\nrange=''\ntarget=''\nhero.text='" + "[dice]x#+[sum]-2 " * 10 + "'\n"
    )
    yield from (head + numbered(toml, 460) for head in ("", "version = 1\n", "version = 2\n"))
    yield "version = 2\n" + "\n" * 40_000 + "[[spell]]\nname = oops"


def mutated(rng):
    text = rng.choice([LINES, HEADINGS, ""])
    for _ in range(rng.randint(1, 40)):
        at = rng.randint(0, len(text))
        text = (
            text[:at]
            + rng.choice(PIECES) * rng.choice([1, 1, 2, 9])
            + text[at + rng.randint(0, 5) :]
        )
    return text


def seconds_to_read(text):
    began = time.process_time()
    with suppress(RuleError):
        read_pasted(text)
    return time.process_time() - began


def main(seconds=60):
    timed = sorted(((seconds_to_read(text), text[:60]) for text in hard_inputs()), reverse=True)
    for taken, text in timed[:5]:
        print(f"{taken:.2f} s  {text!r}")
    end, tried, rng = time.monotonic() + float(seconds), 0, Random(1)
    while time.monotonic() < end:
        text = mutated(rng)
        try:
            check_any_text(text)
        except Exception:
            print(f"Failed on {text!r}")
            raise
        tried += 1
    print(f"{len(timed)} hard inputs, and {tried} mutated lists with no crash.")
    return timed[0][0] > SLOWEST_ALLOWED


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
