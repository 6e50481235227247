import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.formulas import fill_in
from rules.magic.prose import with_formulas


def cast(text, **values):
    return fill_in(with_formulas(text)[0], {"dice": 3, "sum": 11} | values)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("[dice]x10ft", "30ft"),
        ("[dice]×10ft", "30ft"),
        ("[DICE] X 10 FT", "30 FT"),
        ("[sum]×40’", "440’"),
        ("20’+[dice]x10’", "50’"),
        ("20 ft. + [dice] x 10 ft.", "50 ft."),
        ("[sum]+1", "12"),
        ("[sum]+[dice]*10", "41"),
        ("10' x [dice]", "30'"),
        ("10 minutes times [dice]", "30 minutes"),
        ("2[dice] rats", "6 rats"),
        ("([dice]+1)x10 feet", "40 feet"),
        ("([dice]+1)d6", "4d6"),
        ("a ball ([dice]x10 ft) of fire", "a ball (30 ft) of fire"),
        ("[dice]x1,000 gp", "3000 gp"),
        ("[dice]x1.5 m", "4.5 m"),
        ("[dice]² or 2^[dice]", "9 or 8"),
        ("[sum]/2 rounds", "5 rounds"),
        ("[sum]/2 (rounded up)", "6 (rounded up)"),
        ("1/2x[sum]", "5"),
        ("6-[dice] days", "3 days"),
        ("+[dice]x2 to hit", "+6 to hit"),
        ("[dice]+1/day", "4/day"),
    ],
)
def test_arithmetic_round_a_value_is_worked_out(written, shown):
    assert cast(written) == shown


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("1d6+[dice]", "1d6+3"),
        ("[dice]+1d6", "3+1d6"),
        ("[dice]d6+2", "3d6+2"),
        ("1d[sum]+1", "1d11+1"),
        ("a [dice]-in-6 chance", "a 3-in-6 chance"),
        ("1-[dice] foes", "1-3 foes"),
        ("-[dice]+1", "-3+1"),
        ("[dice]+2 x level", "3+2 x level"),
        ("[dice]x10’ x [dice]x10’", "30’ x 30’"),
        ("10' x [dice]x10'", "10' x 30'"),
        ("[dice]x5’x[dice]x5’", "15’x15’"),
        ("1 hour + [dice]x10 minutes", "1 hour + 30 minutes"),
        ("[dice]/10 ft fallen", "3/10 ft fallen"),
        ("[dice]/0", "3/0"),
        ("2+2 and 10x10 are no spell's", "2+2 and 10x10 are no spell's"),
    ],
)
def test_what_is_not_one_number_is_not_joined(written, shown):
    assert cast(written) == shown


@pytest.mark.parametrize(
    "written",
    [
        *(
            "[dice x10ft",
            "dice]x10ft",
            "[dice}x10ft",
            "{dice}x10ft",
            "(dice)x10ft",
            "[ Dice ]x10ft",
        ),
        *("[[dice]]x10ft", "[dice]]x10ft", "[[dice]x10ft", "[dice]x10]ft", "[dice]x[10ft"),
        *("[dice x 10]ft", "[10xdice]ft", "[[dice]x10]ft", "[die]x10ft", "{[dice] × 10}ft"),
    ],
)
def test_a_value_is_found_whatever_its_brackets(written):
    assert cast(f"Out to {written} away.") == "Out to 30ft away."
    assert with_formulas(written)[1] == []


@pytest.mark.parametrize(
    ("written", "shown", "doubt"),
    [
        ("[dcie]x2", "6", "“[dcie]” was read as [dice]."),
        ("[summ]", "11", "“[summ]” was read as [sum]."),
    ],
)
def test_a_typo_or_an_unknown_value_is_told_of(written, shown, doubt):
    assert (cast(written), with_formulas(written)[1]) == (shown, [doubt])


def test_before_the_throw_only_the_number_of_dice_is_worked_out():
    text = with_formulas("[sum]+[dice]x10 ft, ([sum]+1)x[dice], [dice]x2")[0]
    assert fill_in(text, {"dice": 3}) == "[sum]+30 ft, ([sum]+1)×3, 6"


@given(
    base=st.integers(0, 999),
    step=st.integers(1, 999),
    dice=st.integers(1, 20),
    times=st.sampled_from(["x", "X", "×", "*", " x ", " × "]),
    plus=st.sampled_from(["+", " + "]),
    unit=st.sampled_from(["", "’", "'", "ft", " ft", " feet", "m", " minutes", "%", " HP"]),
    value=st.sampled_from(["[dice]", "[DICE]", "[Dice]"]),
)
def test_any_base_and_step_come_to_the_right_number(base, step, dice, times, plus, unit, value):
    written = f"Up to {base}{unit}{plus}{value}{times}{step}{unit}, at most."
    assert cast(written, dice=dice) == f"Up to {base + dice * step}{unit}, at most."


def test_the_numbers_in_the_docs_are_right():
    page = (Path(__file__).parents[3] / "docs" / "reference.md").read_text(encoding="utf-8")
    rows = re.findall(
        r"\| `(.*?)` \| (.*?) \|", page.split("### Numbers in a text")[1].split("## ")[0]
    )
    assert len(rows) > 5
    assert [cast(written) for written, _ in rows] == [shown for _, shown in rows]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("If you invest 4 [dice], it stays.", "If you invest 4 dice, it stays."),
        ("With 3 or more [DICE] it blinds.", "With 3 or more dice it blinds."),
        ("With 4 [dice] or more, [dice] fall.", "With 4 dice or more, 3 fall."),
        ("1 [dice]: a mouse. 2+ [dice]: a rat.", "1 die: a mouse. 2+ dice: a rat."),
        ("10 ft per [dice] invested", "10 ft per die invested"),
        ("once per [dice] rounds", "once per 3 rounds"),
        ("Gain 1 + [dice].", "Gain 4."),
    ],
)
def test_where_it_names_the_dice_it_is_not_their_number(written, shown):
    assert cast(written) == shown
