import json
import re

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from calibration.dice.files import read_set
from device.cli import skulltray
from tests.support.taught_dice import DIE, labelled_folder

MARKS = ["fork", "coil", "blank"]


def run(*arguments, typed=""):
    return CliRunner().invoke(skulltray, list(map(str, arguments)), typed, catch_exceptions=False)


def answer(*arguments):
    result = run(*arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


@pytest.fixture
def labels(tmp_path):
    return labelled_folder(tmp_path / "photos", MARKS * 2, MARKS * 2)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "runes.json"


def rewrite(labels, change):
    lines = [json.loads(line) for line in labels.read_text().splitlines()]
    labels.write_text(
        "".join(json.dumps(line | {"dice": change(line["dice"])}) + "\n" for line in lines)
    )


def test_a_set_taught_from_labels_reads_other_photos(labels, out, tmp_path):
    rewrite(labels, lambda dice: [dice[0] | {"face": "Skull", "x": dice[0]["x"] + 12}, *dice[1:4]])
    taught = answer("teach", labels, "--out", out, "--sides", "coil=2")
    assert taught == {"marks": {"fork": 4, "coil": 2, "blank": 2}, "tested": 8, "right": 8}
    assert [(m.face, m.sides) for m in read_set(out).marks] == [
        ("skull", None),
        ("coil", 2),
        ("blank", None),
    ]
    others = labelled_folder(tmp_path / "others", MARKS * 5, seed=7)
    assert answer("score", others, "--dice", out)["dice_right"] == 1
    counts = answer("read", others.with_name("0.jpg"), "--dice", out)["counts"]
    assert counts == {"skull": 5, "shield": 0, "special": 0, "coil": 5, "blank": 5}


def blank_out(labels):
    for path in labels.parent.glob("*.jpg"):
        cv2.imwrite(str(path), np.full((480, 640, 3), 90, np.uint8))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (blank_out, "No dice were found"),
        (lambda labels: rewrite(labels, lambda dice: []), "labels no dice"),
        (lambda labels: rewrite(labels, lambda dice: dice[:1]), "Only one mark, 'fork'"),
        (
            lambda labels: rewrite(labels, lambda dice: [dice[0] | {"x": 900}]),
            "line 1, die 1 does not fit",
        ),
        (lambda labels: labels.write_text(labels.read_text() + "{broken"), "line 3 is not JSON"),
        (lambda labels: labels.with_name("1.jpg").unlink(), "line 2: "),
    ],
)
def test_a_refusal_names_the_cause_and_keeps_the_old_set(labels, out, spoil, cause):
    out.write_text("the old set")
    spoil(labels)
    result = run("teach", labels, "--out", out)
    assert result.exit_code == 1
    assert cause in result.stderr
    assert out.read_text() == "the old set"


def test_no_input_is_ever_written_over(labels, tmp_path):
    before = labels.read_bytes()
    assert "being read" in run("teach", labels, "--out", labels).stderr
    assert "being read" in run("score", labels, "--report", labels).stderr
    assert "no folder" in run("teach", labels, "--out", tmp_path / "a" / "b").stderr
    assert labels.read_bytes() == before


def test_a_folder_is_grouped_shown_and_then_named(labels, out):
    unnamed = run("teach", labels.parent, "--out", out)
    groups = int(re.search(r"12 dice fall into (\d+) groups", unnamed.stderr)[1])
    assert groups in (3, 4) and "--name 1=MARK" in unnamed.stderr
    assert cv2.imread(str(out.with_name("runes-groups.png"))).shape[0] > 300
    assert not out.exists()
    names = [
        "--name",
        "1=a:skull",
        *(f"--name={n}=b" for n in range(2, groups + 1)),
        "--move",
        "1=0",
    ]
    assert sum(answer("teach", labels.parent, "--out", out, *names)["marks"].values()) == 11
    assert read_set(out).marks[0].face == "skull"


def test_a_contact_sheet_left_among_the_photos_is_not_taught(labels):
    for name in "first.json", "second.json":
        assert "12 dice fall" in run("teach", labels.parent, "--out", labels.with_name(name)).stderr


def test_groups_are_named_by_answering_questions(labels, out):
    result = run("teach", labels.parent, "--out", out, typed="1=x\n\nsun\nskull\n\nmoon\n\n\n")
    assert "The move needs a whole number" in result.stderr
    assert "--move" not in result.stderr
    assert [(m.name, m.face) for m in read_set(out).marks] == [("sun", "skull"), ("moon", "moon")]


