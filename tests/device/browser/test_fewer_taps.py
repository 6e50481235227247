"""The quick ways to play, each with its taps counted."""

import pytest
from playwright.sync_api import expect

from device.cameras import choose_camera
from tests.support.hosting import COLOURS, hosting
from tests.support.phones import visiting

pytestmark = pytest.mark.browser

BY_COLOUR = {"sides": {"colours": [COLOURS["red"], COLOURS["blue"]]}}


@pytest.fixture
def bare(chromium, tmp_path):
    """A table with no camera, and a way to open phones on it."""
    camera = choose_camera("none")
    with hosting(tmp_path / "bare", camera=camera) as host, visiting(chromium, host) as phone:
        yield host, phone


def wren_attacks_an_orc(host, **options):
    wren, orc = host.player.hero("Wren"), host.master.hero("Orc", monster=True, **options)
    return host.player.ask("attack", attacker={"who": wren}, defender={"who": orc})


def numbers(phone, face):
    return phone.prompt.get_by_role("group", name=f"How many: {face}")


def test_one_throw_of_two_colours_settles_an_attack_on_both_phones(host, phone):
    master, player = phone("/master"), phone()
    host.lands("red:skull red:shield red:skull blue:skull blue:shield")
    with master.taking_taps(3):
        master.tap("Set up")
        master.open("Both sides at once")
        master.is_usable()
        master.finish("These 3")
    wren_attacks_an_orc(host)
    expect(player.prompt).to_contain_text("and Orc throws 2 at the same time")
    host.lands("blue:shield red:skull red:skull blue:skull red:skull")
    for each in (master, player):
        expect(each.verdict).to_contain_text("Orc takes 2 wounds")
    player.is_usable()


def test_one_throw_of_two_halves_settles_an_attack_on_both_phones(host, phone):
    master, player = phone("/master"), phone()
    master.tap("Set up")
    master.open("Both sides at once")
    master.tap("By half of the tray")
    expect(master.panel.get_by_role("img")).to_have_js_property("naturalWidth", 640)
    box = master.panel.locator(".divider").bounding_box()
    mouse, x = master.page.mouse, box["x"] + 0.53 * box["width"]
    mouse.move(x, box["y"] + 0.9 * box["height"])
    mouse.down()
    mouse.move(x, box["y"] + 0.1 * box["height"])
    mouse.up()
    master.tap("Swap halves")
    master.is_usable()
    master.finish("Keep this line")
    wren_attacks_an_orc(host)
    host.lands("skull skull shield _ shield skull")
    for each in (master, player):
        expect(each.verdict).to_contain_text("Orc takes 1 wound")


def test_a_duel_takes_no_taps_and_a_die_changes_side_in_two(host, phone):
    host.master.do("change-settings", changes=BY_COLOUR)
    player = phone()
    with player.taking_taps(0):
        host.lands("red:skull red:skull red:shield blue:shield")
        expect(player.verdict).to_contain_text("Defender takes 1 wound")
    with player.taking_taps(2):
        player.open("Die 3: shield")
        player.finish("Give it to Defender")
        expect(player.verdict).to_contain_text("Defender is unharmed")


def test_a_die_of_unclear_colour_is_asked_about_and_one_tap_answers(host, phone):
    host.master.do("change-settings", changes=BY_COLOUR)
    wren_attacks_an_orc(host)
    player = phone()
    host.lands("red:skull red:skull green:skull blue:skull blue:shield")
    question = player.page.get_by_role("region", name="Question")
    expect(question).to_contain_text("Whose is the ringed skull?")
    expect(player.verdict).to_have_count(0)
    player.is_usable()
    with player.taking_taps(1):
        player.tap("Wren", question)
        expect(player.verdict).to_contain_text("Orc takes 2 wounds")


def test_a_typed_attack_takes_two_taps(bare):
    host, phone = bare
    wren_attacks_an_orc(host)
    player = phone()
    player.is_usable()
    with player.taking_taps(2):
        player.tap("3", numbers(player, "skull"))
        player.tap("1", numbers(player, "shield"))
        expect(player.verdict).to_contain_text("Orc takes 2 wounds")


