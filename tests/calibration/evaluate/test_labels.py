import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibration.evaluate.labels import Label, read_labels
from calibration.stored import CalibrationError

LINE = '{"source": "a.jpg", "dice": [{"x": 1, "y": 2.5, "size": 30, "mark": "skull"}]}'
SKULL = Label(x=1, y=2.5, size=30, mark="skull")


def read(folder, data):
    path = folder / "labels.jsonl"
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return read_labels(path)


@pytest.mark.parametrize(
    "data",
    [
        LINE,
        f"\ufeff{LINE}\r\n\r\n",
        f"\r  {LINE}  \r",
        LINE.encode("utf-16"),
        LINE.encode("utf-16-le"),
        f"\ufeff{LINE}".encode("utf-16-be"),
        LINE.replace("skull", " Skull").replace("source", "Source"),
        LINE.replace('"mark"', '"face": "", "mark"'),
        LINE.replace('"mark"', '"confidence": 0.9, "sure": true, "mark"'),
    ],
)
def test_an_ordinary_file_reads_like_a_clean_one(tmp_path, data):
    (photo,) = read(tmp_path, data)

    assert (photo.path, photo.dice) == (tmp_path / "a.jpg", (SKULL,))


@pytest.mark.parametrize(
    ("written", "mark"), [("5", "5"), ("5.0", "5"), ('"Qu"', "Qu"), ('"e\\u0301  b"', "é b")]
)
def test_a_number_is_a_mark_and_a_taught_name_keeps_its_case(tmp_path, written, mark):
    assert read(tmp_path, LINE.replace('"skull"', written))[0].dice[0].mark == mark


def test_a_word_is_one_mark_in_any_case_but_a_letter_is_not(tmp_path):
    written = ["Sword", "SWORD", "AXE", "a", "A"]
    read(tmp_path, "\n".join(LINE.replace("skull", mark) for mark in written))
    photos = read_labels(tmp_path / "labels.jsonl", ["axe"])
    assert [photo.dice[0].mark for photo in photos] == ["Sword", "Sword", "axe", "a", "A"]


@pytest.mark.parametrize("source", ["in/d\u00e9.jpg", "in/de\u0301.jpg", "in\\\\d\u00e9.jpg"])
def test_a_photo_is_found_as_windows_or_macos_spells_it(tmp_path, source):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/d\u00e9.jpg").touch()
    assert read(tmp_path, LINE.replace("a.jpg", source))[0].path.is_file()


def test_an_absolute_source_stays_where_it_is(tmp_path):
    assert str(read(tmp_path, LINE.replace("a.jpg", "/photos/a.jpg"))[0].path) == "/photos/a.jpg"


@pytest.mark.parametrize(
    ("second_line", "cause"),
    [
        (LINE[:-3], "line 2 is not JSON"),
        ("[1]", "line 2 should be an object"),
        ('{"dice": []}', 'line 2, "source": field required'),
        (LINE.replace("30", "0"), 'line 2, die 1, "size"'),
        (LINE.replace("2.5", "NaN"), 'line 2, die 1, "y"'),
        (LINE.replace("skull", "x" * 41), 'line 2, die 1, "mark"'),
        pytest.param("[" * 100_000, "line 2 is not JSON", id="deep"),
    ],
)
def test_a_broken_line_is_named(tmp_path, second_line, cause):
    with pytest.raises(CalibrationError, match=cause):
        read(tmp_path, f"{LINE}\n{second_line}\n")


def test_an_empty_or_missing_file(tmp_path):
    with pytest.raises(CalibrationError, match="has no labels"):
        read(tmp_path, "\n")
    with pytest.raises(CalibrationError, match="cannot be read"):
        read_labels(tmp_path / "absent.jsonl")


@given(at=st.integers(0, len(LINE)), damage=st.binary(max_size=4))
def test_damage_is_refused_or_leaves_a_usable_label(tmp_path_factory, at, damage):
    data = LINE.encode()
    with contextlib.suppress(CalibrationError):
        photos = read(tmp_path_factory.getbasetemp(), data[:at] + damage + data[at + 1 :])
        assert all(die.size > 0 and die.mark for photo in photos for die in photo.dice)


@pytest.mark.parametrize(
    "dice",
    [
        '"dice": [{"mark": "Skull"}, {"mark": 5, "x": null}]',
        '"dice": ["skull", 5.0]',
        '"marks": ["skull", "5"]',
    ],
)
def test_marks_may_have_no_places(tmp_path, dice):
    (photo,) = read(tmp_path, f'{{"source": "a.jpg", {dice}}}')
    assert (photo.dice, [each.mark for each in photo.unplaced]) == ((), ["skull", "5"])


@pytest.mark.parametrize(
    ("die", "cause"),
    [
        ('{"mark": "5", "x": 3}', 'die 2, "y": field required'),
        ("{}", 'die 2, "mark": field required'),
        ('["5"]', 'die 2, "mark"'),
        ("null", 'die 2, "mark"'),
    ],
)
def test_half_a_place_or_no_mark_is_refused(tmp_path, die, cause):
    with pytest.raises(CalibrationError, match=cause):
        read(tmp_path, f'{{"source": "a.jpg", "dice": ["1", {die}]}}')
