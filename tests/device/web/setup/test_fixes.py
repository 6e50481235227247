"""A fix is learnt by the set that read the die, and is taken out wherever it went."""

import pytest

from tests.support.setup_pages import picture_of, send, started, teach_runes, upload


@pytest.fixture
def host(tmp_path):
    with started(tmp_path) as host:
        teach_runes(host)
        yield host


def strange_throw(host, seed=1):
    return upload(host.player, "/api/v1/photos", picture_of(["ladder"], seed))["id"]


def fix(host, throw, **fields):
    send(host.player, "/api/v1/events", type="correct", throw=throw, die=0, **fields)


def undo(host):
    send(host.master, "/api/v1/events", type="undo")


def learnt(host, name="Runes"):
    return [each.mark for each in host.rig.store.get(name).corrections]


def test_a_fix_and_its_undoing_reach_a_set_that_is_no_longer_in_use(host):
    throw = strange_throw(host)
    send(host.master, "/master/dice", name="d6")
    fix(host, throw, face="special")
    assert (learnt(host), learnt(host, "d6")) == (["new special"], [])
    undo(host)
    assert learnt(host) == []


@pytest.mark.parametrize("name", ["Runes", "A copy"])
def test_a_fix_outlasts_teaching_more_and_can_still_be_undone(host, name):
    fix(host, strange_throw(host), face="skull")
    send(host.master, "/master/lesson", editing="Runes")
    send(host.master, "/master/lesson/names", name=name)
    assert learnt(host, name) == ["new skull"]
    if name != "Runes":
        undo(host)
    undo(host)
    assert learnt(host) == learnt(host, name) == []


def test_confirming_the_face_of_a_strange_die_does_not_confirm_its_guessed_mark(host):
    throw = strange_throw(host)
    (die,) = host.player.get(f"throws/{throw}")["dice"]
    send(host.player, "/api/v1/events", type="confirm", throw=throw)
    assert learnt(host) == [f"new {die['face']}"]
    (later,) = host.player.get(f"throws/{strange_throw(host, 2)}")["dice"]
    assert (later["mark"], later["face"]) == (f"new {die['face']}", die["face"])


def test_a_fix_for_a_deleted_set_is_passed_over(host):
    throw = strange_throw(host)
    send(host.master, "/master/dice", "DELETE", name="Runes", even_in_use=True)
    fix(host, throw, face="skull")
    assert host.rig.store.names() == []


def test_restarts_between_a_throw_its_fix_and_the_undo_change_nothing(tmp_path):
    with started(tmp_path) as host:
        teach_runes(host)
        throw = strange_throw(host)
    with started(tmp_path) as host:
        fix(host, throw, face="skull")
        assert learnt(host) == ["new skull"]
        # The response is never closed, as if the power went before the set was changed.
        host.master.do("undo")
        assert learnt(host) == ["new skull"]
    with started(tmp_path) as host:
        send(host.master, "/api/v1/events", type="rest")
        assert learnt(host) == []
