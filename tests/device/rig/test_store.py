from dataclasses import replace
from pathlib import Path

import pytest

from calibration.dice.files import read_set
from calibration.dice.ready_sets import ready_set
from calibration.dice.sets import Correction
from device.data_folder import DataFolder
from device.rig.store import RigStore

SKY = read_set(Path(__file__).parents[2] / "calibration" / "samples" / "dice-set-1.json")
SWAPPED = replace(SKY, marks=SKY.marks[::-1])


@pytest.fixture
def store(tmp_path):
    return RigStore(DataFolder(tmp_path))


def test_a_name_that_is_taken_gets_a_number(store):
    added = [store.add(each).name for each in (SKY, SWAPPED, replace(SKY, name="d6"))]
    assert added == ["Dés du ciel", "Dés du ciel 2", "d6 2"]
    assert store.get("Dés du ciel") == SKY


def test_adding_a_set_again_keeps_what_it_has_learnt(store):
    learnt = store.put(store.add(SKY).corrected(Correction("a", "moon", SKY.marks[0].examples[0])))
    assert store.add(SKY) == learnt
    assert store.own_sets() == ([learnt], {})


@pytest.mark.parametrize("name", ["../../up", "a/b", "..", "☠️", "x" * 40])
def test_any_name_stays_in_the_folder(store, tmp_path, name):
    store.add(replace(SKY, name=name))
    assert [file.parent for file in tmp_path.rglob("*.json")] == [tmp_path / "dice"]
    assert store.get(name).name == name


def test_a_built_in_set_has_a_file_only_while_it_has_corrections(store, tmp_path):
    learnt = store.put(ready_set("d6").corrected(Correction("a", "1", SKY.marks[0].examples[0])))
    assert (store.get("d6"), store.own_sets()) == (learnt, ([], {}))
    store.put(learnt.without("a"))
    assert not list(tmp_path.rglob("*.json"))


def test_a_damaged_file_is_named_and_left_alone(store, tmp_path):
    store.add(SKY)
    (file,) = tmp_path.rglob("*.json")
    file.write_text("{")
    assert file.name in store.own_sets()[1][file.name]
    assert store.add(SKY).name.endswith(" 2")
    assert file.read_text() == "{"


def test_a_newer_file_of_a_set_brings_its_fixes_and_leaves_ours(store):
    moon, other = SKY.marks[0].name, SKY.marks[1].name
    bare, example = replace(SKY, corrections=()), SKY.marks[0].examples[0]

    def fixed(**marks):
        return bare.merged(Correction(key, mark, example) for key, mark in marks.items())

    store.add(fixed(ours=moon, both=moon))
    assert store.add(fixed(both=other, theirs=moon)) == fixed(ours=moon, both=other, theirs=moon)
    given_at_start = store.add(fixed(both=moon), newer=False)
    assert {each.key: each.mark for each in given_at_start.corrections}["both"] == other
