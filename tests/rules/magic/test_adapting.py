import re
from pathlib import Path

import pytest

from rules.effects import Change
from rules.faces import Die
from rules.formulas import each_formula, fill_in, work_out
from rules.magic.adapting import PERIL_RULES, SPELL_RULES, adapted, unadapted
from rules.magic.describing import as_formulas, as_spans, mechanics
from rules.magic.drafts import read_pasted
from rules.magic.values import values_of
from tests.support.playing import dice
from tests.support.spell_lists import sample


def spell(text):
    return read_pasted(f"Zap: {text}").drafts[0].read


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
        (
            "A bolt leaps. The target takes [dice] damage. Save for half.",
            "2 damage, with no defence. 1 🔰 on a defence save to resist, and take half damage.",
        ),
        ("Heals [sum] HP.", "Heals [sum]."),
        ("You regain [dice] HP.", "The caster: heals 2."),
        ("The target takes 1d6 damage.", "1d6 damage, with no defence."),
        ("It gets -[dice] to attack for 3 rounds.", "The target: Zap for 3 rounds (−2 attack)."),
        ("You gain +1 Defense for [dice] hours.", "The caster: Zap until a rest (+1 defence)."),
        (
            "It is stunned for [dice] rounds. No save.",
            "The target: stunned for 2 rounds (no turns).",
        ),
        ("Deal [sum] damage. You heal [dice] HP.", "Attack with 2 dice. The caster: heals 2."),
        (
            "It must make a CON save or be deafened for one round.",
            "The target: deaf for 1 round. 1 🔰 on a CON save to resist.",
        ),
        ("It glows for [dice] rounds.", "The target: Zap for 2 rounds."),
        ("It glows for [dice] hours.", "The target: Zap (for 2 hours) until a rest."),
        ("It glows for [dice] days.", ""),
        ("You take [sum] damage, and a door opens.", ""),
        ("You raise a wall. It takes [sum] damage.", ""),
        ("When it lies, a bell rings. The target takes [sum] damage.", ""),
        ("Choose one. The target takes [sum] damage. The target heals [sum] HP.", ""),
        ("The target takes [dice] damage. A save negates this.", ""),
        ("The target heals [sum] HP. The undead are harmed instead.", ""),
        ("The target takes [sum] less damage.", ""),
        ("An ally deals [sum] damage.", ""),
        ("R: self D: 0\nAll creatures take [dice] damage.", ""),
        ("R: self D: 0\nHeals [dice] HP.", "The caster: heals 2."),
        (
            "It must save or be deafened for 2 turns. It takes [dice] damage.",
            "2 damage, with no defence. The target: deaf for 2 rounds. "
            "1 🔰 on a defence save to resist, but for the damage.",
        ),
        ("The target takes [dice] damage. This works only on liars.", ""),
        ("R: touch T: ally D: 0\nTake [dice] damage.", ""),
        (
            "R: touch T: ally D: 2 rounds\nThorns meet any blow. The enemy takes [dice] damage.",
            "The target: Zap for 2 rounds.",
        ),
        ("The target takes [dice] damage each round.", ""),
        ("The next [sum] damage that it would take is ignored.", ""),
        ("If you take [dice] damage, it ends.", ""),
        ("A shield absorbs the next [sum] damage.", ""),
        ("Its weapon deals +[dice] damage.", ""),
        ("Restore [dice] broken pots.", ""),
        ("Save a meal for [sum] days.", ""),
        ("Anyone who strikes you is burnt. The enemy takes [dice] damage.", ""),
        ("Should a blow land, the ward bursts. The target takes [dice] damage.", ""),
        ("The target takes [dice] damage. (Save negates.)", ""),
    ],
)
def test_the_proposal_for_hero_dice(text, rule):
    assert " ".join(mechanics(spell(text).hero, as_formulas(2))) == rule


def test_a_ward_is_its_own_text_for_its_duration_and_no_other_rule():
    text = sample("spells-wards.txt")
    spells = read_pasted(text).book.spells
    assert [each.hero.text for each in spells] == text.splitlines()[2::4]
    for each in spells:
        on = "caster" if each.name == "Iron Hide" else None
        assert each.hero.effects == (Change(on=on, condition=each.name, rounds="[dice]"),)
        assert (each.hero.kind, each.hero.save, each.classic) == ("effect", "", None)


def test_a_negation_is_only_text_and_a_decimal_comma_is_read():
    skin, hex_, eu = read_pasted(sample("spells-negation.txt")).book.spells
    assert mechanics(skin.hero, as_formulas(4)) == mechanics(hex_.hero, as_formulas(4)) == []
    assert fill_in(eu.hero.text, {"dice": 4}) == "Lasts 2 hours"
    assert mechanics(eu.hero, as_formulas(4)) == ["The target: Eu (for 2 hours) until a rest."]


def test_a_value_that_is_compared_stays_in_its_sentence_with_its_number_beside():
    text = spell("It lasts [sum] days. If [sum] is greater than 10, it stays.").hero.text
    told = "It lasts 8 days. If [sum] is greater than 10, it stays. ([sum] = 8)"
    assert fill_in(text, {"dice": 2, "sum": 8}) == told
    assert fill_in(text, {"dice": 2}) == text


def test_the_highest_and_lowest_dice_are_worked_out():
    dart, hands, cloud = read_pasted(sample("spells-highest-lowest.txt")).book.spells
    values = values_of([Die("skull", "5"), Die("shield", "3"), Die("special", "1")])
    assert (dart.hero.kind, work_out(dart.hero.amount, values)) == ("damage", 5)
    assert (hands.hero.kind, work_out(hands.hero.amount, values)) == ("heal", 1)
    assert fill_in(cloud.hero.text, values) == "Smoke fills a 10' cube."
    assert cloud.hero.effects[0].terms(values).rounds == 5


@pytest.mark.parametrize(
    ("text", "does"),
    [
        ("Take 1 damage.", {"harm": "1"}),
        ("Ow! You take 1d6 fire damage.", {"harm": "1d6"}),
        ("Deaf for 1d6 rounds.", {"condition": "deaf", "rounds": "1d6"}),
        ("You sprout wax for 2 rounds.", {"condition": "You sprout wax", "rounds": "2"}),
        ("Take 1d8 damage.", {"harm": "1d8"}),
        ("Deaf for 2d10 rounds.", {"condition": "deaf", "rounds": "2d10"}),
        ("Take 1 damage whenever you lie.", {}),
        ("An ally takes 1 damage.", {}),
    ],
)
def test_a_mishap_has_a_rule_only_by_a_listed_sentence(text, does):
    assert read_pasted(f"Mishaps\n1. {text}").book.perils.mishaps == (Change(text=text, **does),)


def test_each_rule_that_the_preview_offers_or_the_docs_list_gives_one():
    page = (Path(__file__).parents[3] / "docs" / "reference.md").read_text(encoding="utf-8")
    listed = re.findall(r"`([A-Z].*?\.)`", page.split("| Sentence | Rule |")[1].split("\n\n")[0])
    assert len(listed) > 8
    text = "Zap: It hums.\n\nMishaps\n1. It hums."
    zap, mishap = read_pasted(text).drafts
    for sentence in (*SPELL_RULES, *listed):
        (ruled,) = read_pasted(text, {zap.key: sentence}).book.spells
        assert ruled.hero.text == "It hums." and mechanics(ruled.hero, as_formulas(2)), sentence
    for sentence in PERIL_RULES:
        (ruled,) = read_pasted(text, {mishap.key: sentence}).book.perils.mishaps
        assert ruled.text == "It hums." and ruled.touches_sheets, sentence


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
