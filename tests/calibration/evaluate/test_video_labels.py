import json

import pytest

from calibration import CalibrationError
from calibration.evaluate.video_labels import labels_videos, read_video_labels

GOOD = '{"source": "a.mp4", "throws": [["3", 4], ["RUNE"]], "note": "dim"}'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_from_any_editor_is_read(tmp_path, encoding):
    path = tmp_path / "videos.jsonl"
    path.write_bytes(f'\r\n{GOOD}\r\n \r\n{{"Source": "b.mp4", "Throws": []}}'.encode(encoding))

    first, second = read_video_labels(path, ["Rune"])

    assert labels_videos(path)
    assert (first.path, first.throws) == (tmp_path / "a.mp4", (("3", "4"), ("Rune",)))
    assert (second.throws, second.line) == ((), 4)


@pytest.mark.parametrize("text", ["", '{"source": "a.jpg", "dice": [], "throws": 1}'])
def test_other_files_are_left_to_the_photo_reader(tmp_path, text):
    (tmp_path / "labels.jsonl").write_text(text)

    assert not labels_videos(tmp_path / "labels.jsonl")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (GOOD[:-1], "is not JSON"),
        ({"source": "a.jpg", "dice": []}, "separate files"),
        ({"throws": []}, '"source"'),
        ({"source": "a.mp4"}, '"throws"'),
        ({"source": "a.mp4", "throws": ["3", "4"]}, "throw 1: .*list"),
        ({"source": "a.mp4", "throws": [["3"], []]}, "throw 2: .*at least 1"),
        ({"source": "a.mp4", "throws": [["3", None]]}, "throw 1, die 2"),
        ({"source": "a.mp4", "throws": [[" "]]}, "die 1: A name is empty"),
        ({"source": "a.mp4", "throws": [["3"] * 101]}, "at most 100 "),
        ({"source": "a.mp4", "throws": [["3"]] * 1001}, "at most 1000 "),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, words):
    path = tmp_path / "videos.jsonl"
    path.write_text(f"{GOOD}\n\n{line if isinstance(line, str) else json.dumps(line)}\n")

    with pytest.raises(CalibrationError, match=f"videos.jsonl line 3.*{words}"):
        read_video_labels(path)