def test_a_folder_with_no_dice_says_so(labels, out):
    blank_out(labels)
    assert "No dice were found" in run("teach", labels.parent, "--out", out).stderr
    assert "No dice were found in" in run("calibrate", labels.parent, "--out", out).stderr
    assert not out.exists()


def test_a_calibrated_tray_is_read_with_and_ignores_dice_outside(labels, out):
    photo = labels.with_name("0.jpg")
    measured = answer("calibrate", photo, labels.with_name("1.jpg"), labels, "--out", out)
    assert measured["die_size"] == pytest.approx(DIE, rel=0.12)
    assert [check["good"] for check in measured["checks"]] == [True] * 5
    assert len(answer("read", photo, "--tray", out)["dice"]) == 6
    left = [[0, 0], [270, 0], [270, 480], [0, 480]]
    out.write_text(json.dumps(json.loads(out.read_text()) | {"outline": left}))
    assert len(answer("read", photo, "--tray", out)["dice"]) == 3


def test_a_dim_lamp_is_advice_and_no_failure(labels, out):
    photo = labels.with_name("0.jpg")
    cv2.imwrite(str(photo), cv2.imread(str(photo)) // 4)
    result = run("calibrate", photo, "--out", out)
    assert (result.exit_code, out.exists()) == (0, True)
    assert "Add a lamp" in result.stderr


def test_the_report_stands_alone_and_shows_each_mistake(tmp_path):
    labels, report = labelled_folder(tmp_path, [*"1234"]), tmp_path / "report.html"
    rewrite(labels, lambda d: [d[0] | {"mark": "<b>"}, d[1], d[2], d[3] | {"x": 500, "y": 400}])
    assert answer("score", labels, "--dice", "d6", "--report", report)["right"] == 2
    page = report.read_text()
    assert page.count('<img src="data:image/jpeg') == page.count('<td class="wrong">1') == 3
    assert "&lt;b&gt; at" in page and "<b>" not in page and "http" not in page


def test_fairness_of_readings_in_a_file(tmp_path):
    dice = [{"x": 1, "y": 1, "size": 9, "mark": mark} for mark in "1234566"]
    file = tmp_path / "throws.jsonl"
    for throws, verdict in (3, "too-few"), (150, "biased"):
        file.write_text((json.dumps({"source": "a", "dice": dice}) + "\n") * throws)
        assert answer("fairness", file, "--dice", "d6")["verdict"] == verdict
    assert "6 too often" in run("fairness", file, "--dice", "d6").stdout
    assert "no journal" in run("fairness", "--data", tmp_path).stderr


def test_stickers_are_a_pdf_and_their_set_has_a_name(labels, out):
    assert run("stickers", "--out", out).exit_code == 0
    assert out.read_bytes().startswith(b"%PDF")
    dice = answer("read", labels.with_name("0.jpg"), "--dice", "Stones")["dice"]
    assert {die["mark"] for die in dice} <= {*"XYZ"} and len(dice) == 6


def test_marks_with_no_places_are_scored_but_not_taught(tmp_path, out):
    labels, report = labelled_folder(tmp_path / "pips", [*"2256"]), tmp_path / "report.html"
    rewrite(labels, lambda _: [{"mark": mark} for mark in "65221"])
    scored = run("score", labels, "--report", report).stdout
    assert "(0 wrong, 1 missed, 0 phantom)" in scored
    assert "0.jpg: the 1 was missed" in scored
    assert "the 1 was missed" in report.read_text()
    assert "line 1 gives a mark with no place" in run("teach", labels, "--out", out).stderr


def test_more_sides_than_a_die_has_are_refused(labels, out):
    assert "add up to 30" in run("teach", labels, "--out", out, "--sides", "fork=30").stderr
    assert not out.exists()


def test_a_repeated_photo_is_noticed(labels, out):
    labels.with_name("2.jpg").write_bytes(labels.with_name("0.jpg").read_bytes())
    told = run("teach", labels.parent, "--out", out, "--name", "1=a", "--name", "2=b").stderr
    assert re.findall(r"(\d).jpg repeats an earlier photo", told) == ["2"]


def test_fairness_does_not_trust_a_reading_that_was_unsure(tmp_path):
    dice = [{"mark": mark} for mark in "12345"] + [{"mark": "5", "sure": False}]
    file = tmp_path / "throws.jsonl"
    file.write_text((json.dumps({"source": "a", "dice": dice}) + "\n") * 100)
    judged = answer("fairness", file, "--dice", "d6")
    assert (judged["verdict"], judged["dice"], judged["unclear"]) == ("too-few", 500, 100)
