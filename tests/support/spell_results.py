"""Casts every spell of a book with seeded dice, by events of version 1."""

from dataclasses import replace
from random import Random

from rules.table import (
    AddSheet,
    Ask,
    Cast,
    ChangeSettings,
    Choose,
    Evening,
    HeroSheet,
    SetSpellbook,
    Settings,
    Side,
    Table,
    Throw,
    next_prompt,
)


def results(book, names, backlash, seed):
    """For each spell: the result, its words and the sheets that it leaves."""
    rng, found = Random(seed), []
    stats = {"defence": 2, "CON": 2, "WIS": 2}
    for name in names:
        evening = Evening(Table(Settings(quick_verdicts=False)))
        for event in (
            AddSheet(HeroSheet("Mira", magic_dice=4, dooms=seed % 3)),
            AddSheet(HeroSheet("Orc", stats=stats, monster=True)),
            ChangeSettings({"backlash": backlash}),
            SetSpellbook(book),
            Ask(Cast(Side(1), name, rng.randint(1, 4), (Side(2),), follow_up=False)),
        ):
            evening = evening.apply(replace(event, version=1))
        while prompt := next_prompt(evening.table):
            marks = rng.choices("123456", k=prompt.dice)
            answer = Choose(prompt.request, "hit") if prompt.options else Throw.of_marks(marks)
            evening = evening.apply(replace(answer, version=1))
        told = evening.history()[0].outcome
        sheets = [[s.wounds, s.magic_spent, s.dooms, [*s.conditions]] for s in evening.table.sheets]
        found.append([told.result, told.verdict, [*told.working], [*told.notes], sheets])
    return found
