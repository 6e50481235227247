"""A table to play at in tests, with dice written as letters."""

from dataclasses import replace

from rules import Die
from rules.table import (
    AddSheet,
    Ask,
    ChangeSettings,
    Choose,
    Evening,
    HeroSheet,
    Result,
    StonesSheet,
    Table,
    Throw,
    next_prompt,
)

FACES = {"k": "skull", "s": "shield", "!": "special"}


def dice(text):
    """k, s, ! are skull, shield, special; also pips and X, Y, Z. A ? doubts the die before it.

    A | parts the first side's dice from the second's.
    """
    if "|" in text:
        sides = enumerate(text.split("|"))
        return tuple(replace(die, side=side) for side, own in sides for die in dice(own))
    return tuple(
        Die(FACES.get(letter, letter), status="doubtful" if text[n + 1 : n + 2] == "?" else "sure")
        for n, letter in enumerate(text)
        if letter != "?"
    )


class Game:
    def __init__(self, **settings):
        self.evening = Evening(Table())
        self.log = []
        if settings:
            self.do(ChangeSettings(settings))

    def do(self, event):
        self.evening = self.evening.apply(event)
        self.log.append((self.evening.last_id, event))
        return self.evening.last_id

    def hero(self, name, **fields):
        return self.do(AddSheet(HeroSheet(name, **fields)))

    def stones(self, name, dice="BFFJ", **fields):
        return self.do(AddSheet(StonesSheet(name, dice=dice, **fields)))

    def ask(self, request, **options):
        return self.do(Ask(request, **options))

    def throw(self, text, source="camera", **options):
        return self.do(Throw(dice(text), source, **options))

    def follow_up(self):
        """Answers what a cast brings with it, so that nobody is touched: a 6, and nobody near."""
        while (prompt := self.prompt) and ("mishap" in prompt.step or "near" in prompt.options):
            self.do(Choose(prompt.request, "near")) if prompt.options else self.throw("6")

    def play(self, request, *throws):
        asked = self.ask(request)
        for text in throws:
            self.throw(text)
        return self.outcome(asked)

    def outcome(self, request):
        """None while there is no verdict."""
        return next((each.outcome for each in self.results if each.request_id == request), None)

    def sheet(self, who):
        return self.table.sheet(who)

    @property
    def results(self):
        return [each for each in self.evening.history() if isinstance(each, Result)]

    @property
    def table(self):
        return self.evening.table

    @property
    def prompt(self):
        return next_prompt(self.table)

    @property
    def flags(self):
        return [flag.text for flag in self.table.flags]
