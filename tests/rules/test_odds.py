"""The odds against two oracles: icepool, and playing out every throw at the table."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product

import icepool
import pytest

from rules import RuleError, stones
from rules.challenges import skulls
from rules.magic.backlash import backlash_odds
from rules.table import (
    Attack,
    Cast,
    Challenge,
    Check,
    Contest,
    Initiative,
    Opposed,
    Save,
    Settings,
    Side,
    StonesSide,
    Strike,
    Survival,
    Table,
    Test,
    preview,
)
from tests.support.playing import Game

SKULL = icepool.Die([1, 1, 1, 0, 0, 0])
SHIELD = icepool.Die([0, 0, 0, 1, 1, 0])
SPECIAL = icepool.Die([0, 0, 0, 0, 0, 1])
SIZES = [*product(range(7), repeat=2), (12, 9), (40, 40)]
SMALL = list(product(range(4), repeat=2))


def odds_of(request, **settings):
    return preview(Table(Settings(**settings)), request).odds[0]


def spread_of(die):
    return {n: die.probability(n) for n in die.outcomes() if die.quantity(n)}


@pytest.mark.parametrize(("kind", "other"), [(Challenge, SHIELD), (Contest, SKULL)])
def test_margins_equal_icepools(kind, other):
    for a, b in SIZES:
        odds, margin = odds_of(kind(Side(dice=a), Side(dice=b))), a @ SKULL - b @ other
        assert odds.spread == spread_of(margin)
        assert odds.outcomes["win"] == margin.probability(">", 0)


@pytest.mark.parametrize(
    ("combat", "monster", "blow", "block", "most"),
    [
        ("heroquest", False, SKULL, SHIELD, 999),
        ("heroquest", True, SKULL, SPECIAL, 999),
        ("heroscape", True, SKULL, SHIELD, 999),
        ("funkoverse", False, icepool.Die([1, 1, 1, 0, 0, 3]), icepool.Die([0, 0, 0, 1, 1, 3]), 1),
    ],
)
def test_damage_equals_icepools(combat, monster, blow, block, most):
    for a, b in SIZES:
        odds = odds_of(Attack(Side(dice=a), Side(dice=b, monster=monster)), combat=combat)
        damage = (a @ blow - b @ block).map(lambda n: max(0, min(n, most)))
        assert odds.spread == spread_of(damage)
        assert odds.outcomes["hit"] == damage.probability(">", 0)


@pytest.mark.parametrize(("kind", "die"), [(Test, SKULL), (Save, SHIELD)])
def test_tests_and_saves_equal_icepools(kind, die):
    for dice, need in SIZES:
        odds = odds_of(kind(Side(dice=dice), need))
        assert odds.outcomes["success"] == (dice @ die).probability(">=", need)


@pytest.mark.parametrize(
    ("backlash", "die"), [("matches", icepool.Die([1, 1, 1, 2, 2, 3])), ("pips", icepool.d6)]
)
def test_matches_equal_icepools(backlash, die):
    for dice in range(1, 16):
        alike, odds = die.pool(dice).largest_count(), backlash_odds(backlash, dice).outcomes
        assert (odds["mishap"], odds["doom"]) == (alike.probability(2), alike.probability(">", 2))


def test_every_new_stones_character_equals_icepools():
    dice = {k: icepool.Die([int(s == "Y") for s in sides]) for k, sides in stones.STONES.items()}
    for letters in combinations_with_replacement(dice, 4):
        odds = odds_of(Check(StonesSide(dice="".join(letters), ability="Y"), 2))
        assert odds.spread == spread_of(sum(dice[letter] for letter in letters) - 2)


def every_ending(game, request):
    """Throw each possible handful at each prompt, and yield the outcomes with their chances."""
    prompt, start = game.prompt, game.evening
    if outcome := game.outcome(request):
        yield outcome, Fraction(1)
        return
    sides = [stones.STONES[letter] for letter in prompt.letters]
    sides = sides or ["123456" if prompt.marks == "pips" else "kkkss!"] * prompt.dice
    for text, ways in Counter("".join(sorted(each)) for each in product(*sides)).items():
        game.evening = start
        game.throw(text)
        for outcome, chance in every_ending(game, request):
            yield outcome, chance * Fraction(ways, 6**prompt.dice)


def played_out(game, request):
    """The odds shown beforehand, and the results and amounts of every ending."""
    start, asked = game.evening, game.ask(request)
    shown, results, amounts = preview(start.table, request).odds, Counter(), Counter()
    for outcome, chance in every_ending(game, asked):
        results[outcome.result] += chance
        amounts[outcome.amount] += chance
    game.evening = start
    return shown, results, amounts


def assert_odds_come_true(game, request):
    (odds,), results, amounts = played_out(game, request)
    assert Counter(odds.outcomes) == results
    assert odds.spread == amounts


@pytest.mark.parametrize("trained", [False, True])
@pytest.mark.parametrize("kind", [Challenge, Contest])
def test_challenges_and_contests_by_brute_force(kind, trained):
    for a, b in SMALL:
        assert_odds_come_true(Game(), kind(Side(dice=a, trained=trained), Side(dice=b)))


@pytest.mark.parametrize("kind", [Test, Save])
def test_tests_and_saves_by_brute_force(kind):
    for dice, need in SMALL:
        assert_odds_come_true(Game(), kind(Side(dice=dice, trained=need == 2), need))


@pytest.mark.parametrize("combat", ["heroquest", "heroscape", "funkoverse"])
def test_attacks_by_brute_force(combat):
    game = Game(combat=combat)
    hero, orc = game.hero("Hero", special="hit"), game.hero("Orc", monster=True, special="block")
    for a, b in SMALL:
        assert_odds_come_true(game, Attack(Side(hero, dice=a), Side(orc, dice=b)))


@pytest.mark.parametrize("one_trapped_unit", [False, True])
def test_battles_by_brute_force(one_trapped_unit):
    game = Game(combat="cthulhu-wars", one_trapped_unit=one_trapped_unit)
    for (dice, units), trapped in product(SMALL, [False, True]):
        battle = Attack(Side(dice=dice, units=1), Side(dice=0, units=units, trapped=trapped))
        shown, _, removed = played_out(game, battle)
        assert shown[0].spread == removed


@pytest.mark.parametrize("backlash", ["matches", "shields", "specials", "spell", "pips"])
@pytest.mark.parametrize("spell", ["Magic Missile", "Fireball"])
def test_casts_by_brute_force(spell, backlash):
    for dice in range(1, 5 if spell == "Fireball" else 3):
        cast = Cast(Side(), spell, dice, (Side(dice=1),))
        (cost, harm), results, amounts = played_out(Game(backlash=backlash), cast)
        assert Counter(cost.outcomes) == results
        assert harm.spread == amounts


@pytest.mark.parametrize("skills", ["add", "reroll"])
def test_stones_by_brute_force(skills):
    game = Game(skills=skills)
    a = StonesSide(game.stones("A", "BF", skills={"axe": 1}, weapon=2), ability="Y", skill="axe")
    b = StonesSide(game.stones("B", "AJ", shield=True, armour=1, hit_points=99))
    for request in (Check(a, 1), Opposed(a, b), Strike(a, b), Survival(b.who, 1)):
        assert_odds_come_true(game, request)


def test_initiative_by_brute_force():
    game = Game(initiative="throw")
    asked = game.ask(Initiative((game.stones("A", "BF"), game.stones("B", "J"))))
    (odds,), first = game.prompt.odds, Counter()
    for outcome, chance in every_ending(game, asked):
        leader = outcome.verdict.split(",")[0]
        first["tie" if "with" in leader else f"{leader} first"] += chance
    assert odds.outcomes == first


def test_no_other_pick_of_dice_to_throw_again_does_better():
    for skill in range(5):
        _, again = stones.skill_help("JFAB", "Y", skill, "reroll")
        best = max(stones.rank("".join(pick), "Y") for pick in combinations("JFAB", skill))
        assert stones.rank(again, "Y") == best


def test_pools_over_100_are_refused():
    with pytest.raises(RuleError, match="0 to 100 dice, not 101"):
        skulls().tally(101)
    with pytest.raises(RuleError, match="would throw 101 dice"):
        odds_of(Test(Side(dice=100, modifier=1), 1))
    with pytest.raises(RuleError, match="1 to 100 stones dice"):
        odds_of(Check(StonesSide(dice="J" * 101), 1))
