"""Whatever happens to the lesson's page, what was tapped and typed is kept."""

import pytest
from playwright.sync_api import expect

from tests.support.setup_pages import FACES, mark_of, picture_of, send, show, started, teach_runes

pytestmark = pytest.mark.browser


@pytest.fixture
def host(tmp_path):
    with started(tmp_path) as host:
        yield host


def dice_page(phone):
    master = phone("/master")
    master.page.goto(f"{master.page.url}/dice")
    return master


def card(master, group):
    return master.page.get_by_role("region", name=f"Group {group}")


def test_a_photo_comes_from_the_phone_s_camera_or_its_gallery(host, phone):
    send(host.master, "/master/lesson")
    master = dice_page(phone)
    take, choose = map(master.page.get_by_label, ("Take a photo", "Choose photos"))
    expect(take).to_have_attribute("capture", "environment")
    assert choose.get_attribute("capture") is None
    photo = {"name": "image.png", "mimeType": "image/png"}
    take.set_input_files(photo | {"buffer": picture_of(["ladder", "ladder", "fork"])})
    master.sees("3 dice in")
    choose.set_input_files(photo | {"buffer": picture_of(["ladder", "fork"], seed=4)})
    master.sees("5 dice in")


def test_faces_stay_ticked_as_dice_are_added_and_moved(host, phone):
    teach_runes(host)
    master = dice_page(phone)
    master.tap("Teach more")
    ticked = master.page.locator("#groups :checked")
    expect(ticked).to_have_count(3)
    expect(card(master, 1)).to_be_in_viewport(ratio=1)
    name = card(master, 1).get_by_label("Name or number")
    name.fill("half ty")
    show(host, ["ladder", "ladder", "fork"], seed=4)
    master.sees("12 dice in")
    master.page.keyboard.type("ped")
    master.open("Move die 10")
    master.finish("Leave it out")
    master.sees("Left out")
    expect(ticked).to_have_count(3)
    expect(name).to_have_value("half typed")


@pytest.mark.parametrize("button", ["Teach more", "Teach new dice"])
def test_a_lesson_begun_from_the_list_of_sets_is_shown(host, phone, button):
    teach_runes(host)
    master = phone("/master")
    master.page.goto(f"{master.page.url}/dice?sets")
    master.tap(button)
    master.sees("Finish later")


def test_answers_outlast_enter_and_a_reload_and_reach_another_phone(host, phone):
    send(host.master, "/master/lesson")
    show(host, ["fork", "fork", "coil"])
    master, other = dice_page(phone), dice_page(phone)
    card(master, 1).get_by_role("radio", name="Skull").check()
    card(other, 2).get_by_role("radio", name="Shield").check()
    expect(card(master, 2).get_by_role("radio", name="Shield")).to_be_checked()
    card(master, 1).get_by_label("Name or number").fill("fork")
    master.page.keyboard.press("Enter")
    master.page.get_by_label("Name of this set").fill("Runes")
    master.page.keyboard.press("Enter")
    master.page.reload()

    for each in master, other:
        expect(each.page.get_by_label("Name of this set")).to_have_value("Runes")
        expect(card(each, 1).get_by_label("Name or number")).to_have_value("fork")
        expect(each.page.locator("#groups :checked")).to_have_count(2)
    master.tap("Finish later")
    expect(master.page.locator("body")).to_have_attribute("data-link", "live")
    assert host.site.teaching.lesson and not host.site.teaching.listening


def test_saving_shows_an_unanswered_group_and_then_a_misread_die(host, phone):
    send(host.master, "/master/lesson")
    show(host, [*FACES] * 4)
    lesson = host.site.teaching.lesson
    marks = {group: mark_of(lesson.examples[dice[0]]) for group, dice in lesson.groups.items()}
    stray = lesson.groups[1][-1]
    wrong = next(group for group in marks if marks[group] != marks[1])
    send(host.master, "/master/lesson/moves", die=stray, group=wrong)
    master = dice_page(phone)

    master.tap("Save and use")
    master.refused("Tap what group 1 counts as")
    expect(card(master, 1)).to_be_in_viewport(ratio=1)
    for group, mark in marks.items():
        card(master, group).get_by_role("radio", name=FACES[mark]).check()
    master.tap("Save and use")
    master.refused("Not saved yet")
    expect(master.page.get_by_role("button", name=f"Die {stray}, in")).to_be_in_viewport()
    master.is_usable()
    master.tap("Save anyway")
    master.sees("In a test on these dice")
