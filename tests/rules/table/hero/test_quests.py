"""A quest: the box's spells and potions, conditions that act, and the flow of turns."""

from fractions import Fraction

import pytest

import rules.table as t
from device.game.permissions import players_may
from device.game.presets import presets
from rules import RuleError
from rules.conditions import ConditionTerms
from rules.effects import COMMON_CONDITIONS, Change
from rules.table.hero.using import Escape
from rules.things import Thing
from tests.support.playing import Game

BOX = presets()["heroquest"]
COMMON = {each.condition: each.terms({}) for each in COMMON_CONDITIONS}
POTION = Thing("Potion", 2, effect=Change(heal="1d6"))


class Quest(Game):
    def __init__(self):
        super().__init__()
        for event in BOX.events(self.table, lambda _: ""):
            self.do(event)
        self.barbarian, self.dwarf, self.elf, self.wizard = (s.id for s in self.table.sheets)

    def monster(self, kind, **fields):
        sheet = next(each for each in BOX.monsters if each.name == kind)
        return self.do(t.AddSheets((t.HeroSheet(**vars(sheet) | fields),)))

    def use(self, who, thing, target=None, *throws):
        return self.play(t.Use(who, thing, (target,) if target else ()), *throws)

    def attack(self, who, target, *throws):
        return self.play(t.Attack(t.Side(who), t.Side(target)), *throws)

    @property
    def turn(self):
        return self.sheet(self.table.fight.turn).name


@pytest.fixture
def game():
    game = Quest()
    yield game
    stored = [(id, t.event_from_json(t.event_to_json(event))) for id, event in game.log]
    assert t.Evening.replay(t.Table(), stored).seal() == game.evening.seal()
    assert t.snapshot_from_json(t.snapshot_to_json(game.table)) == game.table


def test_the_box_deals_twelve_spells_and_arms_the_heroes(game):
    sheets = game.table.sheets
    assert [len(each.things) for each in sheets] == [0, 0, 3, 9]
    assert [each.wields for each in sheets] == ["Broadsword", "Shortsword", "Shortsword", "Dagger"]
    assert [each.dice_for("attack") for each in sheets] == [3, 2, 2, 1]


def test_a_group_of_spells_changes_hands_as_it_stands(game):
    game.use(game.wizard, "Courage", game.dwarf)
    game.do(t.TakeSpells(game.elf, "fire"))
    assert [len(game.sheet(who).things) for who in (game.elf, game.wizard)] == [6, 6]
    assert game.sheet(game.elf).thing("Courage").count == 0
    with pytest.raises(RuleError, match="expected one of Fire, Earth"):
        game.do(t.TakeSpells(game.elf, "Aether"))


@pytest.mark.parametrize(
    ("spell", "thrown", "wounds"),
    [
        ("Ball of Flame", "14", 2),
        ("Ball of Flame", "54", 1),
        ("Ball of Flame", "56", 0),
        ("Fire of Wrath", "4", 1),
        ("Fire of Wrath", "5", 0),
    ],
)
def test_fire_is_lessened_by_each_5_or_6(game, spell, thrown, wounds):
    gargoyle = game.monster("Gargoyle")
    assert game.use(game.wizard, spell, gargoyle, thrown).amount == wounds
    assert game.sheet(gargoyle).wounds == wounds
    with pytest.raises(RuleError, match=f"Wizard has no {spell} left"):
        game.use(game.wizard, spell, gargoyle)


def test_courage_is_in_the_prompt_and_the_odds_and_ends_with_the_attack(game):
    orc = game.monster("Orc", body=9)
    plain = t.preview(game.table, t.Attack(t.Side(game.dwarf, modifier=2), t.Side(orc))).odds
    game.use(game.wizard, "Courage", game.dwarf)
    game.use(game.wizard, "Genie", orc, "sssss")
    asked = game.ask(t.Attack(t.Side(game.dwarf), t.Side(orc)))
    assert game.prompt.words == "Dwarf throws 4 dice to attack Orc (attack+2: courageous +2)."
    assert game.prompt.odds == plain
    game.throw("ssss")
    assert game.outcome(asked).notes == ("“courageous” ends for Dwarf.",)
    assert game.sheet(game.dwarf).conditions == ()


