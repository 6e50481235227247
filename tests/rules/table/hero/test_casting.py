from fractions import Fraction

import pytest

from rules import RuleError
from rules.table import Accept, Cast, Choose, Rest, SetSpellbook, Side, Undo
from tests.support.playing import Game


class Wizardry(Game):
    def __init__(self, wizard=None, **settings):
        super().__init__(**settings)
        self.mira = self.hero("Mira", magic_dice=6, **wizard or {})
        self.orc = self.hero("Orc", stats={"defence": 2, "CON": 2}, monster=True)

    def cast(self, spell, dice, *throws, targets=None):
        sides = tuple(Side(who) for who in ([self.orc] if targets is None else targets))
        self.asked = self.ask(Cast(Side(self.mira), spell, len(dice), sides))
        for text in (dice, *throws):
            self.throw(text)
        self.follow_up()
        return self.outcome(self.asked)

    def choose(self, *choice):
        self.do(Choose(self.asked, *choice))
        self.follow_up()
        return self.outcome(self.asked)


def test_skulls_are_spent_until_a_rest_and_the_rest_return():
    game = Wizardry()
    outcome = game.cast("Light", "kks!")
    assert outcome.working[0] == "2 ☠️ 1 🔰 1 ❗: 2 spent, 2 back in the pool"
    with pytest.raises(RuleError, match="Mira has 4 magic dice left"):
        game.cast("Light", "kkkkk")
    game.do(Rest())
    assert game.sheet(game.mira).magic_left == 6


@pytest.mark.parametrize(
    ("backlash", "safe", "mishap", "doom"),
    [
        ("matches", "ks!", "kkss", "!!!kk"),
        ("shields", "kkks", "ss!!!", "sss"),
        ("specials", "kkk", "sss!", "!!"),
        ("pips", "456", "2255", "11166"),
    ],
)
def test_only_the_worst_backlash_counts_and_the_spell_still_works(backlash, safe, mishap, doom):
    for result, dice in {"safe": safe, "mishap": mishap, "doom": doom}.items():
        game = Wizardry(backlash=backlash)
        assert game.cast("Magic Missile, unerring", dice).result == result
        assert game.sheet(game.mira).dooms == (result == "doom")
        assert game.sheet(game.orc).wounds == len(dice)


def test_under_spell_backlash_only_the_spells_own_rows_bite():
    outcome = Wizardry(backlash="spell").cast("Light, by faces", "!!!")
    assert outcome.result == "safe"
    assert "out to 30 ft, is blind for good" in outcome.verdict


def test_the_third_doom_is_announced_as_the_end_with_the_books_own_texts():
    game = Wizardry()
    game.do(SetSpellbook('mishap = "Sparks: [dice]."\ndooms = ["One.", "Two.", "Three."]'))
    assert "Mishap: Sparks: 2." in game.cast("Light", "ss").notes
    notes = [game.cast("Light", "sss").notes[:2] for _ in range(3)]
    assert notes[1] == ("Mira has met doom 2 of 3.", "Doom: Two.")
    assert notes[2] == ("3 dooms: this is the end of Mira.", "Doom: Three.")


def test_feather_fall_still_throws_its_dice_and_covers_one_target_a_die():
    game = Wizardry()
    assert "the fall does no damage" in game.cast("Feather Fall", "k").verdict
    assert game.sheet(game.mira).magic_left == 5
    with pytest.raises(RuleError, match="at most 1 target, not 2"):
        game.cast("Feather Fall", "k", targets=[game.mira, game.orc])


def test_magic_missiles_extra_die_is_never_spent_or_matched():
    game = Wizardry()
    outcome = game.cast("Magic Missile", "ks", "k", "kk")
    assert (outcome.result, outcome.amount) == ("safe", 2)
    assert game.sheet(game.mira).magic_left == 5


def test_classic_magic_missile_does_sum_plus_dice_and_one_to_three_return():
    game = Wizardry(backlash="pips")
    assert game.cast("Magic Missile", "36").working[1] == "9 + 2 = 11 damage"
    assert (game.sheet(game.orc).wounds, game.sheet(game.mira).magic_left) == (11, 5)


def test_one_fireball_and_four_defences():
    game = Wizardry()
    orcs = [game.hero(f"Orc {n}", stats={"defence": 2}) for n in range(4)]
    assert game.cast("Fireball", "kk", "ss", "sk", "kk", targets=orcs) is None
    assert game.prompt.words == "Orc 3 throws 2 dice to defend against Fireball."
    game.throw("s!")
    game.follow_up()
    assert [game.sheet(orc).wounds for orc in orcs] == [0, 1, 2, 1]


def test_classic_fireball_does_its_sum_to_all():
    game = Wizardry(backlash="pips")
    game.cast("Fireball", "25", targets=[game.orc, game.mira])
    assert [sheet.wounds for sheet in game.table.sheets] == [7, 7]


def test_a_spell_with_no_target_reports_its_numbers():
    assert Wizardry().cast("Fireball", "ks", targets=[]).verdict == "Fireball: an attack of 1 ☠️."
    assert Wizardry(backlash="pips").cast("Fireball", "25", targets=[]).amount == 7


