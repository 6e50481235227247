import json
from fractions import Fraction

import pytest

from device.cli import main


@pytest.fixture
def skulltray(monkeypatch, capsys):
    def run(line):
        monkeypatch.setattr("sys.argv", ["skulltray", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("line", "outcomes"),
    [
        ("challenge 3 3", {"win": "55/108", "lose": "53/108"}),
        ("challenge 1 1 --trained --other-trained", {"win": "1/3", "lose": "2/3"}),
        ("challenge 0 3", {"win": "0", "lose": "1"}),
        ("contest 3 3", {"win": "11/32", "draw": "5/16", "lose": "11/32"}),
        ("test 3 --need 2", {"success": "1/2", "failure": "1/2"}),
        ("save 3 --need 2", {"success": "7/27", "failure": "20/27"}),
        ("attack 3 3", {"hit": "55/108", "miss": "53/108"}),
        ("attack 3 3 --rules heroquest --monster", {"hit": "595/864", "miss": "269/864"}),
        ("attack 3 3 --rules Funkoverse", {"hit": "23753/46656", "miss": "22903/46656"}),
        ("battle 1 --units 2", {"losses": "1/6", "retreat": "1/3", "unharmed": "1/2"}),
        ("cast 3", {"safe": "1/6", "mishap": "2/3", "doom": "1/6"}),
        ("cast 3 --backlash pips", {"safe": "5/9", "mishap": "5/12", "doom": "1/36"}),
        (
            "stones BFFJ --ability Y --difficulty 2",
            {"success": "11/36", "partial": "7/18", "failure": "11/36"},
        ),
        (
            "stones b --ability agility --difficulty 1 --skill 3 --reroll",
            {"success": "4/9", "partial": "4/9", "failure": "1/9"},
        ),
        (
            "stones A --ability X --against C --against-ability Z",
            {"success": "2/9", "partial": "5/9", "failure": "2/9"},
        ),
    ],
)
def test_json_is_one_line_of_exact_fractions(skulltray, line, outcomes):
    status, out, err = skulltray(f"odds {line} --json")
    assert (status, err, out.count("\n")) == (0, "", 1)
    assert json.loads(out)["outcomes"] == outcomes
    assert sum(map(Fraction, json.loads(out)["spread"].values())) == 1


def test_the_chart_has_the_outcomes_and_the_spread(skulltray):
    lines = skulltray("odds challenge 3 3")[1].splitlines()
    assert lines[0].split() == ["win", "50.9%", "█" * 15, "55/108"]
    assert [line.split()[0] for line in lines[3:]] == ["Margin", "−3", "−2", "−1", *"0123"]


def test_the_chart_never_rounds_to_certainty(skulltray):
    out = skulltray("odds test 40 --need 1")[1]
    assert [line.split()[1] for line in out.splitlines()[:2]] == [">99.9%", "<0.1%"]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("challenge 101 3", "0 to 100 dice, not '101'"),
        ("challenge 3 -1", "'CHALLENGEE': a pool holds 0 to 100 dice"),
        ("cast many", "not 'many'"),
        ("test 3", "--need"),
        ("attack 3 3 --rules cthulhu-wars", "odds battle"),
        ("stones BFFK --ability Y --difficulty 2", "no die 'K'"),
        ("stones BFFJ --ability W --difficulty 2", "no ability 'W'"),
        ("stones BFFJ --ability Y", "either --difficulty or --against"),
        (f"stones {'J' * 101} --ability Y --difficulty 2", "1 to 100 stones dice"),
    ],
)
def test_a_mistake_is_one_line_on_standard_error(skulltray, line, told):
    status, out, err = skulltray(f"odds {line} --json")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert told in err