def test_rock_skin_lasts_until_a_wound(game):
    orc = game.monster("Orc")
    game.use(game.elf, "Rock Skin", game.elf)
    game.attack(orc, game.elf, "kkk", "sss")
    assert game.sheet(game.elf).conditions == ("stone-skinned",)
    game.attack(orc, game.elf, "kkk", "ssk")
    assert (game.sheet(game.elf).conditions, game.sheet(game.elf).wounds) == ((), 1)


def test_the_genie_attacks_with_five_dice_or_is_only_text(game):
    gargoyle = game.monster("Gargoyle")
    assert game.use(game.wizard, "Genie", gargoyle, "kkkss", "!kkkk").amount == 2
    game.do(t.NewQuest())
    assert "opens any one door" in game.use(game.wizard, "Genie").verdict


def test_sleep_is_thrown_against_at_once_and_on_each_turn(game):
    orc = game.monster("Orc", body=5)
    game.do(t.StartFight((game.wizard, game.dwarf, orc)))
    game.use(game.wizard, "Sleep", orc, "15")
    assert game.attack(game.dwarf, orc, "kk").amount == 2
    assert (game.turn, game.prompt.dice) == ("Orc", 2)
    assert game.prompt.odds[0].outcomes["success"] == Fraction(11, 36)
    game.throw("23")
    assert (game.turn, game.table.fight.missed[0].condition) == ("Wizard", "asleep")
    with pytest.raises(RuleError, match="Orc is helpless"):
        game.attack(orc, game.dwarf)
    game.do(t.EndTurn())
    game.do(t.EndTurn())
    game.throw("61")
    assert (game.turn, game.sheet(orc).conditions, game.flags) == ("Orc", (), [])


@pytest.mark.parametrize(
    ("kind", "thrown", "told"), [("Orc", ["62"], "resists"), ("Mummy", [], "no mind")]
)
def test_sleep_has_no_hold_on_a_6_or_on_the_mindless(game, kind, thrown, told):
    monster = game.monster(kind)
    assert told in game.use(game.wizard, "Sleep", monster, *thrown).verdict
    assert game.sheet(monster).conditions == ()


@pytest.mark.parametrize("ending", [t.EndFight(), t.NewQuest()])
def test_a_throw_against_sleep_goes_with_the_turns(game, ending):
    orc = game.monster("Orc")
    game.do(t.StartFight((game.wizard, orc)))
    game.use(game.wizard, "Sleep", orc, "15")
    assert game.prompt.name == "Orc"
    game.do(ending)
    assert (game.prompt, game.flags) == (None, [])


def test_a_condition_is_the_same_in_any_letter_case(game):
    for name in ("poisoned", "Poisoned"):
        game.do(t.AddCondition(game.dwarf, name, COMMON["poisoned"]))
    assert game.sheet(game.dwarf).conditions == ("poisoned",)


def test_a_tempest_takes_one_turn_and_a_spell_is_the_casters_action(game):
    orc = game.monster("Orc")
    game.do(t.StartFight((game.wizard, orc)))
    game.use(game.wizard, "Tempest", orc)
    assert (game.turn, game.table.fight.round, game.sheet(orc).conditions) == ("Wizard", 2, ())
    game.do(t.EndTurn())
    assert game.turn == "Orc"


def test_turns_stop_passing_when_nobody_can_take_one(game):
    game.do(t.StartFight((game.dwarf, game.elf)))
    for who in (game.dwarf, game.elf):
        game.do(t.AddCondition(who, "paralysed", COMMON["paralysed"]))
    assert (game.turn, game.table.fight.round) == ("Elf", 1)


def test_a_blow_wakes_a_sleeper_whose_waiting_attack_was_dropped(game):
    orc = game.monster("Orc", body=5)
    game.ask(t.Attack(t.Side(orc), t.Side(game.elf)))
    game.do(t.AddCondition(orc, "asleep", COMMON["asleep"]))
    assert (game.prompt, "Orc is helpless" in game.flags[0]) == (None, True)
    assert "has no defence" in game.attack(game.elf, orc, "ks").working[0]
    assert (game.sheet(orc).wounds, game.sheet(orc).conditions) == (1, ())


def test_a_pit_costs_a_point_and_a_die_but_leaves_one(game):
    orc, pit = game.monster("Orc"), game.table.settings.rules.hazards["Pit"]
    game.play(t.Trap(t.Side(game.wizard), effect=pit, name="Pit"))
    attack = t.preview(game.table, t.Attack(t.Side(game.wizard), t.Side(orc)))
    game.attack(orc, game.wizard, "kss")
    assert (game.sheet(game.wizard).wounds, attack.dice, game.prompt.dice) == (1, 1, 1)
    assert "in a pit −1" in game.prompt.why