@pytest.mark.parametrize(
    ("combat", "wounds", "hits"),
    [("heroquest", 3, 0), ("heroscape", 1, 0), ("funkoverse", 0, 1), ("cthulhu-wars", 1, 0)],
)
def test_a_spells_attack_follows_the_combat_rules(combat, wounds, hits):
    game = Wizardry(combat=combat)
    game.cast("Fireball", "kkk", "ss")
    assert (game.sheet(game.orc).wounds, game.sheet(game.orc).hits) == (wounds, hits)


def test_under_funkoverse_any_wound_is_one_hit():
    game = Wizardry(combat="funkoverse")
    game.cast("Magic Missile, unerring", "ks!")
    assert game.sheet(game.orc).posture == "knocked down"


@pytest.mark.parametrize(("backlash", "dice"), [("matches", "ksk!"), ("pips", "1234")])
def test_light_on_an_object(backlash, dice):
    three, four = (Wizardry(backlash=backlash).cast("Light", each) for each in (dice[:3], dice))
    assert "out to 50 ft" in three.verdict
    assert "6 hours" in three.notes[-1]
    assert ["sunlight" in each.verdict for each in (three, four)] == [False, True]


@pytest.mark.parametrize(
    ("dice", "resisted", "conditions"),
    [
        ("kk", "ss", ()),
        ("kkkk", "sk", ("blind",)),
        ("kkkk", "kk", ("blind for good",)),
    ],
)
def test_light_as_a_challenge(dice, resisted, conditions):
    game = Wizardry()
    game.cast("Light, as a challenge", dice, resisted)
    assert (game.sheet(game.orc).conditions, game.sheet(game.orc).wounds) == (conditions, 0)
    assert [t.rounds for t in game.sheet(game.orc).condition_terms.values()] == [6] * (
        resisted == "sk"
    )


@pytest.mark.parametrize(
    ("dice", "answer", "conditions"),
    [
        ("66", "miss", ()),
        ("66", "hit", ("blind",)),
        ("661", "hit", ("blind for good",)),
    ],
)
def test_classic_light_asks_the_game_master_whether_it_hit(dice, answer, conditions):
    game = Wizardry(backlash="pips")
    assert game.cast("Light, as a challenge", dice) is None
    assert (game.prompt.name, game.prompt.options) == ("Game master", ("hit", "miss"))
    game.choose(answer)
    assert game.sheet(game.orc).conditions == conditions
    assert game.sheet(game.mira).magic_left == 4


@pytest.mark.parametrize(
    ("dice", "conditions", "flash"),
    [
        ("ss", ("glowing for 2 minutes",), ""),
        ("kkkks!", ("glowing for 6 minutes", "blind for good"), "60 ft, is blind for 6 rounds."),
        ("sssk", ("glowing for good", "blind"), ""),
    ],
)
def test_light_by_faces_takes_the_best_row_of_every_face(dice, conditions, flash):
    game = Wizardry()
    notes = game.cast("Light, by faces", dice).notes
    assert game.sheet(game.orc).conditions == conditions
    assert "".join(note.partition("out to ")[2] for note in notes) == flash


def test_pips_backlash_waits_for_numbers():
    game = Wizardry(backlash="pips")
    assert game.cast("Fireball", "ks") is None
    assert game.prompt.state == "unfit"
    assert "a number from 1 to 6" in game.prompt.words


def test_dice_thrown_again_replace_the_old_before_the_cast_is_settled():
    game = Wizardry({"rethrows": 2})
    assert game.cast("Light", "kkk") is None
    with pytest.raises(RuleError, match="at most 2 dice"):
        game.choose("rethrow", (0, 1, 2))
    game.choose("rethrow", (0, 1))
    assert game.prompt.odds[0].outcomes["doom"] == Fraction(1, 4)
    game.throw("s!")
    assert game.outcome(game.asked).result == "safe"
    assert game.sheet(game.mira).magic_left == 5


def test_a_die_may_be_turned_or_all_kept():
    game = Wizardry({"turns": 1, "rethrows": 1})
    game.cast("Light", "kk")
    game.choose("turn", (1,), "Shield")
    assert game.prompt.options == ("keep", "rethrow")
    assert game.choose("keep").result == "safe"


def test_undoing_a_choice_takes_the_dice_thrown_for_it_out_of_the_cast():
    game = Wizardry({"rethrows": 1})
    game.cast("Light", "kk")
    choice = game.do(Choose(game.asked, "rethrow", (0,)))
    game.throw("s")
    game.do(Undo(choice))
    assert game.choose("keep").result == "mishap"
    assert "no longer counts" in game.flags[0]


def test_a_cast_accepted_with_other_dice_is_a_cast_with_those():
    game = Wizardry()
    asked = game.ask(Cast(Side(game.mira), "Light", 3))
    game.throw("ks")
    game.do(Accept(asked))
    assert "out to 40 ft" in game.outcome(asked).verdict


def test_a_later_spellbook_does_not_rewrite_a_cast():
    game = Wizardry()
    before = game.cast("Light", "k")
    first = game.asked
    game.do(SetSpellbook('[[spell]]\nname="Light"\nrange="a"\ntarget="b"\nhero.text="Dark."'))
    assert game.cast("Light", "k").verdict == "Light: Dark."
    assert game.outcome(first) == before