def test_with_a_preset_and_monsters_that_roll_it_takes_one(bare):
    host, phone = bare
    master = phone("/master")
    master.tap("Set up")
    master.open("Rules")
    master.finish("HeroQuest")
    master.tap("Table")
    wren_attacks_an_orc(host)
    with master.taking_taps(1):
        master.tap("0", numbers(master, "skull"))
        expect(master.verdict).to_contain_text("no defence needed")
    host.master.do("change-settings", changes={"monsters_roll": True})
    master.tap("Again")
    with master.taking_taps(1):
        master.tap("3", numbers(master, "skull"))
        expect(master.verdict).to_contain_text("Orc loses")


def test_a_large_pool_is_set_up_and_answered_with_no_modifiers(bare):
    player = bare[1]()
    player.open("Attack")
    player.panel.locator(".first").get_by_label("A larger number").fill("100")
    player.panel.locator(".second").get_by_label("A larger number").fill("37")
    player.is_usable()
    player.send("That many")
    expect(player.prompt).to_contain_text("Attacker throws 100 dice")
    for face, count in (("Skull", "51"), ("Shield", "11")):
        player.prompt.get_by_label(face, exact=True).fill(count)
        player.tap("Count")
    expect(player.verdict).to_contain_text("Defender takes 40 wounds")


def test_a_save_for_four_heroes_is_set_up_in_four_taps_and_ends_in_one_summary(host, phone):
    for name in ("Ada", "Bor", "Cy", "Dee"):
        host.player.hero(name)
    master = phone("/master")
    with master.taking_taps(4):
        master.open("Test")
        master.chip(".first", "radio", "Everyone", "DEX").check()
        master.panel.get_by_label("1 wound").check()
        master.is_usable()
        expect(master.chip(".second", "button", "Shields, for a save", "2")).to_be_in_viewport()
        master.send("Shields, for a save", "2")
    for words in ("shield shield skull", "skull skull skull") * 2:
        host.lands(words)
    expect(master.verdict).to_contain_text("Ada and Cy succeed. Bor and Dee fail: 1 wound each.")
    assert [sheet.wounds for sheet in host.game.now.table.sheets] == [0, 1, 0, 1]


def test_a_named_trap_wounds_by_its_skulls(host, phone):
    host.player.hero("Ada")
    master = phone("/master")
    master.open("Test")
    master.tap("Trap")
    master.chip(".first", "radio", "Ada").check()
    master.fill(Name="Falling block")
    master.send("3")
    host.lands("skull shield skull")
    expect(master.verdict).to_contain_text("Falling block")
    expect(master.verdict).to_contain_text("Ada takes 2 wounds")


def test_a_die_is_thrown_again_in_two_taps(host, phone):
    player = phone()
    host.player.ask("test", side={"name": "Wren", "dice": 2}, need=2)
    host.lands("skull shield")
    with player.taking_taps(2):
        player.open("Die 2: shield")
        player.finish("Throw this die again")
    expect(player.prompt.get_by_role("button", name="Accept 1 die")).to_be_visible()
    expect(player.page.locator("#table .button.main:visible")).to_have_count(0)
    host.lands("skull", leftovers="skull")
    expect(player.verdict).to_contain_text("Wren succeeds")
    expect(player.page.get_by_label("Die 2: shield, replaced")).to_be_visible()


def test_an_answer_from_a_panel_left_open_is_refused_in_words(host, phone):
    wren_attacks_an_orc(host)
    one, other = phone(), phone()
    other.open("Dice")
    one.tap("Roll software dice")
    expect(one.prompt).to_contain_text("Orc throws")
    other.tap("Roll 3 dice")
    other.refused("answered already")
    expect(one.prompt).to_contain_text("Orc throws")


def test_only_the_phone_that_asked_is_offered_to_cancel(phone):
    one, other = phone(), phone()
    one.ask("Test", ["2"], ["Skulls, for a test", "1"])
    expect(other.prompt).to_be_visible()
    expect(other.page.get_by_role("button", name="Cancel")).to_have_count(0)
    one.tap("Cancel")
    expect(other.prompt).to_have_count(0)


def test_a_question_comes_into_view_when_a_die_is_added_far_down_the_page(host, phone):
    player = phone(screen={"width": 360, "height": 480})
    host.player.ask("test", side={"dice": 2}, need=1)
    host.lands("skull shield")
    player.open("Add a missed die")
    assert player.page.evaluate("scrollY") > 100
    player.finish("Skull")
    expect(player.prompt.get_by_text("Saw 3 of 2")).to_be_in_viewport(ratio=1)
