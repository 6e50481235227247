"""The fight on one screen: what fits, what is largest, and playing it with no finger."""

import pytest
from playwright.sync_api import expect

from device.cameras import choose_camera
from tests.support.hosting import hosting
from tests.support.phones import visiting

pytestmark = pytest.mark.browser

# Names whatever lies off the screen, under the bars, or outside a box that clips it.
_OUT_OF_SIGHT = """(selector) => {
  const edge = (name, side) => document.querySelector(name)?.getBoundingClientRect()[side];
  const [top, bottom] = [edge(".top", "bottom") ?? 0, edge(".dock", "top") ?? innerHeight];
  return [...document.querySelectorAll(selector)].filter((each) => {
    const box = each.getBoundingClientRect();
    const within = each.parentElement.closest(".roster, .figure, .calls, .tray");
    const { right, bottom: end } = within?.getBoundingClientRect() ?? box;
    return !box.height || box.top < top || box.bottom > Math.min(bottom, end) + 1
      || box.right > Math.min(innerWidth, right) + 1;
  }).map((each) => each.className + ": " + each.textContent.trim());
}"""
_SIZE = "(each) => parseFloat(getComputedStyle(each).fontSize)"


def battle(host, monsters="Goblin x3\nOrc x2\nChaos Warrior B3"):
    master = host.master
    master.post("presets", name="heroquest")
    master.post("monsters", text=monsters, hidden=False)
    master.do("note-rooms", wandering="Orc")
    master.do("start-fight", exploring=True)
    return {each["name"]: each["id"] for each in master.get("state")["sheets"]}


@pytest.fixture(params=[None, "none"], ids=["camera", "no camera"])
def table(request, chromium, tmp_path):
    camera = request.param and choose_camera(request.param)
    with hosting(tmp_path / "table", camera=camera) as host, visiting(chromium, host) as phone:
        yield host, phone


def test_four_heroes_and_six_monsters_fit_a_phone_with_the_prompt_and_the_verdict(table):
    host, phone = table
    who = battle(host)
    for name in ("Dwarf", "Orc 1"):
        host.master.do("add-condition", who=who[name], name="blessed", terms={"rounds": 2})
    host.master.do("aim", who=who["Dwarf"], target=who["Orc 2"])
    master, player = phones = phone("/master"), phone()
    player.tap("Dwarf")
    with master.taking_taps(1):
        master.tap("Attack Goblin 2")
        expect(master.prompt).to_contain_text("Barbarian throws 3 dice")
    host.master.throw(skull=1, shield=2), host.master.throw(skull=1)
    for each in phones:
        expect(each.verdict).to_contain_text("Goblin 2 is out of the fight.")
        expect(each.prompt).to_contain_text("Dwarf attacks Orc 2")
        expect(each.page.locator(".figure .emblem")).to_have_count(10)
        assert each.page.evaluate("scrollY") == 0
        assert each.page.evaluate(_OUT_OF_SIGHT, ".turn, .figure, .prompt, .verdict") == []
        each.is_usable()
    with player.taking_taps(1):
        player.tap("No attack")
        player.sees("a plain throw")


def test_only_the_attacker_and_the_game_master_are_offered_to_take_an_attack_back(host, phone):
    who = battle(host, "Chaos Warrior B9")
    master, attacker, other = phone("/master"), phone(), phone()
    attacker.tap("Barbarian"), other.tap("Dwarf")

    def offered(name, *phones):
        for each in (*phones, *{master, attacker, other} - {*phones}):
            button = each.page.locator("button").filter(has_text=name).first
            expect(button).to_be_attached()
            expect(button).to_be_visible(visible=each in phones)

    def attack(name, target, *phones):
        host.master.do("aim", who=who[name], target=who[target])
        host.master.post("throws", scored={"skull": 2})
        offered("Use this throw for", *phones), offered("No attack", *phones)
        host.master.throw(skull=2 if target == "Dwarf" else 4)
        offered("It was no attack", *phones)

    attack("Barbarian", "Chaos Warrior", master, attacker)
    for name in ("Dwarf", "Elf", "Wizard"):
        host.master.do("end-turn", who=who[name])
    attack("Chaos Warrior", "Dwarf", master)


