from rules.table import Correct, Save, Side, Trap, preview
from tests.support.playing import Game


def party(**settings):
    game = Game(**settings)
    return game, [game.hero(name, body=3, stats={"DEX": n}) for n, name in ((2, "Ada"), (3, "Bor"))]


def test_falling_rocks_wound_and_mark_those_who_fail_and_a_fix_takes_that_back():
    game, (ada, bor) = party()
    stakes = {"name": "Falling rocks", "wounds": 1, "condition": "pinned"}
    rocks = Save(Side(ada, stat="DEX"), 2, also=(bor, ada), **stakes)
    title = "Falling rocks: Ada and Bor need 2 shields, or 1 wound and pinned"
    assert preview(game.table, rocks).title == title
    outcome = game.play(rocks, "ss", "skk")
    assert (outcome.result, outcome.verdict) == (
        "partial",
        "Ada succeeds. Bor fails: 1 wound and pinned.",
    )
    assert [(s.wounds, s.conditions) for s in game.table.sheets] == [(0, ()), (1, ("pinned",))]
    game.do(Correct(game.evening.last_id, 1, "shield"))
    assert game.results[0].outcome.verdict == "Ada and Bor succeed."
    assert (game.sheet(bor).wounds, game.sheet(bor).conditions) == (0, ())


def test_the_odds_are_those_of_whoever_throws_next():
    game, (ada, bor) = party()
    game.ask(Save(Side(ada, stat="DEX"), 2, also=(bor,)))
    game.throw("ss")
    assert [(o.title, str(o.outcomes["success"])) for o in game.prompt.odds] == [("Bor", "7/27")]


def test_a_trap_costs_a_body_point_for_each_skull():
    game, (ada, bor) = party(combat="heroquest")
    outcome = game.play(Trap(Side(ada), 3, also=(bor,)), "kkk", "s!s")
    assert outcome.verdict == "Ada loses 3 body points. Bor is unharmed."
    assert outcome.notes == ("Ada is out of the fight.",)


def test_under_funkoverse_any_harm_is_one_hit():
    game, (ada, bor) = party(combat="funkoverse")
    game.play(Trap(Side(ada), 2), "kk")
    game.play(Save(Side(bor, dice=1), 1, wounds=3), "k")
    assert [sheet.hits for sheet in game.table.sheets] == [1, 1]
