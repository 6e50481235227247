"""Every list here was written for these tests."""

import re
from random import Random
from textwrap import fill

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import RuleError
from rules.magic.drafts import read_pasted
from tests.support.spell_lists import HEADINGS, LINES, PIECES, check_any_text, shown

# Names and texts that could be taken for something else. Each is shown for 3 dice and a sum of 11.
NAMES = [
    *("Pick Pocket", "Doom", "Aura of Doom", "Steal Spells", "St. Odo’s Bell", "X-Ray Eyes"),
    *("Speak with turnips", "Failure", "Knock, Greater", "10' Pole", "Roll Over", "Fly"),
    *("Shrink/Grow", "Où Es-Tu?", "Искра", "Target Practice", "Wall (Stone)", "Range Finder"),
]
TEXTS = {
    "A hedge [dice]x10ft long grows where you point.": "A hedge 30ft long grows where you point.",
    "It honks “Thief!” for [sum] hours.": "It honks “Thief!” for 11 hours.",
    "Name one thing - a key, a cat: it comes.": "Name one thing - a key, a cat: it comes.",
    "[dice] doors open. They shut again at dawn.": "3 doors open. They shut again at dawn.",
    "You hear every whisper": "You hear every whisper",
    "Everything within 20’+[dice]x10’ of the place where you stand is covered in a fine blue "
    "dust that clings for [sum]+1 days and cannot be washed off.": "Everything within 50’ of the "
    "place where you stand is covered in a fine blue dust that clings for 12 days and cannot be "
    "washed off.",
}
STATS = "R: 50' T: [dice] creatures D: [sum] rounds"
ONE_LINE = [
    *("{name}: {text}", "{n}. {name}: {text}", "{n}) {name} - {text}", "{n} {name}: {text}"),
    *("- {name}: {text}", "• {name} — {text}", "**{name}**: {text}", "{n}. **{name}.** {text}"),
    *("{n}\t{name}\t{text}", "| {n} | {name} | {text} |", "  {n:>2}.\t{name} : {text}"),
    *("#{n} {name} – {text}", "{n}\n{name}: {text}", "* *{name}:* {text}", "1. {name}: {text}"),
]
WITH_STATS = [
    *("{name}\n{stats}\n{text}", "{n}. {name}\n{stats}\n{text}", "## {name}\n\n{stats}\n\n{text}"),
    *("**{n}. {name}**\n*{stats}*\n{text}", "  {n}. {name}\n    {stats}\n    {text}"),
    *("{n}. {name} {stats}\n{text}", "{name} ({stats}) {text}", "{name}:\n{stats}\n{text}"),
    "{name}\nRange: 50'\nTarget: [dice] creatures\nDuration: [sum] rounds\nEffect: {text}",
    "{n}. {name}\n**R:** 50' | **T:** [dice] creatures | **D:** [sum] rounds\n{text}",
    "{n}. {name}\nR:50', T[dice] creatures, D; [sum] rounds\n{text}",
]
WITHOUT_STATS = ["{n}. {name}\n{text}", "### {name}\n{text}", "**{name}**\n{text}"]
TITLES = [
    "",
    "Forty Odd Spells\n",
    "# GLOG: a few spells\n\n",
    "100 SPELLS\n---\n",
    "Odds and Ends\n\n",
]


def names(text):
    return [spell.name for spell in read_pasted(text).spells]


def laid_out(layout, seed):
    rng = Random(seed)
    spells = [(name, rng.choice([*TEXTS])) for name in rng.sample(NAMES, len(NAMES))]
    blocks = [layout.format(n=n, name=a, text=b, stats=STATS) for n, (a, b) in enumerate(spells, 1)]
    return rng.choice(TITLES) + rng.choice(["\n", "\n\n", "\r\n"]).join(blocks), spells


@pytest.mark.parametrize("case", [str, str.upper])
@pytest.mark.parametrize("layout", ONE_LINE + WITH_STATS + WITHOUT_STATS)
def test_every_spell_comes_through_in_any_layout(layout, case):
    for seed in range(8):
        text, spells = laid_out(layout, seed)
        read = read_pasted(case(text)).spells
        found = [(s.name, re.sub("(?i)^effect: ", "", shown(s.hero.text)), s.doubt) for s in read]
        assert found == [(case(name), case(TEXTS[words]), "") for name, words in spells], text
        reach = case("50', 3 creatures, 11 rounds") if layout in WITH_STATS else ""
        assert {shown(each.reach) for each in read} == {reach}, text


@pytest.mark.parametrize("layout", ["{n}. {name}: {text}", "{name}: {text}", WITH_STATS[1]])
def test_lines_that_a_page_has_wrapped_are_joined(layout):
    for seed in range(8):
        text, spells = laid_out(layout, seed)
        wrapped = "\n".join(fill(line, 64, break_on_hyphens=False) for line in text.splitlines())
        found = [(each.name, shown(each.hero.text)) for each in read_pasted(wrapped).spells]
        assert found == [(name, TEXTS[words]) for name, words in spells], wrapped


def test_a_list_of_lines():
    pasted = read_pasted(LINES)
    texts = {each.name: shown(each.hero.text) for each in pasted.spells}
    assert len(texts) == 12
    assert texts["Word of Power: Sit"] == "A dog, or 4 smaller beasts, sits down."
    assert texts["Tallow Twin"] == "A wax copy of you stands for 3 minutes."
    assert texts["Well Wish"] == "A well deepens by 15 feet, or by [level] feet at full moon."
    assert [each.name for each in pasted.spells if each.doubt] == ["Well Wish"]
    assert [line[:12] for line in pasted.left_out] == ["Twelve Hedge", "Here are som"]


