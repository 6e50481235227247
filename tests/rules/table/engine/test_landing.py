"""Throws that two sides share, that come late, that are partly known or thrown again."""

from random import Random

import pytest

import rules.table as t
from rules import RuleError
from rules.table.engine.software import scored_throw
from tests.support.playing import Game

ATTACK = t.Attack(t.Side(name="Wren", dice=2), t.Side(name="Orc", dice=1))


def verdict(game):
    return game.results[0].outcome.verdict


def test_a_side_that_is_short_is_asked_for_the_rest_whatever_its_colour():
    game = Game()
    game.ask(ATTACK)
    game.throw("k|s")
    assert game.prompt.words == "Saw 1 of 2 for Wren: throw 1 more, or accept."
    game.throw("|k")
    assert verdict(game) == "Orc takes 1 wound"


def test_sides_mean_nothing_to_a_request_with_one():
    game = Game()
    assert game.play(t.Test(t.Side(dice=2), 2), "k|k").result == "success"


@pytest.mark.parametrize(
    ("combat", "words"),
    [
        ("heroscape", "Defender takes 1 wound"),
        ("heroquest", "A monster loses 2 body points. A hero loses 1 body point."),
        ("funkoverse", "Defender is hit"),
        ("cthulhu-wars", "Attacker deals 1 kill and 0 pains; Defender deals 0 kills and 1 pain"),
    ],
)
def test_a_duel_follows_the_tables_rules(combat, words):
    game = Game(combat=combat)
    game.throw("kk!|s", duel=True)
    assert verdict(game) == words


def test_a_duel_comes_and_goes_with_its_sides_and_leaves_nothing_waiting():
    game = Game()
    throw = game.throw("kk|", duel=True)
    assert not game.results
    game.do(t.SetSide(throw, 1, 1))
    assert verdict(game) == "Defender takes 1 wound"
    for event in (t.Discard(throw, 1), t.Attach(throw), t.Undo(throw)):
        after = game.evening.apply(event)
        assert not after.table.queue and not any(isinstance(r, t.Result) for r in after.history())


def test_a_duel_of_two_throws_follows_a_fix_to_the_first():
    game = Game()
    first = game.throw("ks|", duel=True)
    game.throw("|s", duel=True, joins=first)
    assert verdict(game) == "Defender is unharmed"
    game.do(t.Correct(first, 1, "skull"))
    assert verdict(game) == "Defender takes 1 wound"


def test_doubtful_duels_that_nobody_answers_do_not_pile_up():
    game = Game()
    first, _, last = (game.throw("k?|k", duel=True) for _ in range(3))
    assert [each.id for each in game.table.queue] == [last]
    game.do(t.Confirm(first))
    assert game.outcome(first).result == "hit"


def test_a_duel_can_be_given_to_real_fighters():
    game = Game()
    throw = game.throw("kk|s", duel=True)
    game.ask(ATTACK, throw=throw)
    assert [each.outcome.verdict for each in game.results] == ["Orc takes 1 wound"]


def test_a_defence_that_was_not_needed_counts_if_a_fix_makes_it_so():
    game = Game(quick_verdicts=True)
    request = game.ask(ATTACK)
    attack = game.throw("ss")
    game.throw("s", request=request)
    assert game.evening.history(1)[0].why == "not needed"
    game.do(t.Correct(attack, 0, "skull"))
    assert game.outcome(request).working == ("1 ☠️ − 1 🔰 = 0 wounds",)


def test_a_doubtful_attack_lets_the_defence_be_thrown_and_no_flag_follows():
    game = Game(quick_verdicts=True)
    game.ask(ATTACK)
    attack = game.throw("ss?")
    assert game.prompt.name == "Orc"
    game.throw("k")
    game.do(t.Confirm(attack))
    assert (verdict(game), game.flags) == ("Orc is unharmed", [])


@pytest.mark.parametrize("cocked", [False, True])
def test_a_die_thrown_again_is_asked_for_even_after_accepting(cocked):
    game = Game()
    request = game.ask(t.Test(t.Side(dice=4), 2))
    throw = game.throw("ks")
    game.do(t.Accept(request))
    for face, result in (("s", "failure"), ("k", "success")):
        last = len(game.evening.throw(throw).dice) - 1
        game.do(t.Discard(throw, last, cocked, again=True))
        assert (game.prompt.seen, game.prompt.dice, game.outcome(request)) == (1, 2, None)
        throw = game.throw(face)
        assert game.outcome(request).result == result


def test_going_without_a_die_that_was_to_be_thrown_again():
    game = Game()
    request = game.ask(t.Test(t.Side(dice=4), 1))
    throw = game.throw("kss")
    for die in (2, 1):
        game.do(t.Accept(request))
        game.do(t.Discard(throw, die, again=True))
        assert game.prompt.dice - game.prompt.seen == 1


def test_a_stored_cocked_die_after_accepting_still_asks_for_none():
    game = Game()
    request = game.ask(t.Test(t.Side(dice=4), 1))
    throw = game.throw("ks")
    game.do(t.Accept(request))
    game.do(t.Discard(throw, 1, cocked=True))
    assert game.outcome(request).result == "success"


def test_the_computer_throws_the_same_stones_die_again():
    game = Game()
    game.ask(t.Check(t.StonesSide(dice="AC"), 1))
    game.do(t.Discard(game.throw("YY"), 0, again=True))
    faces = [t.software_throw(game.table, Random(n)).dice[0].face for n in range(100)]
    assert faces.count("X") > 2 * faces.count("Z")


def test_unknown_dice_do_not_count_where_their_face_would_matter():
    game = Game()
    game.ask(t.Test(t.Side(dice=3), 1))
    throw = game.do(scored_throw(game.table, {"skull": 1}))
    assert (verdict(game), game.evening.throw(throw).words) == ("Player succeeds", "1 ☠️, 2 unknown")
    game.ask(t.Save(t.Side(dice=3), 1), throw=throw)
    assert game.prompt.state == "unfit"


@pytest.mark.parametrize(
    ("scored", "told"),
    [
        ({"skull": 1}, "a count of skull and special"),
        ({"skull": 2, "special": 1}, "add up to 0 to 2"),
        ({"skull": -1, "special": 1}, "add up to 0 to 2"),
    ],
)
def test_a_score_must_tell_every_face_that_matters(scored, told):
    game = Game(combat="funkoverse")
    game.ask(ATTACK)
    with pytest.raises(RuleError, match=told):
        scored_throw(game.table, scored)


def test_again_from_two_phones_asks_once():
    game = Game()
    game.ask(ATTACK)
    request = game.ask(ATTACK, first=True)
    game.throw("kk|s")
    game.do(t.Repeat(request, once=True))
    with pytest.raises(RuleError, match="already"):
        game.do(t.Repeat(request, once=True))
