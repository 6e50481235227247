from fractions import Fraction
from random import Random

import pytest

from rules import Die, RuleError
from rules.table import (
    Accept,
    AddDie,
    Attach,
    Cancel,
    Cast,
    Challenge,
    Check,
    Confirm,
    Correct,
    Discard,
    Reorder,
    Side,
    StonesSide,
    Test,
    Throw,
    Undo,
    next_prompt,
    prompts,
    software_throw,
)
from tests.support.playing import Game

DOOR = Test(Side(name="Ana", dice=4), 3)
DUEL = Challenge(Side(name="Ana", dice=2), Side(name="Bor", dice=2))


def test_a_throw_with_nothing_waiting_is_plain():
    game = Game()
    thrown = game.throw("kk!")
    record = game.evening.throw(thrown)
    assert (record.request, record.words) == (None, "2 ☠️ 0 🔰 1 ❗")
    assert record.counts == {"skull": 2, "shield": 0, "special": 1}


def test_every_source_answers_the_same_request_and_is_kept():
    game = Game()
    asked = game.ask(DOOR)
    game.throw("k", "camera")
    game.throw("6", "photo")
    game.do(Throw.of_counts({"Skull": 1, "shield": 0}))
    game.do(software_throw(game.table, Random(1)))
    assert game.outcome(asked).result == "success"
    sources = [game.evening.throw(each).source for each in game.results[0].throws]
    assert sources == ["camera", "photo", "typed", "software"]


def test_nine_dice_thrown_as_six_and_three():
    game = Game()
    asked = game.ask(Test(Side(name="Ana", dice=9), 5))
    game.throw("kkkss!")
    assert game.prompt.words == "Saw 6 of 9 for Ana: throw 3 more, or accept."
    game.throw("kks")
    assert game.outcome(asked).working == ("5 ☠️ against 5 needed",)


@pytest.mark.parametrize(("dice", "state"), [("kkk", "throw"), ("kkkss", "too-many")])
def test_the_wrong_number_of_dice_counts_only_when_accepted(dice, state):
    game = Game()
    asked = game.ask(DOOR)
    with pytest.raises(RuleError, match="nothing to accept"):
        game.do(Accept(asked))
    game.throw(dice)
    assert (game.outcome(asked), game.prompt.state, game.prompt.seen) == (None, state, len(dice))
    game.do(Accept(asked))
    assert game.outcome(asked).result == "success"


def test_while_there_are_too_many_dice_the_next_throw_is_plain_and_can_be_attached():
    game = Game()
    asked = game.ask(DUEL)
    first, second = game.throw("kks"), game.throw("ss")
    game.do(Discard(first, 2))
    assert (game.outcome(asked), game.prompt.name) == (None, "Bor")
    game.do(Attach(second, asked))
    assert game.outcome(asked).verdict == "Bor wins the tie"


def test_a_doubtful_die_holds_the_verdict_but_not_the_other_side_or_the_queue():
    game = Game()
    duel, door = game.ask(DUEL), game.ask(DOOR)
    doubtful = game.throw("kk?")
    game.throw("sk")
    held = prompts(game.table)[0]
    assert (game.outcome(duel), held.state, held.doubtful) == (None, "doubtful", (doubtful,))
    assert game.prompt.request == door
    game.do(Confirm(doubtful))
    assert game.outcome(duel).result == "win"


def test_correcting_a_doubtful_die_releases_the_verdict():
    game = Game()
    asked = game.ask(DOOR)
    thrown = game.throw("kks?s?")
    game.do(Correct(thrown, 2, "skull"))
    assert game.outcome(asked) is None
    game.do(Confirm(thrown, 3))
    assert game.outcome(asked).result == "success"


def test_a_cocked_die_is_thrown_again_and_keeps_its_place_in_the_record():
    game = Game()
    asked = game.ask(DOOR)
    thrown = game.throw("kkss")
    game.do(Discard(thrown, 2, cocked=True))
    assert (game.outcome(asked), game.prompt.seen) == (None, 3)
    game.throw("k")
    assert game.outcome(asked).result == "success"
    assert game.evening.throw(thrown).dice[2] == Die("shield", status="cocked")


def test_a_missed_die_is_added():
    game = Game()
    asked = game.ask(DOOR)
    game.do(AddDie(game.throw("kks"), mark="5"))
    assert game.outcome(asked).result == "success"


def test_rules_are_attached_to_a_throw_after_it_lands_and_undone_in_one_step():
    game = Game()
    game.ask(DOOR)
    thrown = game.throw("kk", plain=True)
    asked = game.ask(DUEL, throw=thrown)
    assert (game.prompt.request, game.prompt.name) == (asked, "Bor")
    game.do(Undo())
    assert game.evening.throw(thrown).request is None
    assert len(game.table.queue) == 1


def test_a_throw_that_went_to_the_wrong_request_is_taken_off_it():
    game = Game()
    asked = game.ask(DOOR)
    game.do(Attach(game.throw("kkkk")))
    assert (game.outcome(asked), game.prompt.seen) == (None, 0)


def test_odds_follow_the_dice_already_thrown():
    game = Game()
    game.ask(DUEL)
    assert game.prompt.odds[0].outcomes["win"] == Fraction(4, 9)
    game.throw("kk")
    assert game.prompt.odds[0].outcomes["win"] == Fraction(8, 9)


def test_requests_are_reordered_and_cancelled():
    game = Game()
    a, b, c = game.ask(DOOR), game.ask(DUEL), game.ask(DOOR, first=True)
    game.do(Reorder(b, 0))
    game.do(Cancel(c))
    assert [each.request for each in prompts(game.table)] == [b, a]


def test_secret_and_open_throws_never_answer_each_others_requests():
    game = Game()
    secret, public = game.ask(DOOR, secret=True), game.ask(DUEL)
    assert (next_prompt(game.table, secret=True).request, game.prompt.request) == (secret, public)
    game.throw("kk")
    game.do(software_throw(game.table, Random(1), secret=True))
    stray = game.throw("ss", secret=True)
    assert (game.results[0].request_id, game.results[0].secret) == (secret, True)
    assert (game.evening.throw(stray).request, game.prompt.name) == (None, "Bor")


def test_a_secret_throw_for_an_open_request_makes_its_result_secret():
    game = Game()
    game.ask(DOOR)
    game.do(software_throw(game.table, Random(1), request=game.prompt.request, secret=True))
    assert game.results[0].secret


@pytest.mark.parametrize(
    "request_", [Check(StonesSide(dice="BFFJ"), 1), Cast(Side(), "Fireball", 3)]
)
def test_software_throws_the_kind_of_dice_that_is_wanted(request_):
    game = Game(backlash="pips")
    asked = game.ask(request_)
    game.do(software_throw(game.table, Random(1)))
    assert game.outcome(asked)


def test_a_face_that_means_nothing_is_refused_if_typed_and_held_if_seen():
    game = Game()
    game.ask(Test(Side(dice=1), 1))
    with pytest.raises(RuleError, match="No die shows 'moon'"):
        game.do(Throw.of_marks(["moon"]))
    game.do(Throw.of_marks(["moon"], "camera"))
    assert game.prompt.state == "unfit"


@pytest.mark.parametrize(
    ("counts", "told"),
    [
        ({"skull": -1}, "counts.skull should be a whole number from 0 to 100"),
        ({"skull": 60, "shield": 60}, "0 to 100 dice, not 120"),
        ({"skull": 0}, "A throw has 1 to 100 dice"),
    ],
)
def test_impossible_counts_are_refused(counts, told):
    with pytest.raises(RuleError, match=told):
        Game().do(Throw.of_counts(counts))
