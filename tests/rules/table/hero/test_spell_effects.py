"""What version 2 spells do to sheets, and the backlash that comes with them."""

from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from rules import RuleError
from rules.magic.spellbook import Spellbook
from rules.table import (
    Accept,
    Ask,
    Cast,
    Choose,
    Correct,
    Evening,
    LearnSpell,
    Repeat,
    Rest,
    SetSpellbook,
    Side,
    Table,
)
from tests.support.playing import Game

BOOK = (Path(__file__).parents[2] / "samples" / "spellbook-v2.toml").read_text(encoding="utf-8")
BUILT_IN = [each.name for each in Spellbook().spells]


class Party(Game):
    def __init__(self, book=BOOK, **settings):
        super().__init__(**settings)
        self.do(SetSpellbook(book))
        self.mira = self.hero("Mira", magic_dice=4, stats={"attack": 2, "defence": 2})
        self.bor = self.hero("Bor", body=6, wounds=6, stats={"defence": 2, "DEX": 3})
        self.orc = self.hero("Orc", stats={"defence": 1, "CON": 1}, monster=True)

    def cast(self, spell, targets, dice, *throws):
        sides = tuple(map(Side, targets))
        self.asked = self.ask(Cast(Side(self.mira), spell, len(dice), sides))
        self.thrown = [self.throw(text) for text in (dice, *throws)]
        return self.outcome(self.asked)

    def tick(self, *who):
        self.do(Choose(self.asked, "near", ticked=who))
        return self.outcome(self.asked)


def test_healing_raises_the_fallen_by_the_stand_in_for_sum():
    game = Party()
    outcome = game.cast("Mend", [game.bor], "ks")
    assert outcome.verdict == "Mend: Bor is healed for 3."
    assert outcome.working[1:] == ("[sum] is 7, a stand-in: ☠️ 5, 🔰 2½, ❗ 1", "7 ÷ 2 = 3 healing")
    assert outcome.notes == ("Mend: 40’, a friend, 7 minutes.",)
    assert game.sheet(game.bor).body_left == 3
    game.do(Correct(game.thrown[0], 0, "special"))
    assert game.sheet(game.bor).body_left == 1


def test_on_pips_the_sum_is_the_real_one():
    game = Party(backlash="pips")
    outcome = game.cast("Mend", [game.bor], "65")
    assert (outcome.amount, outcome.working[1]) == (5, "11 ÷ 2 = 5 healing")


def test_a_ward_adds_dice_to_its_stats_and_luck_to_every_throw_until_a_rest():
    game = Party()
    assert (
        game.cast("Ward", [game.bor], "s!").verdict
        == "Ward: Bor: warded for 2 rounds (+2 defence)."
    )
    assert [game.sheet(game.bor).with_conditions(0, stat).dice for stat in ("defence", "DEX")] == [
        2,
        0,
    ]
    game.cast("Ward, own", [], "s")
    assert game.sheet(game.mira).with_conditions(0, "anything").dice == 1
    game.do(Rest())
    assert game.sheet(game.mira).conditions == ()


def test_each_target_saves_and_one_without_the_stat_uses_its_defence():
    game = Party(backlash="spell")
    ida = game.hero("Ida", stats={"DEX": 3})
    game.cast("Scald", [ida, game.orc], "ks!")
    assert game.prompt.words == "Ida throws 3 dice to save against Scald (DEX)."
    assert [each.outcomes["hit"] for each in game.prompt.odds[1:]] == [Fraction(20, 27), 1]
    game.throw("ssk")
    game.throw("s")
    assert game.outcome(game.asked).verdict == (
        "Scald: Ida saves. Ida takes 3 wounds. Orc takes 6 wounds. Orc: scalded for 1 round."
    )
    sheets = [game.sheet(who) for who in (ida, game.orc)]
    assert [(each.wounds, each.conditions) for each in sheets] == [(3, ()), (6, ("scalded",))]


def test_an_effect_on_everyone_near_waits_for_the_game_master():
    game = Party()
    assert game.cast("Quake", [], "k") is None
    assert (game.prompt.name, game.prompt.options) == ("Game master", ("near",))
    outcome = game.tick(game.orc, game.mira)
    assert outcome.notes[0] == "The floor heaves for [level] feet."
    assert [each.wounds for each in game.table.sheets] == [1, 6, 1]


def test_lights_flash_blinds_those_ticked():
    game = Party("")
    game.cast("Light, by faces", [game.orc], "!")
    game.tick(game.bor)
    assert game.sheet(game.bor).condition_terms["blind"].rounds == 1
    assert game.sheet(game.orc).conditions == ()


def test_a_two_round_blinding_is_counted_down_and_is_not_said_to_last_hours():
    game = Party("")
    outcome = game.cast("Light, as a challenge", [game.orc], "k", "k")
    assert game.sheet(game.orc).condition_terms["blind"].rounds == 2
    assert "hours" not in " ".join(outcome.notes)


