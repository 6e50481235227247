"""Every list here was written for these tests."""

import re
from random import Random
from textwrap import fill

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import RuleError
from rules.magic.drafts import read_pasted
from tests.support.spell_lists import HEADINGS, LINES, PIECES, check_any_text, sample, shown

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


def read(text):
    """With no question."""
    pasted = read_pasted(text)
    assert pasted.paste.questions == [], text
    return pasted.book


def left_out(pasted):
    return [each.text for each in pasted.paste.lines if each.use.startswith("left out")]


def names(text):
    return [spell.name for spell in read(text).spells]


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
        got = read(case(text)).spells
        found = [(s.name, re.sub("(?i)^effect: ", "", shown(s.hero.text)), s.doubt) for s in got]
        assert found == [(case(name), case(TEXTS[words]), "") for name, words in spells], text
        reach = case("50', 3 creatures, 11 rounds") if layout in WITH_STATS else ""
        assert {shown(each.reach) for each in got} == {reach}, text


@pytest.mark.parametrize("layout", ["{n}. {name}: {text}", "{name}: {text}", WITH_STATS[1]])
def test_lines_that_a_page_has_wrapped_are_joined(layout):
    for seed in range(8):
        text, spells = laid_out(layout, seed)
        wrapped = "\n".join(fill(line, 64, break_on_hyphens=False) for line in text.splitlines())
        found = [(each.name, shown(each.hero.text)) for each in read(wrapped).spells]
        assert found == [(name, TEXTS[words]) for name, words in spells], wrapped


def test_a_list_of_lines():
    pasted = read_pasted(LINES)
    texts = {each.name: shown(each.hero.text) for each in pasted.book.spells}
    assert len(texts) == 12
    assert texts["Word of Power: Sit"] == "A dog, or 4 smaller beasts, sits down."
    assert texts["Tallow Twin"] == "A wax copy of you stands for 3 minutes."
    assert texts["Well Wish"] == "A well deepens by 15 feet, or by [level] feet at full moon."
    assert [each.name for each in pasted.book.spells if each.doubt] == ["Well Wish"]
    assert [line[:12] for line in left_out(pasted)] == ["Twelve Hedge", "Here are som"]


def test_a_list_of_headings_with_its_mishaps_and_dooms():
    pasted = read_pasted(HEADINGS)
    assert [(each.name, shown(each.reach)) for each in pasted.book.spells] == [
        ("Wick Whip", "50', 3 creatures, instant"),
        ("Soot Veil", "touch, one creature, 11 rounds"),
        ("Borrowed Dawn", "30’, 15’ square, 3 hours"),
        ("Snuff", "30 ft, 4 flames, instant"),
        ("Glass Skin", "0, self, 3 rounds"),
    ]
    assert pasted.book.spells[1].hero.text.endswith("\nNote: it washes off in the rain.")
    assert pasted.book.spells[2].hero.text.endswith("\n4. Sunshine: the birds sing.")
    mishaps = [shown(each.text) for each in pasted.book.perils.mishaps]
    assert mishaps[:3] == [*["Your eyebrows burn off."] * 2, "You smell of lamp oil for 6 days."]
    assert (len(mishaps), len(pasted.book.perils.dooms)) == (6, 3)


def test_the_forms_may_be_mixed_in_one_list():
    assert names(f"{LINES}\n{HEADINGS}") == names(LINES) + names(HEADINGS)
    mixed = (
        f"Hum: You hum.\n\n1. Zap\n{STATS}\nIt stings.\n\nNod: You nod.\nWink\n{STATS}\nYou wink."
    )
    assert names(mixed) == ["Hum", "Zap", "Nod", "Wink"]


def test_numbering_may_start_again_under_a_subtitle():
    text = "Common Spells\n1. Hum - You hum.\n2. Nod - You nod.\n\nFire\n1. Zap - It stings.\n\n"
    pasted = read_pasted(f"{text}\n1. Wink - You wink.")
    assert [each.name for each in pasted.book.spells] == ["Hum", "Nod", "Zap", "Wink"]
    assert left_out(pasted) == ["Common Spells", "Fire"]


def test_a_school_keeps_all_of_its_parts_and_a_second_has_its_own():
    lamp = sample("wizard-school.txt")
    other = "Chandler\n\nPerk: You drip.\n\n1. Hum - You hum.\n\nMishaps\n1. Take 1 damage."
    book = read(f"{lamp}\nWizard School: {other}")
    first, second = book.schools
    assert (first.name, first.perk) == ("Lamp Wizard", "You see by any flame.")
    assert first.drawback == "You cannot cast while wet."
    assert first.cantrips == ("Light a candle by pointing.", "Make your shadow wave.")
    assert first.spells == (
        "Ember Dart",
        "Warm Hands",
        "Soot Cloud",
        "Drowse",
        "Flare",
        "Long Wick",
    )
    assert [each.harm for each in first.mishaps] == ["", "1d6", "", "", "", ""]
    assert (first.mishaps[3].condition, first.mishaps[3].rounds) == ("blind", "1d6")
    assert [each.text for each in first.dooms][1:] == ["You are wax for a week.", "You melt."]
    assert (second.name, second.spells, second.mishaps[0].harm) == ("Chandler", ("Hum",), "1")
    assert not (book.perils.mishaps or book.perils.dooms)
    assert read(other).schools == (second,)


