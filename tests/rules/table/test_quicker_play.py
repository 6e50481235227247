"""Sharing a throw and skipping one are quicker ways to the same verdict."""

from dataclasses import replace
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

import rules.table as t
from rules import Die
from tests.support.playing import Game

COMBATS = ("heroquest", "heroscape", "funkoverse", "cthulhu-wars")
HERO_FACES, ABILITIES = ("skull", "shield", "special"), ("X", "Y", "Z")

seeds = given(st.integers(0, 10**6))
often = settings(max_examples=150)


class Bout:
    """A random request between two sheets. Each step has its dice, whenever it is asked for."""

    def __init__(self, seed, spells=False, **chosen):
        self.seed, rng = seed, Random(seed)
        rules = {"combat": rng.choice(COMBATS), "skills": rng.choice(["add", "reroll"])}
        self.game = game = Game(**rules, **{"quick_verdicts": False} | chosen)
        a, b = (t.Side(self._hero(name, rng), stat="DEX") for name in ("Ada", "Orc"))
        c, d = (t.StonesSide(self._stones(name, rng), skill="axe") for name in ("Ana", "Bor"))
        requests = [t.Challenge(a, b), t.Contest(a, b), t.Opposed(c, d)]
        requests += [t.Attack(a, b), t.Strike(c, d)] * 2
        if spells:
            spell = rng.choice(["Fireball", "Magic Missile", "Light, as a challenge"])
            requests.append(t.Cast(a, spell, 1, (b,)))
        self.request = game.ask(rng.choice(requests))

    def _hero(self, name, rng):
        special = rng.choice(["none", "hit", "block", "text"])
        own = {"special": special, "special_text": "Roars.", "monster": name == "Orc"}
        stats = {"DEX": rng.randint(1, 3)}
        return self.game.hero(name, stats=stats, units=rng.randint(1, 3), magic_dice=2, **own)

    def _stones(self, name, rng):
        own = {"weapon": rng.randint(0, 3), "armour": rng.randint(0, 5), "hit_points": 99}
        dice, skills = "BFJ"[: rng.randint(1, 3)], {"axe": rng.randint(0, 2)}
        return self.game.stones(name, dice, skills=skills, **own)

    def dice_for(self, prompt):
        faces = ABILITIES if prompt.marks == "stones" else HERO_FACES
        rng = Random(f"{self.seed} {prompt.step}")
        return tuple(Die(rng.choice(faces)) for _ in range(prompt.dice))

    def play_in_turn(self):
        """Returns each prompt that was answered."""
        asked = []
        while prompt := self.game.prompt:
            asked.append(prompt)
            self.game.do(t.Throw(self.dice_for(prompt), "camera"))
        return asked

    def sides(self):
        """The opening dice of each side, found by playing a copy in turn."""
        asked = Bout(self.seed).play_in_turn()
        second = next(each for each in asked if each.who != asked[0].who)
        return [
            [replace(die, side=side) for die in self.dice_for(prompt)]
            for side, prompt in enumerate((asked[0], second))
        ]

    @property
    def ending(self):
        outcome, table = self.game.outcome(self.request), self.game.table
        told = outcome.result, outcome.verdict, outcome.amount, outcome.effects
        return told, table.sheets, table.queue, table.flags


def in_turn(seed, **options):
    bout = Bout(seed, **options)
    bout.play_in_turn()
    return bout


@often
@seeds
def test_a_shared_throw_gives_the_verdict_of_the_same_dice_in_turn(seed):
    shared, apart, expected = Bout(seed), Bout(seed), in_turn(seed)
    first, second = shared.sides()
    shared.game.do(t.Throw(tuple(Random(seed).sample(first + second, len(first + second)))))
    for dice in (second, first):
        apart.game.do(t.Throw(tuple(dice)))
    for bout in (shared, apart):
        bout.play_in_turn()
        assert bout.ending == expected.ending
        assert bout.game.outcome(bout.request) == expected.game.outcome(expected.request)


@often
@seeds
def test_a_shared_throw_read_wrongly_is_put_right_and_the_fix_undone(seed):
    bout, rng = Bout(seed), Random(seed)
    dice = [die for side in bout.sides() for die in side]
    n = rng.randrange(len(dice))
    right, faces = dice[n], ABILITIES if dice[n].face in ABILITIES else HERO_FACES
    dice[n] = Die(rng.choice(faces), side=1 - right.side)
    throw = bout.game.do(t.Throw(tuple(dice)))
    misread = bout.game.evening
    bout.game.do(t.SetSide(throw, n, right.side))
    bout.game.do(t.Correct(throw, n, right.face))
    assert bout.game.evening.apply(t.Undo()).apply(t.Undo()).seal() == misread.seal()
    bout.play_in_turn()
    assert bout.ending == in_turn(seed).ending


@often
@seeds
def test_quick_verdicts_change_no_result_and_no_odds(seed):
    slow, quick = Bout(seed, spells=True), Bout(seed, spells=True, quick_verdicts=True)
    odds = {prompt.step: prompt.odds for prompt in slow.play_in_turn()}
    assert all(prompt.odds == odds[prompt.step] for prompt in quick.play_in_turn())
    assert quick.ending == slow.ending
    texts = [[n for n in b.game.outcome(b.request).notes if "Roars" in n] for b in (slow, quick)]
    assert texts[0] == texts[1]


@often
@seeds
def test_a_quick_verdict_is_corrected_and_the_fix_undone(seed):
    quick = Bout(seed, quick_verdicts=True)
    if not (prompt := quick.game.prompt):
        return
    right = quick.dice_for(prompt)
    throw = quick.game.do(
        t.Throw((Die("Z" if prompt.marks == "stones" else "shield"),) * len(right))
    )
    misread = quick.game.evening
    for n, die in enumerate(right):
        quick.game.do(t.Correct(throw, n, die.face))
    undone = quick.game.evening
    for _ in right:
        undone = undone.apply(t.Undo())
    assert undone.seal() == misread.seal()
    quick.play_in_turn()
    assert quick.ending == in_turn(seed).ending


def test_the_random_bouts_do_skip_throws_of_each_kind():
    bouts = (in_turn(seed, spells=True, quick_verdicts=True) for seed in range(200))
    skipping = {type(each.request) for b in bouts for each in b.game.results if each.skipped}
    assert skipping == {t.Attack, t.Strike, t.Cast}