def test_a_potion_asks_for_its_die_takes_no_turn_and_undo_gives_it_back(game):
    game.do(t.AddThing(game.barbarian, POTION))
    game.do(t.Adjust(game.barbarian, "wounds", 5))
    game.do(t.StartFight())
    before = game.table
    outcome = game.use(game.barbarian, "potion", game.barbarian, "4")
    sheet = game.sheet(game.barbarian)
    assert outcome.verdict == "Barbarian is healed for 4."
    assert (sheet.wounds, sheet.thing("Potion").count, game.turn) == (1, 1, "Barbarian")
    assert game.evening.history()[1].words == "4"
    game.do(t.Undo())
    game.do(t.Undo())
    assert game.table == before


def test_the_last_potion_is_not_promised_twice_and_then_leaves_the_sheet(game):
    game.do(t.AddThing(game.dwarf, Thing("Potion", effect=POTION.effect)))
    game.use(game.dwarf, "Potion", game.dwarf)
    with pytest.raises(RuleError, match="no Potion left"):
        game.use(game.dwarf, "Potion", game.elf)
    game.throw("1")
    assert game.sheet(game.dwarf).things == ()


def test_editing_the_last_potion_does_not_promise_it_again(game):
    game.do(t.AddThing(game.elf, Thing("Potion", effect=POTION.effect)))
    game.use(game.elf, "Potion", game.elf)
    game.do(t.AddThing(game.elf, Thing("Potion", 0, "Red.", POTION.effect)))
    with pytest.raises(RuleError, match="no Potion left"):
        game.use(game.elf, "potion", game.elf)


def test_a_spell_with_a_text_and_an_effect_is_not_spent_on_nobody(game):
    with pytest.raises(RuleError, match="Say whom Ball of Flame is for"):
        game.use(game.wizard, "Ball of Flame")


@pytest.mark.parametrize("spell", ["Genie", "Ball of Flame", "Tempest"])
def test_a_spell_is_not_spent_on_the_dead(game, spell):
    with pytest.raises(RuleError, match="Pick another target"):
        game.use(game.wizard, spell, game.monster("Orc", wounds=1))


def test_a_cast_that_harms_needs_a_target_that_stands(game):
    mage = t.Side(game.hero("Mage", magic_dice=2))
    dead, alive = (t.Side(game.monster("Orc", wounds=wounds)) for wounds in (1, 0))
    with pytest.raises(RuleError, match="Pick another target"):
        game.ask(t.Cast(mage, "Fireball", 1, (dead,)))
    assert game.ask(t.Cast(mage, "Fireball", 1, (dead, alive))) == game.prompt.request


def test_the_fallen_do_not_attack_with_a_thing(game):
    orc = game.monster("Orc")
    game.do(t.AddThing(game.elf, Thing("Bomb", attack=3)))
    game.use(game.elf, "Bomb", orc)
    game.do(t.Adjust(game.elf, "wounds", 6))
    assert game.prompt is None
    with pytest.raises(RuleError, match="cannot act"):
        game.use(game.elf, "Bomb", orc)


def test_a_throw_against_a_secret_condition_is_secret_and_the_game_masters_to_ask(game):
    game.do(t.AddCondition(game.elf, "cursed", ConditionTerms(secret=True, escape="mind")))
    ask = t.Ask(Escape(game.elf, "cursed"))
    assert not players_may(ask, game.evening)
    asked = game.do(ask)
    assert game.table.pending(asked).secret


def test_more_of_a_thing_by_name_keeps_what_it_does(game):
    game.do(t.AddThing(game.dwarf, POTION))
    game.do(t.AddThing(game.dwarf, Thing("potion", 3)))
    assert game.sheet(game.dwarf).things == (Thing("Potion", 5, effect=POTION.effect),)


def test_a_use_cannot_bring_an_effect_of_its_own(game):
    game.do(t.AddThing(game.dwarf, Thing("Rope")))
    game.play(t.Use(game.dwarf, "Rope", (game.elf,), does=Thing("Rope", effect=Change(harm="5"))))
    assert game.sheet(game.elf).wounds == 0


