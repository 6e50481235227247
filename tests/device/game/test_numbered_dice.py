"""Numbered dice that nobody asked for: their totals, their fixes and where they go."""

import csv
import io

import pytest

from models import numbered as read_by_camera
from rules import numbered


def shown(host, id):
    return host.master.get(f"throws/{id}")


def numbers(host, id):
    throw = shown(host, id)
    return [(die["shape"], die["mark"]) for die in throw["dice"]], throw["total"]


def test_the_rules_and_the_reader_agree_on_the_shapes():
    assert {s: numbered.marks_of(s) for s in numbered.SHAPES} == dict(read_by_camera.SHAPES)
    assert numbered.NUMBER == read_by_camera.NUMBER


@pytest.mark.parametrize(
    ("seen", "total", "words"),
    [
        ("d20-17", 17, "17 (d20)"),
        ("d20-17 d4-3 5", 25, "17 (d20) + 3 (d4) + 5 (d6) = 25"),
        ("d10-7 d100-40", 47, "47 (d100)"),
        ("d100-40 d10-10", 40, "40 (d100)"),
        ("d100-00 d10-10", 100, "100 (d100)"),
        ("d100-00 d10-3 d10-10", 13, "3 (d100) + 10 (d10) = 13"),
        ("d100-90", 90, "90 (tens die)"),
        ("skull d8-5", 5, "1 ☠️ 0 🔰 0 ❗, 5 (d8)"),
        ("d6-5 d6-2", 7, "1 ☠️ 1 🔰 0 ❗"),
    ],
)
def test_a_throw_has_its_total(host, seen, total, words):
    throw = shown(host, host.lands(seen))
    assert (throw["total"], throw["words"], throw["sure"]) == (total, words, True)


def test_shapes_are_kept_through_a_sealed_evening_and_in_the_exports(host):
    id = host.lands("d20-17 d8-5")
    assert shown(host, id)["counts"] == {"skull": 0, "shield": 0, "special": 0}
    host.master.post("evenings")
    assert numbers(host, id) == ([("d20", "17"), ("d8", "5")], 22)
    (row,) = csv.DictReader(io.StringIO(host.player.http.get("/api/v1/history.csv").text))
    assert (row["dice"], row["total"], row["skull"]) == ("d20-17 d8-5", "22", "")


def test_a_fix_keeps_whichever_of_shape_and_number_it_does_not_name(host):
    id = host.lands("d20-7")
    host.player.do("correct", throw=id, die=0, mark="4")
    assert numbers(host, id) == ([("d20", "4")], 4)
    host.player.do("correct", throw=id, die=0, shape="d12")
    host.player.do("add-die", throw=id, mark="d10-0")
    assert numbers(host, id) == ([("d12", "4"), ("d10", "10")], 14)
    host.player.do("correct", throw=id, die=0, face="skull")
    assert numbers(host, id) == ([(None, ""), ("d10", "10")], 10)


@pytest.mark.parametrize(
    ("mark", "told"),
    [
        ("d20-21", "A d20 shows 1 to 20, not '21'."),
        ("d100-45", "A tens die shows 00 to 90, in tens, not '45'."),
        ("d101-1", "expected d2 to d100"),
    ],
)
def test_a_number_that_the_die_lacks_is_refused(host, mark, told):
    assert told in host.player.post("throws", marks=[mark]).json["error"]


def test_only_a_d6_answers_a_request_for_hero_dice(host):
    asked = host.master.ask("test", side={"dice": 2}, need=2)
    for seen in ("d8-5 d8-6", "d20-5? d6-6"):
        assert shown(host, host.lands(seen))["request"] is None
    mixed = host.lands("skull d8-5")
    assert host.master.get("state")["next"]["state"] == "unfit"
    host.master.do("attach", throw=mixed)
    throw = shown(host, host.lands("d6-5 6"))
    assert (throw["request"], throw["outcome"]["result"]) == (asked, "success")


def test_a_cocked_d20_is_replaced_by_a_numbered_die_and_not_by_a_skull(host):
    for again, joins in (("skull", False), ("d20-3", True)):
        id = host.lands("d20-7 d4-1")
        host.player.do("discard", throw=id, die=0, cocked=True)
        assert shown(host, host.lands(again))["joins"] == (id if joins else None)
