"""Calibrating, teaching and then playing, with the shipped models and a browser."""

from types import SimpleNamespace

import numpy as np
import pytest
from playwright.sync_api import expect

from device.data_folder import DataFolder
from device.rig.store import RigStore
from tests.support.hosting import hosting
from tests.support.phones import SMALL_PHONE
from tests.support.rune_camera import RuneCamera
from tests.support.setup_pages import mark_of
from tests.support.taught_dice import DIE, photo
from vision import Reader, Settler

pytestmark = pytest.mark.browser

FACES = {"fork": "Skull", "coil": "Shield", "blank": "Special"}
ABILITIES = {"fork": "Body", "coil": "Mind", "blank": "Soul"}


@pytest.fixture
def camera():
    return RuneCamera()


@pytest.fixture
def host(tmp_path, camera):
    with hosting(tmp_path, camera=camera, readers=(Reader, Settler)) as host:
        yield host


def follow(master, link):
    master.tap("Set up")
    with master.page.expect_navigation():
        master.page.get_by_role("link", name=link).click()


def leave(master, link="Back to the table"):
    master.page.get_by_role("link", name=link).click()
    expect(master.page.locator("body")).to_have_attribute("data-link", "live")


def calibrate(master, camera):
    follow(master, "Calibrate tray")
    master.tap("Calibrate")
    master.sees("Aim the camera")
    camera.throw(["fork", "coil", "fork", "bow"])
    master.is_usable()
    master.tap("Measure")
    master.sees("The dice are sharp")
    master.is_usable()
    view = master.page.locator("#outline").bounding_box()
    master.page.get_by_role("button", name="Corner 1").hover()
    master.page.mouse.down()
    corner = master.page.get_by_role("button", name="Corner 1").bounding_box()
    x, y = corner["x"] + 22, corner["y"] + 22
    inwards = [6 if x < view["x"] + 99 else -6, 6 if y < view["y"] + 99 else -6]
    master.page.mouse.move(x + inwards[0], y + inwards[1])
    master.page.mouse.up()
    master.tap("Save")
    master.sees("count inside the outline")
    leave(master, "Done")
    return [
        (x + inwards[0] - view["x"]) * 640 / view["width"],
        (y + inwards[1] - view["y"]) * 640 / view["width"],
    ]


def teach(master, camera, teaching):
    follow(master, "Dice and teaching")
    master.is_usable()
    master.tap("Teach new dice")
    master.sees("do not count in the game")
    for thrown in (6, 12, 18):
        camera.throw([*FACES, *reversed(FACES)])
        assert thrown - 3 < len(teaching.lesson.examples) <= thrown
        master.sees(f"{len(teaching.lesson.examples)} dice in")
    master.tap("Save and use")
    master.refused("Tap what group 1 counts as")
    for group, dice in teaching.lesson.groups.items():
        mark, card = (
            mark_of(teaching.lesson.examples[dice[0]]),
            master.page.get_by_role("region", name=f"Group {group}"),
        )
        card.get_by_role("radio", name=FACES[mark]).check()
        card.get_by_label("Name or number").fill(mark)
    master.open("Move die 2")
    master.is_usable()
    master.finish("Leave it out")
    master.sees("Left out")
    master.is_usable()
    master.page.get_by_label("Name of this set").fill("<b>Runes")
    master.tap("Save and use")
    expect(master.page.locator("#in-use h2")).to_have_text("<b>Runes")
    master.sees("In a test on these dice")
    for name in "Print stones stickers", "Delete":
        expect(master.page.get_by_text(name, exact=True).first).to_be_in_viewport(ratio=1)
    master.is_usable()
    leave(master)


def test_calibrate_teach_and_play_a_challenge(host, phone, camera, tmp_path):
    master, player = phone("/master"), phone()
    dragged = calibrate(master, camera)
    tray = RigStore(DataFolder(tmp_path)).tray().tray
    assert tray.outline[0] == pytest.approx(dragged, abs=3)
    assert tray.die_size == pytest.approx(DIE, rel=0.2)

    teach(master, camera, host.site.teaching)
    assert host.player.get("throws") == {"throws": []}

    player.ask("Challenge", ["4"], ["3"])
    expect(player.prompt).to_contain_text("Challenger throws 4 dice")
    camera.throw(["fork", "fork", "coil", "fork"])
    expect(player.prompt).to_contain_text("Opponent throws 3 dice")
    camera.throw(["blank", "coil", "fork"])
    expect(player.verdict.locator(".working")).to_have_text("3 − 1 = 2")
    assert len(player.loads) == 1

    follow(master, "Fairness")
    master.sees("has no odds")
    master.sees("Only throws that the camera read with this set count")
    master.is_usable()


