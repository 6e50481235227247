"""A throw as the text of a Discord message."""

import re

from device.elsewhere.words import entered
from device.game.entries import Entry

MOST_CHARACTERS = 2000
_MOST_IN_A_LINE = 300
# All that Discord reads as formatting, a list, a link, an emoji's name or a mention.
_MARKUP = re.compile(r"[\\*_~`|<>#\-\[\]():@/]|(?<=\d)\.")
_AGAIN = " · sent again, so it may be here twice"


def plain(text: str) -> str:
    """On one line, and shown as it is written."""
    line = " ".join(text.split())
    clipped = line if len(line) <= _MOST_IN_A_LINE else f"{line[: _MOST_IN_A_LINE - 1]}…"
    # Apps still colour an escaped @everyone, unless something of no width parts the two.
    return _MARKUP.sub(r"\\\g<0>", clipped).replace("@", "@\u200b")


def message_of(throw: Entry, again: bool = False) -> str:
    """`again` is for one whose first sending got no answer."""
    who = f"**{plain(throw.name)}** threw" if throw.name.strip() else "Thrown:"
    lines = [f"{who} {plain(throw.words)}" + (f" · {plain(throw.why)}" if throw.why else "")]
    if verdict := throw.outcome:
        lines.append(f"{plain(verdict.title)}: **{plain(verdict.verdict)}**")
        lines += map(plain, verdict.notes)
        lines += [f"-# {plain(each)}" for each in verdict.working]
    last = f"-# {entered(throw)} · throw {throw.id}{_AGAIN if again else ''}"
    while _length(text := "\n".join([*lines, last])) > MOST_CHARACTERS:
        lines.pop()
    return text


def _length(text: str) -> int:
    """In UTF-16's units, where an emoji is two."""
    return len(text.encode("utf-16-le", errors="replace")) // 2