def test_a_list_of_headings_with_its_mishaps_and_dooms():
    pasted = read_pasted(HEADINGS)
    assert [(each.name, shown(each.reach)) for each in pasted.spells] == [
        ("Wick Whip", "50', 3 creatures, instant"),
        ("Soot Veil", "touch, one creature, 11 rounds"),
        ("Borrowed Dawn", "30’, 15’ square, 3 hours"),
        ("Snuff", "30 ft, 4 flames, instant"),
        ("Glass Skin", "0, self, 3 rounds"),
    ]
    assert pasted.spells[1].hero.text.endswith("\nNote: it washes off in the rain.")
    assert pasted.spells[2].hero.text.endswith("\n4. Sunshine: the birds sing.")
    mishaps = [shown(each.text) for each in pasted.perils.mishaps]
    assert mishaps[:3] == [*["Your eyebrows burn off."] * 2, "You smell of lamp oil for 6 days."]
    assert (len(mishaps), len(pasted.perils.dooms)) == (6, 3)


def test_the_forms_may_be_mixed_in_one_list():
    assert names(f"{LINES}\n{HEADINGS}") == names(LINES) + names(HEADINGS)
    mixed = (
        f"Hum: You hum.\n\n1. Zap\n{STATS}\nIt stings.\n\nNod: You nod.\nWink\n{STATS}\nYou wink."
    )
    assert names(mixed) == ["Hum", "Zap", "Nod", "Wink"]


def test_numbering_may_start_again_under_a_subtitle():
    text = "Common Spells\n1. Hum - You hum.\n2. Nod - You nod.\n\nFire\n1. Zap - It stings.\n\n"
    pasted = read_pasted(f"{text}\n1. Wink - You wink.")
    assert [each.name for each in pasted.spells] == ["Hum", "Nod", "Zap", "Wink"]
    assert pasted.left_out == ("Common Spells", "Fire")


def test_a_schools_title_perk_and_drawback_are_no_spells():
    head = ("Wizard School: Chandler", "Perk: You see by candles.", "Drawback: You drip.")
    pasted = read_pasted("\n".join((*head, "", "1. Hum - You hum.", "2. Nod - You nod.")))
    assert ([each.name for each in pasted.spells], pasted.left_out) == (["Hum", "Nod"], head)


@pytest.mark.parametrize("between", ",;")
def test_a_spreadsheets_csv_is_a_table(between):
    rows = "My spells,,\nName,Range,Effect\n"
    rows += 'Hum,[dice]x5 ft,"You hum, and\nsay ""la""."\nNod,0,You nod.'
    hum, nod = read_pasted(rows.replace(",", between)).spells
    assert (hum.name, shown(hum.range), nod.hero.text) == ("Hum", "15 ft", "You nod.")
    assert hum.hero.text == f'You hum{between} and say "la".'


def test_a_csv_may_number_its_rows_and_have_its_columns_in_any_order():
    (hum,) = read_pasted("d6,Effect,Range,Spell\n1,You hum.,touch,Hum").spells
    assert (hum.name, hum.range, hum.hero.text) == ("Hum", "touch", "You hum.")


def test_a_table_names_its_columns():
    table = "d6 | Spell | Range | Effect\n--|--|--|--\n1 | Hum | [dice]x5' | You hum.\n"
    (spell,) = read_pasted(table).spells
    assert (spell.name, shown(spell.range), spell.hero.text) == ("Hum", "15'", "You hum.")


@pytest.mark.parametrize("number", ["", "2. "])
@pytest.mark.parametrize(
    ("line", "name", "doubt"),
    [
        ("Throw [dice] knives at whoever is nearest.", "Throw dice knives at…", "No name"),
        ("Fly", "Fly", "No text"),
        ("Hum: Again.", "Hum (2)", "used twice"),
        ("Odd: It lasts {until [dice] dawns.", "Odd", "left as"),
    ],
)
def test_a_spell_that_is_not_understood_is_kept_and_marked(number, line, name, doubt):
    text = f"{number and '1. '}Hum: You hum.\n{number}{line}\n{number and '3. '}Nod: You nod."
    first, odd, last = read_pasted(text).spells
    assert (first.doubt, odd.name, last.name) == ("", name, "Nod")
    assert doubt in odd.doubt
    assert line.split()[-1] in odd.hero.text


def test_a_spell_too_long_for_one_is_kept_in_parts():
    parts = read_pasted("Saga: " + "And so on. " * 1500).spells
    assert [each.name for each in parts] == ["Saga", "Saga (2)"]
    assert " ".join(each.hero.text for each in parts) == ("And so on. " * 1500).strip()


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("a" * 200_001, "the most is 200,000"),
        ("Hum: You hum.\n" * 501, "501 spells, and the most is 500"),
        ("a\n" * 5001, "5,001 lines"),
        ("Hum: " + "[dice] " * 10_001, "10,001 numbers and brackets"),
    ],
    ids=["characters", "spells", "lines", "values"],
)
def test_a_list_past_a_limit_is_refused_by_it(text, told):
    with pytest.raises(RuleError, match=told):
        read_pasted(text)


WORDS = st.from_regex(r"[Qq]w[a-c]{6}", fullmatch=True)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | WORDS | st.text(max_size=3), max_size=40).map("".join))
def test_any_text_gives_spells_that_can_be_saved_and_shared_and_loses_no_word(text):
    check_any_text(text)