def test_a_portrait_camera_leaves_the_buttons_in_view(host, phone, camera):
    camera.tray = SimpleNamespace(picture=np.rot90(photo(["fork", "coil", "bow"], 0)[0]).copy())
    master = phone("/master")
    follow(master, "Calibrate tray")
    for name in "Calibrate", "Measure", "Save":
        button = master.page.get_by_role("button", name=name, exact=True)
        expect(master.page.locator(".view img")).to_have_js_property("naturalWidth", 480)
        expect(button).to_be_in_viewport(ratio=1)
        button.click()
    master.sees("Calibrated")


@pytest.mark.parametrize("screen", [SMALL_PHONE, {"width": 640, "height": 360}])
def test_a_line_is_drawn_on_a_portrait_view_and_kept_with_no_scrolling(host, phone, camera, screen):
    camera.tray = SimpleNamespace(picture=np.rot90(photo(["fork", "coil", "bow"], 0)[0]).copy())
    master = phone("/master", screen)
    master.tap("Set up")
    master.open("Both sides at once")
    master.tap("By half of the tray")
    picture = master.panel.get_by_role("img")
    expect(picture).to_have_js_property("naturalWidth", 480)
    picture.evaluate("(picture) => picture.scrollIntoView({ block: 'center' })")
    box = picture.bounding_box()
    across = [{"x": share * box["width"], "y": box["height"] / 2} for share in (0.1, 0.9)]
    divider = master.panel.locator(".divider")
    divider.drag_to(divider, source_position=across[0], target_position=across[1])

    assert picture.bounding_box() == box
    assert box["width"] < 0.8 * master.panel.bounding_box()["width"], "no room to scroll beside it"
    expect(picture).to_be_in_viewport(ratio=0.99)
    expect(master.page.get_by_role("button", name="Keep this line")).to_be_in_viewport(ratio=1)
    master.finish("Keep this line")
    assert host.game.now.table.settings.sides.line == pytest.approx((100, 500, 900, 500), abs=15)


def test_a_button_works_as_soon_as_it_shows_on_slow_wifi(phone, camera):
    camera.throw(["fork", "coil", "fork", "bow"])
    master = phone("/master")
    follow(master, "Calibrate tray")
    network = master.page.context.new_cdp_session(master.page)
    network.send("Network.enable")
    slow = {"offline": False, "latency": 200, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", slow)
    for name in "Calibrate", "Measure", "Save":
        master.tap(name)
    master.sees("count inside the outline")


def test_unknown_dice_are_learnt_from_play_with_one_tap(host, phone, camera):
    master, player = phone("/master"), phone()
    for _ in range(4):
        camera.throw(["fork", "coil", "fork", "blank", "coil", "fork"])
    player.sees("marks that Skulltray does not know")
    master.page.get_by_role("link", name="Learn them").click()
    master.sees("Learn these dice?")
    master.is_usable()
    master.tap("Accept")
    expect(master.page.locator("#in-use h2")).to_have_text("Our dice")
    expect(player.page.get_by_text("does not know")).to_have_count(0)

    player.ask("Challenge", ["4"], ["3"])
    camera.throw(["fork", "fork", "coil", "fork"])
    expect(player.prompt).to_contain_text("Opponent throws 3 dice")
    camera.throw(["blank", "coil", "fork"])
    expect(player.verdict.locator(".working")).to_have_text("3 − 1 = 2")


def test_taught_stones_dice_give_a_verdict(host, phone, camera):
    host.master.do(
        "change-settings", changes={"game": "stones", "abilities": [*ABILITIES.values()]}
    )
    host.player.stones("Wren", dice="BFFJ")
    master = phone("/master")
    follow(master, "Dice and teaching")
    master.tap("Teach new dice")
    master.sees("do not count in the game")
    for _ in range(2):
        camera.throw([*ABILITIES] * 2)
    lesson = host.site.teaching.lesson
    for group, dice in lesson.groups.items():
        ability = ABILITIES[mark_of(lesson.examples[dice[0]])]
        card = master.page.get_by_role("region", name=f"Group {group}")
        card.get_by_role("radio", name=ability).check()
    master.tap("Save and use")
    master.sees("In a test on these dice")

    player = phone()
    player.ask("Check", ["Wren", "Mind"], ["2"])
    camera.throw(["coil", "fork", "coil", "blank"])
    expect(player.verdict).to_contain_text("Wren partly succeeds")
