"""Unknown marks are learnt from the throws already made."""

import pytest

from calibration.evaluate.labels import read_labels
from calibration.evaluate.score import score_photo
from models import BUILT_IN_SETS
from tests.support.hosting import hosting
from tests.support.setup_pages import FACES, picture_of, send, started, teach_runes, upload
from vision import Reader

DIE = ["fork", "fork", "fork", "coil", "coil", "blank"]


@pytest.fixture
def host(tmp_path):
    with started(tmp_path) as host:
        yield host


def throw(host, marks, seed):
    id = upload(host.player, "/api/v1/photos", picture_of(marks, seed))["id"]
    return host.player.get(f"throws/{id}")


def play(host, marks, seeds=(1, 2, 3)):
    return [throw(host, marks, seed) for seed in seeds]


def accept(host, **body):
    assert "Learn these dice?" in host.master.http.get("/master/dice").text
    return send(host.master, "/master/offer", offer=host.site.offering.id, **body)


def faces_of(host, marks):
    dice = sorted(throw(host, marks, 9)["dice"], key=lambda die: die["spot"]["x"])
    return [(die["face"], die["status"]) for die in dice]


def notice(host):
    return "Learn them" in host.master.http.get("/master").text


def test_the_offer_comes_once_marks_keep_coming_and_goes_with_the_dice(host):
    play(host, DIE, (1, 2))
    assert not notice(host)
    play(host, DIE, (3,))
    assert notice(host)
    assert "The game master can have it learn them" in host.player.http.get("/").text
    play(host, [*"246"], range(4))
    assert not notice(host)


def test_accepting_gives_faces_by_how_often_each_came_up(host):
    play(host, DIE)
    assert accept(host) == {}
    assert faces_of(host, [*FACES]) == [(face, "sure") for face in FACES.values()]
    assert not notice(host)
    assert "was taken" in send(host.master, "/master/offer", offer="")["error"]


def test_what_a_player_said_outweighs_how_often_it_came_up(host):
    first, *_ = play(host, ["fork", "fork", "fork", "coil", "bow"])
    leftmost = min(range(5), key=lambda die: first["dice"][die]["spot"]["x"])
    send(
        host.player,
        "/api/v1/events",
        type="correct",
        throw=first["id"],
        die=leftmost,
        face="special",
    )
    accept(host)
    assert faces_of(host, ["fork"]) == [("special", "sure")]


def test_pips_keep_their_numbers_and_art_that_cannot_be_guessed_is_asked_for(host):
    play(host, ["coil", "coil", "3", "6"])
    assert accept(host) == {}
    teaching = host.site.teaching
    assert "Tap what group 1 counts as" in host.master.http.get("/master/dice").text
    assert {each.mark for each in teaching.answers.groups.values()} == {"3", "6"}
    assert send(host.master, "/master/lesson/names", groups={1: {"face": "special"}}) == {}
    assert faces_of(host, ["coil", "6"]) == [("special", "sure"), ("skull", "sure")]


def marks_of(host, marks):
    dice = sorted(throw(host, marks, 9)["dice"], key=lambda die: die["spot"]["x"])
    return [die["mark"] for die in dice if die["status"] == "sure"]


@pytest.mark.parametrize("chosen", ["auto", "cthulhu-d6"])
def test_a_learnt_set_still_reads_the_marks_that_had_not_come_up(tmp_path, chosen):
    with started(tmp_path) as host:
        host.rig.choose(chosen)
        play(host, ["coil", "coil", "2", "4", "6"])
        assert accept(host, save=False) == {}
    with started(tmp_path) as host:
        groups = {1: {"face": "special", "mark": "coil"}}
        assert send(host.master, "/master/lesson/names", groups=groups) == {}
    with started(tmp_path) as host:
        send(host.master, "/master/lesson", editing="Our dice")
        assert send(host.master, "/master/lesson/names") == {}
        assert host.rig.dice.dice_set.face_of("5") == BUILT_IN_SETS[chosen].face_of("5")
        for marks in ["coil", *"3513"], [*"24653"]:
            assert marks_of(host, marks) == marks
        assert marks_of(host, ["ladder", "5"]) == ["5"]
        assert "It also reads the built-in marks" in host.master.http.get("/master/dice").text


@pytest.mark.parametrize("face", ["skull", "shield", "special"])
def test_under_auto_an_unknown_die_that_is_fixed_by_its_face_is_learnt(host, face):
    id = throw(host, ["ladder"] * 4, 1)["id"]
    for die in range(4):
        send(host.player, "/api/v1/events", type="correct", throw=id, die=die, face=face)
    assert len(host.rig.store.get("auto").corrections) == 4
    assert faces_of(host, ["ladder", "ladder"]) == [(face, "sure")] * 2


def test_a_side_that_was_never_taught_joins_its_set(host):
    teach_runes(host)
    play(host, ["fork", "coil", "blank", "ladder", "ladder"])
    (group, *_) = host.site.offering.current().groups
    assert accept(host, groups={group: {"face": "shield"}}) == {}
    assert host.rig.store.names() == ["Runes"]
    assert faces_of(host, ["ladder", "fork"]) == [("shield", "sure"), ("skull", "sure")]
    assert not notice(host)


def test_an_offer_that_has_changed_is_not_accepted_unseen(host):
    play(host, DIE)
    offering = host.site.offering
    offering.current()
    seen = offering.id
    play(host, DIE, (4,))
    offering.current()
    assert "has changed" in send(host.master, "/master/offer", offer=seen)["error"]
    assert "no group 99" in accept(host, groups={99: {"face": "skull"}})["error"]
    assert host.site.teaching.lesson is None


def test_declining_holds_for_the_evening(host):
    play(host, DIE)
    send(host.master, "/master/offer", "DELETE")
    play(host, DIE, (4,))
    assert not notice(host)
    host.master.post("evenings")
    play(host, DIE)
    assert notice(host)


def test_with_the_pictures_gone_the_page_has_no_offer(host):
    play(host, DIE)
    for file in host.folder.pictures.iterdir():
        file.write_bytes(b"")
    page = host.master.http.get("/master/dice").text
    assert "Teach new dice" in page and "Learn these dice?" not in page


def test_throws_that_were_offered_once_are_not_offered_again(host):
    teach_runes(host)
    play(host, ["fork", "coil", "blank", "ladder", "ladder"])
    accept(host, groups={group: {"face": ""} for group in host.site.offering.current().groups})
    assert host.site.teaching.lesson is None
    assert not notice(host)


@pytest.mark.parametrize(("marks", "offered"), [("skull? skull? shield", True), ("5? 6? 1", False)])
def test_art_that_stays_unclear_is_offered_and_blurred_pips_are_not(tmp_path, marks, offered):
    with hosting(tmp_path) as host:
        for _ in range(3):
            host.lands(marks)
        assert notice(host) == offered


def test_real_dice_are_learnt_from_six_photos_with_no_answer_changed(host, shared):
    photos = read_labels(shared / "photos/heroquest-refaced/labels.jsonl")
    host.rig.choose("d6")
    for each in photos[:6]:
        upload(host.player, "/api/v1/photos", each.path.read_bytes())
    assert accept(host) == {}

    reader = Reader(host.rig.dice.dice_set)
    pairs = [pair for each in photos[6::4] for pair in score_photo(reader, each).pairs]
    assert not [pair.die for pair in pairs if not pair.label and pair.die.sure]
    face_of, pairs = BUILT_IN_SETS["heroquest"].face_of, [pair for pair in pairs if pair.label]
    assert [pair.die.face for pair in pairs] == [face_of(pair.label.mark) for pair in pairs]
