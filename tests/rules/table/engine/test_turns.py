import pytest

from rules import RuleError
from rules.conditions import ConditionTerms
from rules.table import (
    AddCondition,
    AddSheets,
    Adjust,
    Aim,
    Attach,
    Attack,
    Cast,
    Confirm,
    CopySheet,
    Correct,
    EditSheet,
    EndCondition,
    EndFight,
    EndTurn,
    HealAll,
    HeroSheet,
    Initiative,
    OrderTurns,
    Redo,
    RemoveSheet,
    Reveal,
    Side,
    SpendXp,
    StartFight,
    StonesSide,
    Strike,
    Test,
    Undo,
)
from tests.support.playing import Game

ADA, BOR, IMP, ORC = 2, 3, 4, 5


@pytest.fixture
def game():
    game = Game(combat="heroquest", quick_verdicts=True)
    for name, body, speed in (("Ada", 5, 1), ("Bor", 5, 3), ("Imp", 1, 4), ("Orc", 3, 2)):
        stats = {"attack": 1, "defence": 1, "DEX": speed}
        game.hero(name, stats=stats, body=body, monster=body < 5, magic_dice=2)
    game.do(StartFight())
    return game


def turn(game):
    fight = game.table.fight
    return fight.round, game.sheet(fight.turn).name


def order(game):
    return " ".join(game.sheet(who).name for who in game.table.fight.order)


def passes(game, turns):
    for _ in range(turns):
        game.do(EndTurn())


def test_dice_thrown_on_a_turn_are_the_attack_on_the_last_target(game):
    assert game.prompt is None
    game.do(Aim(ADA, ORC))
    attack = game.throw("k")
    game.throw("s")
    assert (game.outcome(attack).verdict, turn(game)) == ("Orc loses 1 body point", (1, "Bor"))
    passes(game, 3)
    assert (turn(game), game.prompt.words) == ((2, "Ada"), "Ada throws 1 die to attack Orc.")
    assert not game.table.queue


def test_another_request_goes_before_the_ready_attack_and_only_a_cast_takes_the_turn(game):
    game.do(Aim(ADA, ORC))
    game.play(Test(Side(ADA, stat="DEX"), 1), "k")
    game.play(Attack(Side(ORC), Side(BOR)), "s")
    assert turn(game) == (1, "Ada")
    game.play(Cast(Side(ADA), "Feather Fall", 1), "s")
    assert turn(game) == (1, "Bor")


def test_the_fallen_are_skipped_and_are_no_target_and_the_dead_are_cleared(game):
    game.do(Aim(ADA, IMP))
    game.throw("k"), game.throw("k")
    passes(game, 1)
    assert turn(game) == (1, "Orc")
    passes(game, 1)
    assert game.prompt is None
    game.do(Adjust(ADA, "wounds", 5))
    assert turn(game) == (2, "Bor")
    game.do(EndFight())
    assert [each.name for each in game.table.sheets] == ["Ada", "Bor", "Orc"]
    game.do(HealAll())
    assert game.sheet(ADA).body_left == 5


def test_a_correction_that_revives_a_monster_leaves_later_play_in_its_own_turns(game):
    game.do(Aim(ADA, IMP))
    game.throw("k")
    block = game.throw("k")
    passes(game, 1)
    game.do(Aim(ORC, BOR))
    blow = game.throw("k")
    game.throw("k")
    game.do(Correct(block, 0, "special"))
    assert (game.table.has_fallen(IMP), turn(game), game.flags) == (False, (2, "Ada"), [])
    assert game.outcome(blow).verdict == "Bor loses 1 body point"
    assert game.prompt.title == "Ada attacks Imp"


def test_a_correction_that_kills_a_monster_takes_no_turn_from_the_others(game):
    game.do(Aim(ADA, IMP))
    game.throw("k")
    block = game.throw("!")
    passes(game, 2)
    game.do(Correct(block, 0, "skull"))
    assert turn(game) == (1, "Orc")


def test_a_doubt_holds_the_turn_and_answering_it_late_ends_only_that_turn(game):
    game.do(Aim(ADA, ORC))
    doubted = game.throw("k?")
    game.throw("s")
    assert (turn(game), game.prompt) == ((1, "Ada"), None)
    passes(game, 1)
    game.do(Confirm(doubted))
    assert (turn(game), game.sheet(ORC).wounds) == ((1, "Bor"), 1)


def test_a_throw_that_was_no_attack_gives_the_turn_back_and_can_be_made_one_again(game):
    game.do(Aim(ADA, ORC))
    miss = game.throw("s")
    game.do(Attach(miss))
    assert (turn(game), game.results) == ((1, "Ada"), [])
    game.do(Attach(miss, game.prompt.request))
    assert (turn(game), game.outcome(miss).result) == ((1, "Bor"), "miss")


def test_an_answer_or_an_end_of_turn_for_a_turn_that_is_over_is_refused(game):
    game.do(Aim(ADA, ORC)), game.do(Aim(BOR, ORC))
    ready = game.prompt.request
    game.throw("s", request=ready)
    with pytest.raises(RuleError, match="not waiting"):
        game.throw("s", request=ready)
    with pytest.raises(RuleError, match="That turn is over"):
        game.do(EndTurn(ADA, 1))


