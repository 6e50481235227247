import json

import pytest
from click.testing import CliRunner

from device.cli import skulltray
from rules.magic.spellbook import built_in_text
from tests.support.spell_lists import HEADINGS, LINES, sample


@pytest.fixture
def spells(tmp_path):
    def run(content, *options):
        (file := tmp_path / "list.txt").write_bytes(
            content if type(content) is bytes else content.encode()
        )
        return CliRunner().invoke(skulltray, ["spells", str(file), *options])

    return run


def texts(result):
    assert result.exit_code == 0, result.output
    return {each["name"]: each["text"] for each in map(json.loads, result.stdout.splitlines())}


def test_each_spell_is_a_line_of_json_with_its_dice_worked_out(spells):
    result = spells(f"\ufeff{LINES}\n{HEADINGS}".replace("\n", "\r\n"), "--dice", "3", "--json")
    found = texts(result)
    assert len(found) == 17
    assert found["Cinder Spit"] == "A creature within 50’ takes [sum] fire damage."
    assert found["Wick Whip"].endswith("[sum]+3 damage. (R: 50' T: 3 creatures D: instant)")
    assert "Line 1, left out as a title or a remark: Twelve Hedge Spells" in result.stderr
    assert result.stderr.endswith("17 spells, 6 mishaps, 3 dooms, 1 to check.\n")


def test_every_line_and_column_is_accounted_for(spells):
    text = sample("spells-metadata-rows.csv")
    account = json.loads(spells(text, "--lines", "--json").stdout)
    assert [each["use"] for each in account["columns"]][::4] == ["name", "text"]
    assert [each["use"] for each in account["lines"]][1:4] == [
        "left out as a title or a remark",
        "the headings of a table",
        "the spell Bramble Wall",
    ]
    result = spells(sample("wizard-school.txt"), "--json")
    first = json.loads(result.stdout.splitlines()[0])
    assert (first["school"], first["lines"]) == ("Lamp Wizard", [11, 12, 13])
    assert "Line 7, a cantrip: 1. Light a candle" in result.stderr


def test_a_toml_book_says_what_each_spell_does(spells):
    found = texts(spells(built_in_text(), "--dice", "2", "--json"))
    assert found["Magic Missile"].startswith("Attack with 3 dice.")
    assert "out to 40 ft" in found["Light"] and "D: 4 hours" in found["Light"]


def test_a_person_sees_the_formulas_the_proposal_and_what_to_check(spells):
    lines = spells(LINES).stdout.splitlines()
    assert lines[1].endswith("20+[dice]×10’ takes [sum] fire damage. → Attack with [dice] dice.")
    assert lines[10].endswith("[check: “[level]” was left as it is written.]")


@pytest.mark.parametrize(
    ("content", "told"),
    [
        ("[[spell]]\nname = 'Zap'", "list.txt: Spell 'Zap': range is missing"),
        ("Zap: café".encode("latin-1"), "list.txt is not UTF-8 text"),
        (" \n", "list.txt: it is empty"),
        ("a" * 200_001, "200,001 characters, and the most is 200,000"),
    ],
    ids=["toml", "encoding", "empty", "long"],
)
def test_a_file_that_cannot_be_read_is_named(spells, content, told):
    result = spells(content, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert told in result.stderr