def test_a_player_is_told_to_tap_a_target_and_may_tap_its_emblem(host, phone):
    battle(host)
    player, other = phone(), phone()
    player.tap("Barbarian"), other.tap("Dwarf")
    player.sees("Tap a target to attack it.")
    expect(other.page.get_by_text("Tap a target")).to_be_hidden()
    player.is_usable()
    box = player.page.get_by_role("article", name="Orc 1").locator(".emblem").bounding_box()
    player.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(player.prompt).to_contain_text("Barbarian attacks Orc 1")


def test_a_figure_is_changed_without_leaving_the_fight(host, phone):
    battle(host)
    master = phone("/master")
    with master.taking_taps(3):
        master.open("Open Chaos Warrior")
        for left in (2, 1):
            master.tap("Less body for Chaos Warrior")
            expect(master.panel.get_by_role("img", name=f"{left} of 3 body")).to_be_visible()
    master.is_usable()
    master.tap("Add a condition to Chaos Warrior")
    master.panel.get_by_role("button").filter(has_text="stunned").click()
    expect(master.sheet("Chaos Warrior")).to_contain_text("1/3 stunned")


def test_the_shared_view_holds_twenty_figures_a_doom_and_its_dice_at_any_size(host, phone):
    battle(host, "Chaos Warrior x7\nGoblin x8")
    mira = host.master.hero("Mira of the Seven Thousand Stairs", body=8, magic_dice=8)
    host.master.ask("cast", caster={"who": mira}, spell="Feather Fall", dice=3)
    host.lands("skull skull skull")
    for width, height in ((768, 1024), (640, 360), (1920, 1080)):
        screen = phone("/shared", {"width": width, "height": height})
        expect(screen.page.get_by_role("article")).to_have_count(20)
        screen.page.evaluate("document.fonts.ready")
        shown = ".turn, .figure, .pips, .verdict, .next-throw, .photo, .tray .die"
        assert screen.page.evaluate(_OUT_OF_SIGHT, shown) == []
    for each in (screen, phone()):
        expect(each.verdict.locator(".words")).to_contain_text("Doom: ")
        lines = (each.verdict.locator(name).first for name in (".words", ".cause", ".working"))
        doom, verdict, working = (line.evaluate(_SIZE) for line in lines)
        assert doom > verdict > working


def press(screen, name):
    """Tabs to the button of that name, and presses Enter."""
    button = screen.page.get_by_role("button", name=name, exact=True).first
    expect(button).to_be_visible()
    for _ in range(80):
        if button.evaluate("(each) => each === document.activeElement"):
            return screen.page.keyboard.press("Enter")
        screen.page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {name}")


def focused(screen, name):
    expect(screen.page.get_by_role("button", name=name, exact=True).first).to_be_focused()


def test_a_fight_is_played_by_keyboard_alone(host, phone):
    (
        host.master.hero("Wren"),
        host.master.hero("Orc", monster=True, body=3, room="Den", hidden=False),
    )
    host.master.post("camera", action="pause")
    master = phone("/master")
    with master.taking_taps(0):
        press(master, "Start the fight")
        press(master, "Attack Orc")
        expect(master.prompt).to_contain_text("Wren throws 3 dice")
        focused(master, "Attack Orc")
        press(master, "2")
        expect(master.prompt).to_contain_text("Orc throws 2 dice")
        press(master, "1")
        expect(master.verdict).to_contain_text("Orc takes 1 wound")

        press(master, "Open Wren")
        press(master, "Less body for Wren")
        expect(master.panel.get_by_role("img", name="4 of 5 body")).to_be_visible()
        focused(master, "Less body for Wren")
        master.page.keyboard.press("Escape")
        focused(master, "Open Wren")

        press(master, "End turn")
        expect(master.prompt).to_contain_text("Wren throws 3 dice")
        focused(master, "End turn")
        press(master, "3")
        expect(master.prompt).to_contain_text("Orc throws 2 dice")
        press(master, "0")
        expect(master.verdict).to_contain_text("Orc is out of the fight.")
        press(master, "End the fight")
        expect(master.sheet("Orc")).to_have_count(0)
