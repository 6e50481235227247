import pytest

from rules.formulas import each_formula, fill_in
from rules.magic.adapting import adapted, unadapted
from rules.magic.describing import as_formulas, as_spans, mechanics
from rules.magic.drafts import read_pasted
from rules.magic.values import values_of
from tests.support.playing import dice


def spell(text):
    return read_pasted(f"Zap: {text}").spells[0]


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("It takes [sum] damage.", "Attack with 2 dice."),
        ("Deal [SUM]+[DICE] cold damage, save for half.", "Attack with 3 dice."),
        ("It takes [sum]x2 points of damage.", "Attack with 4 dice."),
        ("It takes [dice] damage.", "2 damage, with no defence."),
        (
            "It takes [dice]x2 damage, DEX save for half.",
            "4 damage, with no defence. 1 🔰 on a DEX save to resist, and take half damage.",
        ),
        ("Touch a friend to restore [sum] hit points.", "Heals [sum]."),
        ("You regain [dice] HP.", "The caster: heals 2."),
        ("It gets -[dice] to hit for 3 rounds.", "The target: Zap for 3 rounds (−2 attack)."),
        ("You gain +[sum] Armour for [dice] hours.", "The caster: Zap until a rest (+2 defence)."),
        ("It is stunned for [dice] rounds. No save.", "The target: stunned for 2 rounds."),
        (
            "It takes [sum] damage and must save vs Constitution or be deafened for 1 round.",
            "Attack with 2 dice. The target: deaf for 1 round. "
            "1 🔰 on a CON save to resist, but for the damage.",
        ),
        (
            "It takes [sum] damage and you heal [dice] HP.",
            "Attack with 2 dice. The caster: heals 2.",
        ),
        (
            "You take [dice] damage, and an ally heals [sum] HP.",
            "Heals [sum]. The caster: 2 damage.",
        ),
        (
            "It gets -1 to Attack and Defense for one round.",
            "The target: Zap for 1 round (−1 attack and defence).",
        ),
        (
            "It must save or be nauseated for [dice] rounds.",
            "The target: nauseated for 2 rounds. 1 🔰 on a defence save to resist.",
        ),
        ("The next [sum] damage that it would take is ignored.", ""),
        ("If you take [dice] damage, it ends.", ""),
        ("A shield absorbs the next [sum] damage.", ""),
        ("Its weapon deals +[dice] damage.", ""),
        ("You take [sum] damage, and a door opens.", ""),
        ("Restore [dice] broken pots.", ""),
        ("Save a meal for [sum] days.", ""),
    ],
)
def test_the_proposal_for_hero_dice(text, rule):
    assert " ".join(mechanics(spell(text).hero, as_formulas(2))) == rule


def test_an_attack_is_told_by_its_dice_and_stays_damage_on_pips():
    written = spell("It takes [sum]+[dice] fire damage.")
    both = adapted(written)
    assert fill_in(both.hero.text, {"dice": 2}) == "It takes 3 attack dice of fire damage."
    assert (both.classic.kind, both.classic.amount) == ("damage", "[sum]+[dice]")
    assert unadapted(both) == written


@pytest.mark.parametrize(("thrown", "total"), [("k", 5), ("s", 2), ("ss", 5), ("kss!s", 13)])
def test_the_stand_in_for_sum_is_rounded_down_once(thrown, total):
    assert values_of(dice(thrown))["sum"] == total


@pytest.mark.parametrize(
    ("numbers", "told"),
    [
        (as_spans(2, 2, pips=False), "20 ft for 2–10 days."),
        (as_spans(2, 2, pips=True), "20 ft for 2–12 days."),
        (as_spans(1, 4, pips=False), "10–40 ft for 1–20 days."),
    ],
)
def test_before_the_throw_a_number_is_shown_from_its_least_to_its_most(numbers, told):
    assert each_formula(spell("[dice]x10 ft for [sum] days.").hero.text, numbers) == told