def test_orders_by_a_stat_and_by_hand_and_where_newcomers_go(game):
    game.do(OrderTurns(by="dex"))
    assert (order(game), turn(game)) == ("Imp Bor Orc Ada", (1, "Imp"))
    game.hero("Cy", stats={"DEX": 3})
    assert order(game) == "Imp Bor Cy Orc Ada"
    passes(game, 1)
    game.do(OrderTurns((ADA, BOR)))
    assert (order(game), turn(game)) == ("Ada Bor Imp Cy Orc", (1, "Bor"))


def test_a_room_joins_the_fight_when_revealed_and_its_numbers_tell_nothing_before(game):
    for room in ("Crypt", "Hall"):
        game.do(AddSheets((HeroSheet("Rat", monster=True, hidden=True, room=room),), copies=2))
    game.do(CopySheet(ORC))
    game.do(Reveal("hall"))
    assert order(game) == "Ada Bor Imp Orc Orc 2 Rat 1 Rat 2"
    game.do(Reveal("Crypt"))
    assert order(game).endswith("Rat 1 Rat 2 Rat 3 Rat 4")
    assert len({each.id for each in game.table.sheets}) == 9


def test_a_condition_counts_down_changes_dice_and_says_when_it_ends(game):
    game.do(AddCondition(BOR, "blessed", ConditionTerms(rounds=2, dice={"attack": 2})))
    game.do(AddCondition(ADA, "wet"))
    game.do(Aim(BOR, ORC))
    dice = []
    for _ in range(3):
        passes(game, 1)
        dice.append(game.prompt.dice)
        passes(game, 1)
        dice.append([each.condition for each in game.table.fight.ended])
        passes(game, 2)
    assert dice == [3, [], 3, ["blessed"], 1, []]
    game.do(EndCondition(ADA, "wet"))
    assert game.sheet(ADA).conditions == ()


def test_a_sheet_attacks_with_the_weapon_that_it_wields(game):
    game.do(Aim(ADA, ORC))
    game.do(EditSheet(ADA, {"weapons": {"Axe": 4, "Bow": 3}, "wields": "bow"}))
    assert game.prompt.dice == 3
    game.do(EditSheet(ADA, {"weapons": {"Axe": 4}}))
    assert game.prompt.dice == 1


def test_redo_brings_back_each_undo_until_something_else_happens(game):
    game.do(RemoveSheet(ORC))
    passes(game, 1)
    whole = game.table
    game.do(Undo()), game.do(Undo()), game.do(Redo()), game.do(Redo())
    assert game.table == whole
    game.do(Undo()), game.throw("k")
    with pytest.raises(RuleError, match="nothing to redo"):
        game.do(Redo())


def test_nobody_attacks_themselves(game):
    with pytest.raises(RuleError, match="Ada cannot take both sides"):
        game.ask(Attack(Side(ADA), Side(ADA)))
    with pytest.raises(RuleError, match="Ada cannot attack Ada"):
        game.do(Aim(ADA, ADA))


def test_stones_initiative_is_the_order_and_a_turn_remembers_ability_and_skill():
    game = Game(game="stones", initiative="throw")
    ana = game.stones("Ana", "B", skills={"axe": 1}, xp=1, hit_points=9)
    wolf, _ = game.stones("Wolf", "A", monster=True, hit_points=9), game.stones("Asleep")
    game.play(Initiative((wolf, ana), starts_fight=True), "X", "Y")
    assert order(game) == "Ana Wolf"
    strike = Strike(StonesSide(ana, ability="Agility", skill="axe"), StonesSide(wolf, ability="Z"))
    game.play(strike, "Y", "X")
    passes(game, 1)
    again = game.throw("Y")
    game.throw("Y")
    assert (game.outcome(again).amount, turn(game)) == (2, (2, "Wolf"))
    game.do(SpendXp(again, ana))
    assert turn(game) == (2, "Ana")
    game.throw("Y")
    assert (game.outcome(again).amount, turn(game)) == (3, (2, "Wolf"))


def test_a_monster_that_acts_early_has_had_its_turn_unless_the_order_is_by_a_stat(game):
    passes(game, 2)
    game.play(Attack(Side(ORC), Side(BOR)), "s")
    assert turn(game) == (1, "Imp")
    passes(game, 1)
    assert turn(game) == (2, "Ada")
    game.do(OrderTurns((IMP, ADA, ORC, BOR)))
    passes(game, 3)
    game.play(Attack(Side(ORC), Side(BOR)), "s")
    assert (order(game), turn(game)) == ("Imp Ada Orc Bor", (3, "Imp"))
    game.do(EditSheet(ORC, {"stats": {"attack": 1, "DEX": 4}})), game.do(OrderTurns(by="DEX"))
    game.play(Attack(Side(ORC), Side(BOR)), "s")
    assert (order(game), turn(game)) == ("Imp Orc Bor Ada", (3, "Imp"))
