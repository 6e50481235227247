import pytest

from rules import RuleError
from rules.table import (
    Accept,
    Adjust,
    Attack,
    BuySkill,
    Cast,
    ChangeSettings,
    CopySheet,
    Correct,
    Discard,
    Dismiss,
    EditSheet,
    Evening,
    RemoveSheet,
    Rest,
    Side,
    Table,
    Test,
    Throw,
    Undo,
)
from rules.table.engine import timeline
from rules.table.engine.draft import STILL_COUNTS
from tests.support.playing import Game


class Brawl(Game):
    def __init__(self):
        super().__init__()
        self.ana = self.hero("Ana", stats={"attack": 2, "defence": 2}, magic_dice=2)
        self.orc = self.hero("Orc", stats={"attack": 2, "defence": 2}, body=4)
        self.attack = Attack(Side(self.ana), Side(self.orc))


def test_correcting_an_old_throw_puts_right_the_wounds_that_followed():
    game = Brawl()
    asked, blow = game.ask(game.attack), game.throw("kk")
    game.throw("kk")
    game.play(game.attack, "kk", "kk")
    assert game.table.has_fallen(game.orc)
    game.do(Correct(blow, 0, "shield"))
    assert (game.outcome(asked).amount, game.sheet(game.orc).wounds) == (1, 3)
    assert game.results[0].outcome.notes == ()
    game.do(Undo())
    assert game.table.has_fallen(game.orc)


@pytest.mark.parametrize("take_back", [Undo, lambda throw: Discard(throw, 0)])
def test_later_dice_never_slide_to_a_reopened_request(take_back):
    game = Brawl()
    first, blow = game.ask(game.attack), game.throw("kk")
    game.throw("sk")
    later = game.play(game.attack, "ks", "kk")
    game.do(take_back(blow))
    assert [each.outcome for each in game.results] == [later]
    assert (game.prompt.request, game.prompt.name) == (first, "Ana")
    game.throw("k" * (game.prompt.dice - game.prompt.seen))
    assert game.outcome(first).working == ("2 ☠️ − 1 🔰 = 1 wound",)


def test_a_cast_with_a_die_that_never_came_back_stands_clamped_and_flagged():
    game = Brawl()
    cast = Cast(Side(game.ana), "Light", 2)
    game.ask(cast)
    first = game.throw("s!")
    second = game.ask(cast)
    game.throw("kk")
    game.follow_up()
    game.do(Correct(first, 0, "skull"))
    assert game.outcome(second).result == "mishap"
    assert game.sheet(game.ana).magic_left == 0
    assert game.flags == [f"Ana has 1 magic die left, too few to cast Light with 2. {STILL_COUNTS}"]
    game.do(Dismiss(second))
    assert game.flags == []
    game.do(Correct(first, 1, "skull"))
    game.follow_up()
    assert game.flags == [
        f"Ana has 0 magic dice left, too few to cast Light with 2. {STILL_COUNTS}"
    ]


def test_a_cast_corrected_and_accepted_after_a_rest_still_came_before_it():
    game = Brawl()
    asked, thrown = game.ask(Cast(Side(game.ana), "Light", 2)), game.throw("ks")
    game.do(Rest())
    game.do(Discard(thrown, 1))
    game.do(Accept(asked))
    assert "out to 30 ft" in game.outcome(asked).verdict
    assert game.sheet(game.ana).magic_left == 2


def test_a_purchase_with_xp_that_was_never_given_stands_clamped_and_flagged():
    game = Game()
    ana = game.stones("Ana", xp=2)
    award = game.do(Adjust(ana, "xp", 5))
    game.do(BuySkill(ana, "Swim"))
    game.do(Undo(award))
    assert (game.sheet(ana).skills, game.sheet(ana).xp) == ({"Swim": 1}, 0)
    assert game.flags == [f"Ana has 2 XP, and a rank of Swim costs 5. {STILL_COUNTS}"]


def test_an_attack_by_one_whom_a_correction_felled_never_happened():
    game = Brawl()
    game.do(Adjust(game.orc, "wounds", 2))
    game.ask(game.attack)
    blow = game.throw("ks")
    game.throw("kk")
    game.play(Attack(Side(game.orc), Side(game.ana)), "kk", "kk")
    game.do(Correct(blow, 1, "skull"))
    assert "Orc is out of the fight, and cannot act." in game.flags[0]
    assert game.sheet(game.ana).wounds == 0