def test_a_second_table_of_mishaps_is_asked_about():
    text = "Mishaps\n1. Ow.\n2. Oh.\n\nMishaps\n1. Ah."
    assert "Line 5: This is a second table" in read_pasted(text).paste.questions[0]


def test_a_spreadsheet_gives_a_spell_for_each_row():
    assert [
        (s.name, s.range, s.hero.kind) for s in read(sample("spells-spell-name.csv")).spells
    ] == [
        ("Zap", "30 ft", "attack"),
        ("Mend", "touch", "heal"),
    ]
    spells = read(sample("spells-metadata-rows.csv")).spells
    assert [each.duration for each in spells] == ["[dice] hours", "[sum] rounds", "instant"]
    assert read(sample("spells-column-order.csv")).spells == spells


def test_a_column_is_asked_about_until_it_is_given_a_use():
    text = "Zauber;Weite;Wirkung\nHum;30 ft;You hum.\nNod;touch;You nod."
    paste = read_pasted(text).paste
    assert len(paste.questions) == 3
    answers = {c.key: use for c, use in zip(paste.columns, ("name", "range", "text"), strict=True)}
    pasted = read_pasted(text, answers)
    assert (pasted.paste.questions, pasted.book.spells[1].range) == ([], "touch")
    assert "Two columns give the name" in read_pasted("Name,Spell,Text\na,b,c").paste.questions[0]


def test_spells_are_joined_and_split_by_answers_that_outlast_an_edit():
    text = "Hum: You hum.\nEcho: It comes back.\n\nZap\nR: touch\nIt stings.\nNote: You write."
    lines = read_pasted(text).paste.lines
    answers = {lines[1].key: "join", lines[-1].key: "spell"}
    spells = read_pasted(f"Nod: You nod.\n{text}", answers).book.spells
    assert [(each.name, each.hero.text) for each in spells[1:]] == [
        ("Hum", "You hum.\nEcho: It comes back."),
        ("Zap", "It stings."),
        ("Note", "You write."),
    ]


@pytest.mark.parametrize("between", ",;")
def test_a_spreadsheets_csv_is_a_table(between):
    rows = "My spells,,\nName,Range,Effect\n"
    rows += 'Hum,[dice]x5 ft,"You hum, and\nsay ""la""."\nNod,0,You nod.'
    hum, nod = read(rows.replace(",", between)).spells
    assert (hum.name, shown(hum.range), nod.hero.text) == ("Hum", "15 ft", "You nod.")
    assert hum.hero.text == f'You hum{between} and say "la".'


def test_a_csv_may_number_its_rows_and_have_its_columns_in_any_order():
    (hum,) = read("d6,Effect,Range,Spell\n1,You hum.,touch,Hum").spells
    assert (hum.name, hum.range, hum.hero.text) == ("Hum", "touch", "You hum.")


def test_a_table_names_its_columns():
    table = "d6 | Spell | Range | Effect\n--|--|--|--\n1 | Hum | [dice]x5' | You hum.\n"
    (spell,) = read(table).spells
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
    first, odd, last = (pasted := read_pasted(text)).book.spells
    assert [each[:7] for each in pasted.paste.questions] == ["Line 2:"] * doubt.startswith("No ")
    assert (first.doubt, odd.name, last.name) == ("", name, "Nod")
    assert doubt in odd.doubt
    assert line.split()[-1] in odd.hero.text


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("a" * 200_001, "the most is 200,000"),
        ("Hum: You hum.\n" * 501, "501 spells, and the most is 500"),
        ("a\n" * 5001, "5,001 lines"),
        ("Hum: " + "[dice] " * 10_001, "10,001 numbers and brackets"),
        ("Saga: " + "And so on. " * 1500, "in the spell of line 1, and the most is 9,800"),
        ("Mishaps\n1-37. Ow.", "37 mishaps, and the most is 36"),
        ('Name,Text\nHum,"You hum.\nNod,You nod.', "Line 2: a cell's quotation mark"),
    ],
    ids=["characters", "spells", "lines", "values", "text", "mishaps", "quotation"],
)
def test_a_list_past_a_limit_is_refused_by_it(text, told):
    with pytest.raises(RuleError, match=told):
        read_pasted(text)


WORDS = st.from_regex(r"[Qq]w[a-c]{6}", fullmatch=True)


@settings(max_examples=300, derandomize=True)
@given(
    st.lists(st.sampled_from(PIECES) | WORDS | st.text("abÉ火12.", max_size=3), max_size=40).map(
        "".join
    )
)
def test_any_text_gives_spells_that_can_be_saved_and_shared_and_loses_no_word(text):
    check_any_text(text)
