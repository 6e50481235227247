import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from device.cli import skulltray
from tests.support.observed_table import TRAY, Lying, Table
from vision import Die, Reader, Settler
from vision.video.deciding.decider import Decider
from vision.video.deciding.reasons import DecisionKind
from vision.video.observation import Detection
from vision.video.recording.file import packed, read_recording
from vision.video.recording.recorder import RECORDER, Recorder
from vision.video.recording.replay import Part, Recording

# Written by version 1 of the format: a toss, a nudge, and a die that may have been thrown.
SAMPLE = Path(__file__).with_name("recording-1.zip")
WHITE = np.full((TRAY.height, TRAY.width, 3), 255, np.uint8)


def recorded(table, tray=TRAY, recorder=None):
    recorder, decider = recorder or Recorder(), Decider(tray)
    for seen in table.observations:
        recorder.add(seen, WHITE, decider)
        decider.feed(seen)
    return recorder.file()


def pictures_in(file):
    with zipfile.ZipFile(io.BytesIO(file)) as archive:
        jpegs = [archive.read(name) for name in archive.namelist() if name.endswith(".jpg")]
    return [cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) for jpeg in jpegs]


def one_toss():
    table = Table()
    table.toss(Lying("2", 10 + 4j), Lying("3", 12 + 7j))
    table.wait()
    return table


def test_a_replay_gives_the_throws_that_the_settler_gave(play, tmp_path):
    settler, path = Settler(Reader(), recorder := Recorder()), tmp_path / "misread.zip"
    throws = [throw for frame in play[0] if (throw := settler.feed(frame))]
    path.write_bytes(recorder.file())

    replayed = [d for d in read_recording(path).replay() if d.kind is not DecisionKind.NO_THROW]

    assert len(throws) == 2
    assert [(d.time, d.dice, d.why) for d in replayed] == [
        (t.time, t.reading.dice, t.why) for t in throws
    ]


def test_only_the_last_minute_is_kept_and_it_knows_the_dice_that_lay_there(tmp_path):
    table, path = Table(fps=10), tmp_path / "misread.zip"
    table.toss(Lying("1", 17 + 2j))
    for number in range(30):
        table.toss(die := Lying(str(2 + number % 5), 10 + 9j))
        table.wait(1.5)
        table.pick_up(die)
        table.leave()
        table.wait(1)
    path.write_bytes(recorded(table))

    replayed = list(read_recording(path).replay())

    assert 55 < table.time - replayed[0].time < RECORDER.seconds + 10
    assert replayed == table.decisions[-len(replayed) :]


def test_the_last_minute_runs_on_through_trackers_whose_clocks_begin_anew(tmp_path):
    recorder, path = Recorder(), tmp_path / "misread.zip"
    for _ in range(40):
        path.write_bytes(recorded(table := one_toss(), recorder=recorder))

    replayed = list(read_recording(path).replay())

    assert 50 < replayed[-1].time - replayed[0].time < RECORDER.seconds + 10
    assert {decision.dice for decision in replayed} == {table.decisions[0].dice}


def test_version_2_has_a_part_for_each_tracker():
    recording = read_recording(SAMPLE.with_name("recording-2.zip"))

    assert len(recording.parts) == 2
    assert [[die.mark for die in each.dice] for each in recording.replay()] == [["2", "3"]] * 2


def test_a_die_keeps_its_shape(tmp_path):
    d20 = Detection(Die(50, 50, 30, "17", "number", 0.9, shape="d20"), None, True)
    recording = read_recording(SAMPLE)
    (start, observations), *_ = recording.parts
    shaped = Recording([Part(replace(start, lying=(d20,)), observations)])
    (path := tmp_path / "misread.zip").write_bytes(packed(shaped))
    assert read_recording(path).parts[0].start.lying[0].die == d20.die


def test_pictures_are_cut_to_the_dice():
    assert {picture.shape for picture in pictures_in(recorded(one_toss()))} == {(216, 176, 3)}


def test_pictures_are_black_outside_a_calibrated_outline():
    tray = replace(TRAY, outline=((400, 20), (780, 300), (400, 580), (20, 300)))

    picture = pictures_in(recorded(one_toss(), tray))[0]

    assert picture.shape == (560, 760, 3)
    assert picture[:100, :100].max() == 0
    assert picture[230:330, 330:430].min() == 255


def test_an_outline_that_was_given_up_hides_no_dice():
    tray, table = replace(TRAY, outline=((0, 0), (100, 0), (0, 100))), one_toss()
    table.observations = [replace(seen, whole_view=True) for seen in table.observations]

    assert pictures_in(recorded(table, tray))[0].min() == 255


def test_the_pictures_stay_within_their_size(monkeypatch):
    monkeypatch.setattr(
        "vision.video.recording.recorder.RECORDER", replace(RECORDER, picture_bytes=3000)
    )

    assert len(pictures_in(recorded(one_toss()))) == 2


def test_watch_replays_the_first_version_and_says_why():
    result = CliRunner().invoke(skulltray, ["watch", str(SAMPLE), "--json"])

    toss, doubted = map(json.loads, result.stdout.splitlines())
    assert [(die["mark"], die["sure"]) for die in toss["dice"]] == [("2", True), ("3", True)]
    assert [(reason["code"], reason["score"] > 0) for reason in toss["why"]] == [("came-in", True)]
    assert [die["doubt"] for die in doubted["dice"]] == ["maybe-not-thrown"]
    assert "s: no throw\n  Why: the dice " in result.stderr


def zipped(text, name="recording.jsonl"):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return file.getvalue()


HEAD = '{"format": "skulltray-recording", "version": 1, "width": 640, "height": 480}\n'


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: SAMPLE.read_bytes()[:-200], "cut short"),
        (lambda: zipped("", "notes.txt"), "not a recording"),
        (lambda: zipped("[1]"), "not a recording"),
        (lambda: zipped(HEAD.replace("1", "3")), "newer"),
        (lambda: zipped(HEAD.replace("640", "0")), "line 1"),
        (lambda: zipped(HEAD + '{"time": 1}\n{"time": NaN}'), "line 3"),
        (lambda: zipped(HEAD + '{"time": 2}\n{"time": 1}'), "go back"),
        (lambda: zipped(HEAD + " " * 2**25), "larger"),
        (lambda: zipped("[" + "[]," * 2**20 + "[]]"), "larger"),
    ],
)
def test_a_bad_file_is_refused_in_one_line(tmp_path, make, words):
    (path := tmp_path / "misread.zip").write_bytes(make())

    result = CliRunner().invoke(skulltray, ["watch", str(path)])

    assert result.exit_code == 1
    assert result.stderr.count("\n") == 1
    assert words in result.stderr and path.name in result.stderr