def test_undoing_a_request_leaves_its_dice_as_plain_throws():
    game = Brawl()
    asked, blow = game.ask(game.attack), game.throw("kk")
    game.do(Undo(asked))
    assert game.evening.throw(blow).request is None
    assert "no longer counts" in game.flags[0]


def test_undo_walks_back_to_the_opening_and_no_further():
    game = Brawl()
    for _ in range(2):
        undo = game.do(Undo())
    assert (game.table, game.evening.undoable) == (Table(), None)
    with pytest.raises(RuleError, match="nothing to undo"):
        game.do(Undo())
    with pytest.raises(RuleError, match="is an undo"):
        game.do(Undo(undo))


def test_an_edit_does_not_freeze_the_fields_that_it_left_alone():
    game = Brawl()
    game.ask(game.attack)
    blow = game.throw("kk")
    game.throw("kk")
    game.do(EditSheet(game.orc, {"name": "Grub", "wounds": 2, "id": 99}))
    game.do(Correct(blow, 0, "shield"))
    assert (game.sheet(game.orc).name, game.sheet(game.orc).wounds) == ("Grub", 1)


def test_a_request_follows_edits_until_its_first_dice_land():
    game = Brawl()
    asked = game.ask(game.attack)
    game.do(EditSheet(game.ana, {"stats": {"attack": 3}}))
    game.throw("kk!")
    game.do(ChangeSettings({"combat": "funkoverse"}))
    game.throw("kk")
    assert game.outcome(asked).verdict == "Orc takes 2 wounds"


def test_a_request_that_an_edit_makes_impossible_is_cancelled_with_a_flag():
    game = Brawl()
    game.ask(game.attack)
    game.do(EditSheet(game.ana, {"stats": {}}))
    assert game.prompt is None
    assert game.flags[0].startswith("“Ana attacks Orc” was cancelled. Ana has no attack")


def test_copies_are_numbered_and_unhurt():
    game = Brawl()
    game.do(Adjust(game.orc, "wounds", 2))
    copy = game.do(CopySheet(game.do(CopySheet(game.orc))))
    assert (game.sheet(copy).name, game.sheet(copy).body_left) == ("Orc 3", 4)


def test_removing_a_sheet_cancels_its_requests():
    game = Brawl()
    game.ask(game.attack)
    game.throw("kk")
    game.do(RemoveSheet(game.orc))
    assert (game.table.queue, len(game.table.sheets)) == ((), 1)


def test_the_next_evening_starts_from_the_sheets():
    game = Brawl()
    game.play(game.attack, "kk", "sk")
    game.ask(game.attack)
    sealed = game.evening.seal()
    assert sealed.history[-1].outcome.verdict == "Orc takes 1 wound"
    game.evening = Evening(sealed.next_table())
    assert (game.prompt.title, game.evening.history()) == ("Ana attacks Orc", ())
    assert game.sheet(game.orc).wounds == 1
    assert game.hero("New") not in (game.ana, game.orc)


def test_a_stored_event_that_is_now_refused_is_flagged_and_the_evening_goes_on():
    stored = [(5, Rest(who=3)), (8, Throw.of_counts({"skull": 1}))]
    evening = Evening.replay(Table(), stored)
    assert evening.table.flags[0].text.startswith("An earlier “rest” no longer applies.")
    assert evening.throw(8).counts["skull"] == 1


def test_the_queue_and_the_roster_have_limits():
    game = Game()
    for n in range(200):
        game.hero(f"Orc {n}")
    for _ in range(50):
        game.ask(Test(Side(dice=1), 1))
    with pytest.raises(RuleError, match="full at 200 sheets"):
        game.hero("One more")
    with pytest.raises(RuleError, match="full at 50 requests"):
        game.ask(Test(Side(dice=1), 1))


def test_only_what_follows_a_change_is_worked_out_again(monkeypatch):
    game = Brawl()
    for _ in range(100):
        game.play(game.attack, "ss", "ss")
    made, make = [], timeline._make
    monkeypatch.setattr(timeline, "_make", lambda *args: made.append(make(*args)))
    game.ask(game.attack)
    blow = game.throw("kk")
    game.throw("ss")
    assert len(made) == 3
    game.do(Correct(blow, 0, "shield"))
    game.do(Undo())
    assert len(made) == 5