def test_things_come_back_at_a_rest_or_with_a_quest_and_gold_is_kept(game):
    game.do(t.AddThing(game.elf, Thing("Song", comes_back="rest")))
    game.do(t.Adjust(game.elf, "gold", 150))
    game.do(t.Adjust(game.elf, "wounds", 6))
    game.do(t.CountThing(game.elf, "Heal Body", -1))
    game.use(game.elf, "Song")
    game.monster("Orc"), game.monster("Goblin", room="Crypt", hidden=True)
    game.do(t.Rest())
    assert [game.sheet(game.elf).thing(n).count for n in ("Song", "Heal Body")] == [1, 0]
    game.do(t.NewQuest())
    elf = game.sheet(game.elf)
    assert (elf.wounds, elf.gold, elf.wields, elf.thing("Heal Body").count) == (
        0,
        150,
        "Shortsword",
        1,
    )
    assert [each.name for each in game.table.sheets if each.monster] == ["Goblin"]


def test_heroes_explore_in_turns_and_a_revealed_room_joins_the_round(game):
    goblin = game.monster("Goblin", room="Hall", hidden=True)
    game.do(t.NoteRooms({"Hall": "A chest.", "Vault": "Empty."}))
    game.do(t.StartFight(exploring=True))
    game.do(t.Reveal("hall"))
    assert (game.table.fight.order[-1], game.flags) == (goblin, ["Hall: A chest."])
    game.attack(game.barbarian, goblin, "kkk")
    game.do(t.Reveal("Vault"))
    assert (game.turn, len(game.table.sheets)) == ("Dwarf", 4)
    with pytest.raises(RuleError, match="Nothing is hidden"):
        game.do(t.Reveal("Vault"))


def test_monsters_move_in_any_order_and_each_once(game):
    goblin, orc, mummy = map(game.monster, ("Goblin", "Orc", "Mummy"))
    game.do(t.StartFight((game.elf, goblin, orc, mummy)))
    with pytest.raises(RuleError, match="Only a monster"):
        game.do(t.TakeTurn(orc))
    game.do(t.EndTurn())
    game.attack(mummy, game.elf, "sss")
    assert game.turn == "Goblin"
    game.do(t.TakeTurn(orc))
    game.do(t.EndTurn())
    assert game.turn == "Goblin"
    game.do(t.EndTurn())
    assert (game.turn, game.table.fight.round) == ("Elf", 2)


def test_each_who_fails_a_save_throws_their_own_dice(game):
    effect = Change(harm="1d6 - 1", condition="dazed", rounds="1d6")
    save = t.Save(t.Side(game.dwarf, dice=1), 1, also=(game.elf, game.barbarian), effect=effect)
    game.play(save, "k", "s", "k", "3", "2", "1", "6")
    sheets = map(game.sheet, (game.dwarf, game.elf, game.barbarian))
    found = [(s.wounds, [each.rounds for each in s.condition_terms.values()]) for s in sheets]
    assert found == [(2, [2]), (0, []), (0, [6])]


def test_the_same_effects_serve_stones():
    game = Game(game="stones")
    ana, troll = game.stones("Ana", damage=5), game.stones("Troll", skills={"dodge": 3})
    game.do(t.AddThing(ana, POTION))
    game.play(t.Use(ana, "Potion", (ana,)), "3")
    assert game.play(t.Apply((ana,), Change(harm="2d6")), "12").verdict == "Ana takes 3 damage."
    game.do(t.AddCondition(troll, "asleep", ConditionTerms(helpless=True, until="wound")))
    game.play(t.Strike(t.StonesSide(ana), t.StonesSide(troll, skill="dodge")), "XXYY")
    assert [(s.damage, s.conditions) for s in game.table.sheets] == [(5, ()), (2, ())]


@pytest.mark.parametrize(
    ("effect", "told"),
    [
        ({"harm": "1d101"}, "2 to 100 sides"),
        ({"heal": "99d6"}, "1 to 20 dice"),
        ({"harm": "[dice]d6"}, "cannot be thrown here"),
        ({"harm": "[sum]"}, "has no value here"),
        ({"harm": "lots!"}, "not a formula"),
        ({"condition": "x", "bonus": "1d6"}, "cannot be thrown here"),
        ({"helpless": True}, "condition is missing"),
        ({"text": "Only words."}, "Give some harm"),
    ],
)
def test_a_bad_effect_is_refused_with_the_cause(effect, told):
    with pytest.raises(RuleError, match=told):
        t.Apply((1,), Change(**effect))
