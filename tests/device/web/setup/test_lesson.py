"""A lesson loses no work."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from calibration.dice.files import set_to_bytes
from calibration.dice.sets import Correction
from device.data_folder import StorageError
from device.rig import lesson_files
from tests.support.setup_pages import FACES, mark_of, send, show, started, teach_runes, upload

SAMPLES = Path(__file__).with_name("samples")


@pytest.fixture
def host(tmp_path):
    with started(tmp_path) as host:
        yield host


def answer(host, **body):
    return send(host.master, "/master/lesson/answers", **body)


def save(host, **body):
    return send(host.master, "/master/lesson/names", **body)


def test_teaching_more_and_changing_nothing_gives_the_same_set(host):
    teach_runes(host)
    rig = host.rig
    rng, (fork, *_) = np.random.default_rng(0), rig.dice.marks[0].examples
    # More examples than a lesson takes of new dice, and more sides than a die has.
    marks = [
        replace(mark, name=f"{mark.name} {n}", sides=2, examples=mark.examples * 8)
        for n in range(5)
        for mark in rig.dice.marks
    ]
    strange = rng.integers(255, size=fork.shape, dtype=np.uint8)
    fixes = Correction("a", marks[0].name, fork), Correction("b", "new skull", strange, "skull")
    rig.adopt(replace(rig.dice, name="Many", marks=tuple(marks), corrections=fixes))
    before = set_to_bytes(rig.dice)

    send(host.master, "/master/lesson", editing="Many")
    assert save(host) == {}
    assert set_to_bytes(rig.store.get("Many")) == set_to_bytes(rig.dice) == before


def test_dice_moves_and_names_outlast_a_restart(tmp_path):
    with started(tmp_path) as host:
        send(host.master, "/master/lesson")
        show(host, ["fork", "fork", "fork", "coil", "coil", "bow"])
        send(host.master, "/master/lesson/moves", die=6, group=None)
        answer(host, name="<Runes>", groups={1: {"face": "skull"}})
        answer(host, groups={1: {"mark": "fork"}, 2: {"sides": 2}})
        groups = host.site.teaching.lesson.groups
    with started(tmp_path) as host:
        lesson, page = host.site.teaching.lesson, host.master.http.get("/master/dice").text
        assert (lesson.groups, lesson.left_out) == (groups, [6])
        assert all(each in page for each in ('value="&lt;Runes&gt;"', 'value="fork"', 'value="2"'))
        assert "Go on with the open lesson" in host.master.http.get("/master/dice?sets").text
        assert "Tap what group 2 counts as" in save(host)["error"]
        assert save(host, groups={2: {"face": "shield"}}) == {}
        marks = [(m.name, m.face, m.sides) for m in host.rig.dice.marks]
        assert marks == [("fork", "skull", None), ("shield", "shield", 2)]
    assert not list(tmp_path.glob("lesson*"))


def test_a_group_is_named_as_a_shape_and_a_number(host):
    send(host.master, "/master/lesson")
    show(host, ["fork", "fork", "fork", "coil", "coil"])
    answer(host, name="Ornate", groups={1: {"face": "d10"}, 2: {"face": "d6", "mark": "5"}})
    assert "Type the number that group 1 shows. A d10 shows 1 to 10" in save(host)["error"]
    assert save(host, groups={1: {"mark": "0"}}) == {}
    taught = [(each.name, each.face) for each in host.rig.dice.taught_marks]
    assert taught == [("d10-10", "number"), ("d6-5", "skull")]
    assert 'href="#d10"' in host.master.http.get("/master/dice").text
    send(host.master, "/master/lesson", editing="Ornate")
    assert host.site.teaching.answers.groups[1].face == "d10"


def test_a_lesson_of_version_1_goes_on(tmp_path):
    shutil.copy(SAMPLES / "lesson-1.json", tmp_path / "lesson.json")
    shutil.copy(SAMPLES / "lesson-answers-1.json", tmp_path / "lesson-answers.json")
    with started(tmp_path) as host:
        show(host, ["fork"], seed=5)
        assert save(host) == {}
        dice = host.rig.dice
    assert (dice.name, [(m.name, m.face, len(m.examples)) for m in dice.marks]) == (
        "Runes",
        [("fork", "skull", 2), ("shield", "shield", 1)],
    )


def test_a_lesson_of_version_2_has_its_built_in_marks(tmp_path):
    shutil.copy(SAMPLES / "lesson-2.json", tmp_path / "lesson.json")
    shutil.copy(SAMPLES / "lesson-answers-1.json", tmp_path / "lesson-answers.json")
    with started(tmp_path) as host:
        assert save(host) == {}
        assert [mark.name for mark in host.rig.dice.marks] == ["fork", "shield", *"123456"]


def test_a_lesson_that_cannot_be_read_is_named_and_never_written_over(tmp_path):
    (tmp_path / "lesson.json").write_text('{"format": "skulltray-lesson", "version": 3}')
    with started(tmp_path) as host:
        assert "update Skulltray" in host.master.http.get("/master/dice").text
        send(host.master, "/master/lesson", "DELETE")
        assert send(host.master, "/master/lesson") == {}
    assert '"version": 3' in (tmp_path / "lesson.unreadable").read_text()


def test_damaged_names_cost_no_dice(tmp_path):
    shutil.copy(SAMPLES / "lesson-1.json", tmp_path / "lesson.json")
    (tmp_path / "lesson-answers.json").write_text("{")
    with started(tmp_path) as host:
        page = host.master.http.get("/master/dice").text
    assert "lesson-answers.json" in page and "2 dice in 2 groups" in page


@pytest.mark.parametrize(
    "change",
    [
        lambda host: show(host, ["fork", "bow"], seed=1),
        lambda host: send(host.master, "/master/lesson/moves", die=1, group="new"),
        lambda host: answer(host, name="Other", groups={1: {"face": "skull"}}),
    ],
    ids=["photo", "move", "answer"],
)
def test_what_a_full_disk_refuses_changes_nothing_and_can_be_done_again(host, monkeypatch, change):
    def full(*_):
        raise StorageError("No space left.")

    def state(lesson, answers):
        return dict(lesson.group_of), lesson.next_group, answers

    teaching, files = host.site.teaching, lesson_files.LessonFiles(host.folder)
    send(host.master, "/master/lesson")
    show(host, ["fork", "coil"])
    before = state(teaching.lesson, teaching.answers)
    with monkeypatch.context() as patch:
        patch.setattr(lesson_files, "write_file", full)
        assert change(host) == {"error": "No space left."}
    assert state(teaching.lesson, teaching.answers) == before
    assert change(host) == {}
    after = state(teaching.lesson, teaching.answers)
    assert before != after == state(files.lesson()[0], files.answers())


def test_a_set_whose_choice_cannot_be_saved_is_not_added(host, monkeypatch):
    def full(*_):
        raise StorageError("No space left.")

    teach_runes(host, save=False)
    with monkeypatch.context() as patch:
        patch.setattr(host.game.journal, "append", full)
        assert save(host) == {"error": "No space left."}
    assert (host.rig.store.names(), host.rig.dice.name) == ([], "auto")
    assert save(host) == {}
    assert (host.rig.store.names(), host.rig.dice.name) == (["Runes"], "Runes")


def test_a_lesson_never_replaces_a_set_that_took_the_name_of_its_own(host):
    teach_runes(host)
    old = host.rig.dice
    newer = replace(old, marks=tuple(replace(m, examples=m.examples[1:]) for m in old.marks))
    send(host.master, "/master/lesson", editing="Runes")
    send(host.master, "/master/dice", "DELETE", name="Runes", even_in_use=True)
    assert upload(host.master, "/master/dice/file", set_to_bytes(newer)) == {}
    assert save(host) == {}
    assert set_to_bytes(host.rig.store.get("Runes")) == set_to_bytes(newer)
    assert set_to_bytes(host.rig.dice) == set_to_bytes(replace(old, name="Runes 2"))


def test_a_lesson_never_replaces_a_set_that_cannot_be_read(host):
    teach_runes(host)
    send(host.master, "/master/lesson", editing="Runes")
    (file := host.rig.store._path("Runes")).write_text("{")
    assert save(host) == {}
    assert (host.rig.dice.name, file.read_text()) == ("Runes 2", "{")


def test_the_same_photo_is_taken_once(host):
    send(host.master, "/master/lesson")
    answers = [show(host, ["fork", "coil", "fork", "blank", "bow"]) for _ in range(3)]
    assert ["in the lesson already" in each.get("error", "") for each in answers] == [0, 1, 1]
    assert len(host.site.teaching.lesson.examples) == 5


@pytest.mark.parametrize(("sides", "total"), [((30, None), 30), ((4, 3), 7), ((1, 1), 2)])
def test_sides_that_make_no_die_are_refused(host, sides, total):
    send(host.master, "/master/lesson")
    show(host, ["fork", "coil"])
    groups = {1: {"face": "skull", "sides": sides[0]}, 2: {"face": "shield", "sides": sides[1]}}
    assert f"add up to {total} " in save(host, groups=groups)["error"]
    assert save(host, groups={1: {"sides": 4}, 2: {"sides": 2}}) == {}


@pytest.mark.parametrize("groups", [{9: {}}, {0: {}}, {1: {"mark": "x" * 41}}, {1: {"sides": 0}}])
def test_a_bad_answer_changes_none(host, groups):
    send(host.master, "/master/lesson")
    show(host, ["fork", "coil"])
    assert "error" in answer(host, name="Other", groups={2: {"face": "skull"}} | groups)
    assert host.site.teaching.answers == lesson_files.Answers()


@pytest.mark.parametrize("anyway", [False, True])
def test_a_die_that_fails_the_self_test_is_shown_before_saving(host, anyway):
    send(host.master, "/master/lesson")
    show(host, [*FACES] * 4)
    lesson = host.site.teaching.lesson
    marks = {each: mark_of(lesson.examples[dice[0]]) for each, dice in lesson.groups.items()}
    group = {mark: each for each, mark in reversed(marks.items())}
    stray = lesson.groups[group["fork"]][0]
    send(host.master, "/master/lesson/moves", die=stray, group=group["coil"])

    groups = {number: {"face": FACES[mark], "mark": mark} for number, mark in marks.items()}
    assert "Not saved yet" in save(host, groups=groups)["error"]
    shown = host.master.http.get("/master/lesson").json["misread"]
    assert f"Die {stray}, in group {group['coil']} (coil), looks like fork" in shown
    assert host.rig.dice.name == "auto"
    if not anyway:
        send(host.master, "/master/lesson/moves", die=stray, group=group["fork"])
    assert save(host, anyway=anyway) == {}
    assert ("takes this coil for fork" in host.master.http.get("/master/dice").text) == anyway