def test_a_mishap_is_thrown_for_and_a_number_with_no_row_is_thrown_again():
    game = Party()
    assert game.cast("Ward", [game.bor], "ss", "5") is None
    assert game.prompt.words == "Mira throws 1 die again for the mishap table (a numbered die)."
    game.throw("2")
    assert game.outcome(game.asked).notes[:2] == ("Mishap: It bites.", "Mira takes 1 wound.")
    assert game.sheet(game.mira).wounds == 1
    assert "Mishap: You hiccup 4 times." in game.cast("Ward", [], "ss", "1").notes
    game.cast("Ward", [game.bor], "ss", "4")
    assert game.sheet(game.bor).wounds == 5
    game.cast("Ward", [], "ss", "3")
    game.tick(game.orc)
    assert game.sheet(game.orc).conditions == ("deaf",)


@pytest.mark.parametrize("rows", [2, 5, 6, 8, 20])
def test_every_row_of_a_mishap_table_is_as_likely_as_another(rows):
    book, seen = f"mishaps = {[str(n) for n in range(rows)]}", Counter()
    for throws in product("123456", repeat=1 if rows <= 6 else 2):
        if outcome := Party(book).cast("Light", [], "ss", *throws):
            seen[outcome.notes[0]] += 1
    assert (len(seen), len(set(seen.values()))) == (rows, 1)


def test_the_built_in_mishaps_and_dooms_give_way_to_a_books_own():
    game = Party("")
    assert game.cast("Light", [], "ss") is None
    game.throw("1")
    met = []
    for _ in range(3):
        game.cast("Light", [], "sss")
        met.append(game.sheet(game.mira).conditions[-1])
    assert met == ["shadowless", "hollow", "taken by the spells"]
    assert "Mishap: Oops." in Party('mishap = "Oops."').cast("Light", [], "ss").notes


@pytest.mark.parametrize("spell", BUILT_IN)
def test_every_built_in_spell_has_a_risk_under_the_spell_backlash_only(spell):
    for backlash, dice, bitten in (
        ("spell", "!", True),
        ("spell", "s", False),
        ("matches", "!", False),
    ):
        game = Party("", backlash=backlash)
        game.cast(spell, [game.orc], dice)
        game.follow_up()
        while game.prompt:
            game.throw("s" * game.prompt.dice)
        mira = game.sheet(game.mira)
        assert bool(mira.wounds or mira.conditions) == bitten
        assert any(n.startswith("Risk: ") for n in game.outcome(game.asked).notes) == bitten


def test_a_long_text_goes_below_the_verdict():
    text = "And so on. " * 30
    book = f'[[spell]]\nname = "Saga"\nrange = ""\ntarget = ""\nhero.text = "{text}"'
    outcome = Party(book).cast("Saga", [], "s")
    assert (outcome.verdict, outcome.notes[0]) == ("Saga: it takes effect.", text.strip())


def test_a_sheet_casts_what_it_knows_and_its_variants():
    game = Party()
    game.do(LearnSpell(game.mira, "ward"))
    assert game.cast("Ward, own", [], "s").result == "safe"
    with pytest.raises(RuleError, match="Mira does not know Mend"):
        game.cast("Mend", [game.bor], "s")
    game.do(LearnSpell(game.mira, "Ward", known=False))
    assert game.cast("Mend", [game.bor], "s").result == "safe"


def test_a_second_cast_may_not_count_on_dice_that_the_first_may_spend():
    game = Party()
    first = game.ask(Cast(Side(game.mira), "Light", 3))
    for second in (Ask(Cast(Side(game.mira), "Light", 2)), Repeat(first)):
        with pytest.raises(RuleError, match="a cast that is waiting needs 3"):
            game.do(second)
    game.ask(Cast(Side(game.mira), "Light", 1))
    stored = Evening.replay(Table(), [*game.log, (99, Ask(Cast(Side(game.mira), "Light", 2)))])
    assert (len(stored.table.queue), stored.table.flags) == (3, ())


def test_a_sheet_with_no_magic_dice_is_told_so():
    game = Party()
    with pytest.raises(RuleError, match="Orc has no magic dice to cast Light with"):
        game.ask(Cast(Side(game.orc), "Light", 1))


def test_a_cast_accepted_with_other_dice_is_headed_by_those():
    game = Party()
    asked = game.ask(Cast(Side(game.mira), "Light", 3))
    game.throw("ks")
    game.do(Accept(asked))
    assert game.results[0].title == "Mira casts Light with 2 dice"


@pytest.mark.parametrize(("extra", "result", "spent"), [(0, "safe", 1), (2, "mishap", 2)])
def test_a_missile_thrown_all_together_asks_which_die_is_extra(extra, result, spent):
    game = Party("")
    asked = game.ask(Cast(Side(game.mira), "Magic Missile", 2, (Side(game.orc),)))
    game.throw("kks")
    assert "which die is the extra one" in game.prompt.words
    game.do(Choose(asked, "extra", (extra,)))
    assert (game.prompt.name, game.prompt.odds[1].outcomes["hit"]) == ("Orc", 1)
    game.throw("k")
    game.follow_up()
    assert (game.outcome(asked).result, game.sheet(game.orc).wounds) == (result, 2)
    assert (game.sheet(game.mira).magic_spent, game.flags) == (spent, [])


def test_it_may_still_be_accepted_as_a_larger_cast():
    game = Party("")
    asked = game.ask(Cast(Side(game.mira), "Magic Missile", 2))
    game.throw("ks!")
    game.do(Accept(asked))
    assert game.prompt.words == "Mira throws 1 die more for Magic Missile, not from the magic pool."
