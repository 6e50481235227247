"""A fix that needs a new throw leaves the table as if the dice had been read right."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

import rules.table as t
from rules import RuleError
from rules.conditions import ConditionTerms
from tests.support.playing import Game

ANA, BOR, ORC = 1, 2, 3


def table():
    game = Game()
    for name in ("Ana", "Bor", "Orc"):
        stats = {"attack": 2, "defence": 2}
        game.hero(name, stats=stats, body=9, wounds=2, magic_dice=4, monster=name == "Orc")
    return game


def later_play(game, seed):
    rng = Random(seed)
    for _ in range(rng.randint(1, 6)):
        who, other = rng.sample([ANA, BOR, ORC], 2)
        save = t.Save(t.Side(who, dice=1), 1, wounds=2)
        event = rng.choice(
            [
                *(t.HealAll(), t.Rest(), t.EndFight(), t.NewQuest(), t.Ask(save, first=True)),
                t.Adjust(who, "wounds", rng.choice([-3, 1])),
                t.AddCondition(other, "warded", ConditionTerms(dice={"defence": 1}, until="wound")),
                t.EditSheet(who, {"body": 12}),
            ]
        )
        with suppress(RuleError):
            made = game.do(event)
            if isinstance(event, t.Ask):
                game.throw("k", request=made)


@pytest.mark.parametrize("seed", range(60))
def test_the_sheets_end_as_they_would_have(seed):
    attack, cast = t.Attack(t.Side(ORC), t.Side(ANA)), t.Cast(t.Side(ANA), "Light", 2)
    request, misread, then = [(attack, "ss", "k!"), (cast, "sk", str(seed % 6 + 1))][seed // 30]
    right, wrong = table(), table()
    for game in (right, wrong):
        game.do(t.StartFight((request.actor, BOR)))
    right.play(request, "k" + misread[1], then)
    later_play(right, seed)

    wrong.ask(request)
    throw = wrong.throw(misread)
    later_play(wrong, seed)
    wrong.do(t.Correct(throw, 0, "skull"))
    wrong.throw(then)

    assert replace(wrong.table, fight=None) == replace(right.table, fight=None)
    turns = [each.table.fight and each.table.fight.mark for each in (right, wrong)]
    assert turns[0] == turns[1]
