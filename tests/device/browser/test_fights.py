"""Whole fights, with a game master, a player's phone and the television."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.hosting import hosting
from tests.support.phones import TELEVISION, visiting

pytestmark = pytest.mark.browser

_FITS = """() => [document.documentElement, ...document.querySelectorAll(".calls, .tray")]
  .every((each) => each.scrollHeight <= each.clientHeight
    && each.scrollWidth <= each.clientWidth)"""
_SCALE = """() => +document.documentElement.style.getPropertyValue("--calls-scale")"""


class Restarting(ExitStack):
    """A host that can be stopped and started again at the same address."""

    def __init__(self, path):
        super().__init__()
        self.path = path
        self.restart()

    def restart(self):
        self.close()
        self.host = self.enter_context(hosting(self.path))

    def app(self, *call):
        return self.host.app(*call)

    def __getattr__(self, name):
        return getattr(self.host, name)


@pytest.fixture
def host(tmp_path):
    with Restarting(tmp_path / "data") as host:
        yield host


@pytest.fixture
def phone(chromium, host):
    with visiting(chromium, host) as open_phone:
        yield open_phone
        host.game.changes.close()


def turn(screen):
    return screen.page.get_by_role("region", name="Turn", exact=True)


def all_see(screens, round, name):
    for screen in screens:
        expect(turn(screen)).to_contain_text(f"Round {round}")
        expect(turn(screen)).to_contain_text(f"{name}’s turn")


def aim(screen, target):
    screen.tap(f"Attack {target}")
    expect(screen.prompt).to_contain_text(f"attacks {target}")


def throws(host, *hands):
    return [host.lands(each) for each in hands]


def test_from_a_new_table_to_the_first_attack_and_then_with_no_taps(host, phone):
    master, television = phone("/master"), phone("/shared", TELEVISION)
    master.is_usable()
    with master.taking_taps(7):
        master.tap("HeroQuest")
        master.tap("Fill a room")
        master.open("Goblin")
        master.finish("4")
        expect(master.page.get_by_role("button", name="Edit Goblin 4")).to_be_visible()
        expect(television.sheet("Wizard")).to_be_visible()
        assert "Goblin" not in television.page.content()
        master.tap("Reveal Room 1")
        master.tap("Start the fight")
        aim(master, "Goblin 2")
        throws(host, "skull shield shield", "black-shield")
        expect(television.verdict).to_contain_text("Goblin 2 is unharmed")
    player = phone()
    player.tap("Barbarian")
    for target, taps in (("Goblin 2", 0), ("Goblin 4", 1)):
        for _ in range(7):
            host.master.do("end-turn")
        with player.taking_taps(taps):
            expect(turn(player).get_by_text("Your turn")).to_be_visible()
            if taps:
                aim(player, target)
            throws(host, "skull shield shield", "skull")
            expect(player.verdict).to_contain_text(f"{target} is out of the fight")
        host.master.do(
            "edit-sheet", who=host.master.get("state")["sheets"][5]["id"], changes={"wounds": 0}
        )


def test_three_rounds_of_heroquest(host, phone):
    host.master.hero("Wren", body=2, stats={"attack": 2, "defence": 1}, weapons={"Axe": 3})
    master, player, television = screens = phone("/master"), phone(), phone("/shared", TELEVISION)
    master.tap("HeroQuest")
    expect(television.sheet("Wizard")).to_be_visible()
    for from_the_box in host.game.now.table.sheets[1:]:
        host.master.do("remove-sheet", who=from_the_box.id)
    player.tap("Wren")
    master.tap("Prepare")
    master.open("Paste monsters")
    master.panel.get_by_role("textbox").first.fill("Crypt:\nOgre A2 D1 B4\nGobiln")
    master.sees("Line 3")
    master.is_usable()
    master.tap("Close")
    master.open("Paste monsters")
    master.sees("Line 3")
    master.panel.get_by_role("textbox").first.fill("Crypt:\nOgre A2 D1 B4\nGoblin")
    master.finish("Add 2 monsters")
    master.is_usable()
    master.tap("Reveal Crypt")
    master.tap("Start the fight")

    all_see(screens, 1, "Wren")
    aim(player, "Ogre")
    player.is_usable()
    first, _ = throws(host, "skull shield", "skull")
    all_see(screens, 1, "Ogre")
    expect(player.page.locator(".acting:visible")).to_have_text(["It was no attack"])
    master.tap("Party")
    master.open("Add a condition to Ogre")
    master.fill(Condition="blind")
    master.tap("Less: Dice on every throw")
    master.is_usable()
    master.finish("1 round")
    expect(television.sheet("Ogre")).to_contain_text("blind · 1 round")
    master.tap("Table")
    aim(master, "Wren")
    expect(player.prompt).to_contain_text("Ogre throws 1 die")
    throws(host, "shield")
    all_see(screens, 1, "Goblin")
    master.tap("End turn")

    all_see(screens, 2, "Wren")
    player.tap("Axe 3")
    aim(player, "Goblin")
    expect(player.prompt).to_contain_text("Wren throws 3 dice")
    throws(host, "skull shield shield")
    host.restart()
    throws(host, "shield")
    expect(television.verdict.locator(".words")).to_have_text("Goblin is out of the fight.")
    player.tap("History")
    player.page.locator(f"[data-panel='/panels/throws/{first}']").click()
    player.tap("Die 2: white shield", player.panel)
    player.finish("Skull")
    player.tap("Table")
    expect(television.verdict).to_contain_text("Ogre loses 2 body points")
    all_see(screens, 2, "Ogre")
    throws(host, "shield")

    all_see(screens, 3, "Wren")
    for screen in screens:
        expect(turn(screen)).to_contain_text("“blind” ends for Ogre.")
    player.tap("End turn")
    expect(master.prompt).to_contain_text("Ogre throws 2 dice")
    throws(host, "skull skull", "skull")
    expect(television.verdict).to_have_class("verdict bad grave compact")
    expect(television.verdict.locator(".words")).to_have_text("Wren is out of the fight.")
    television.is_usable()
    master.tap("End the fight")
    expect(television.sheet("Goblin")).to_have_count(0)
    master.tap("Party")
    master.tap("Heal everyone")
    expect(player.page.get_by_role("img", name="2 of 2 body")).to_be_visible()


def test_three_rounds_of_stones(host, phone):
    host.player.stones("Hal", dice="AD", skills={"Sword": 1}, weapon=2, hit_points=9)
    master, player, television = screens = phone("/master"), phone(), phone("/shared", TELEVISION)
    master.tap("Stones")
    player.tap("Hal")
    host.master.post("monsters", text="Troll BF HP7", room="Bridge")
    master.tap("See the rooms")
    master.tap("Reveal Bridge")
    master.tap("Start the fight")

    all_see(screens, 1, "Troll")
    aim(master, "Hal")
    first, _ = throws(host, "X Z", "X Z")
    all_see(screens, 1, "Hal")
    player.ask("Attack", ["Hal", "with Sword 1", "Strength"], ["Troll", "Intelligence"])
    throws(host, "X Y", "Z Y")
    expect(television.verdict).to_contain_text("Hal hits Troll for 3 damage")
    troll = host.game.now.table.fight.turn
    host.master.do("add-condition", who=troll, name="dazed", terms={"rounds": 1, "every_throw": -1})

    all_see(screens, 2, "Troll")
    host.restart()
    throws(host, "X", "Z Z")
    all_see(screens, 2, "Hal")
    host.player.do("correct", throw=first, die=1, face="X")
    expect(player.page.get_by_role("img", name="6 of 9 hit points")).to_be_visible()
    with player.taking_taps(0):
        expect(turn(player)).to_contain_text("With Strength and Sword")
        throws(host, "Y Y", "Z")
        expect(player.verdict).to_contain_text("Hal hits Troll for 2 damage")

    all_see(screens, 3, "Troll")
    master.tap("End turn")
    for screen in screens:
        expect(turn(screen)).to_contain_text("“dazed” ends for Troll.")
    throws(host, "X X", "Y Y")
    expect(master.prompt).to_contain_text("Troll needs 3 successes")
    throws(host, "Y Y")
    expect(television.verdict.locator(".words")).to_have_text("Troll dies")
    master.tap("End the fight")
    expect(television.sheet("Troll")).to_have_count(0)


def test_the_television_fits_a_big_fight_and_gives_the_codes_room_away(host, phone):
    television, master = phone("/shared", TELEVISION), host.master
    master.post("presets", name="heroquest")
    master.hero("Sir Ragnar the Unready", conditions=["cursed", "soaked to the skin"])
    mira = master.hero("Mira", magic_dice=8, dooms=2)
    master.post("monsters", text="Chaos Warrior x4\nOrc x4\nGoblin x4 B3", hidden=False)
    master.do("start-fight")
    code = television.page.get_by_alt_text("QR code to join")
    expect(television.page.get_by_role("article")).to_have_count(18)
    expect(code).to_be_in_viewport(ratio=1)
    phone()
    expect(code).to_be_hidden()
    targets = [{"who": each["id"]} for each in master.get("state")["sheets"][-3:]]
    master.ask("cast", caster={"who": mira}, spell="Fireball", dice=3, targets=targets)
    for hand, words in (("skull skull skull", "Goblin 2 throws"), ("skull", "Goblin 3 throws")):
        host.lands(hand)
        television.sees(words)
        assert television.page.evaluate(_FITS)
    throws(host, "skull", "skull")
    television.sees("this is the end of Mira")
    assert television.page.evaluate(_FITS)
    assert television.page.evaluate(_SCALE) >= 0.6
    expect(television.sheet("Goblin 4")).to_be_in_viewport(ratio=1)
    television.open("Join")
    expect(code).to_be_visible()


def test_the_game_master_drags_the_order_and_a_phone_is_asked_again_in_a_new_campaign(host, phone):
    host.master.post("presets", name="heroquest")
    master, player = phone("/master"), phone()
    player.tap("Elf")
    master.tap("Master")
    master.tap("Start a fight")
    all_see([player], 1, "Barbarian")
    master.tap("Master")
    master.open("Turn order")
    master.is_usable()
    master.panel.get_by_text("Elf").drag_to(master.panel.get_by_text("Barbarian"))
    master.tap("Move up: Wizard")
    master.finish("Use this order")
    expect(player.page.locator(".figure .name")).to_have_text(
        ["Elf", "Barbarian", "Wizard", "Dwarf"]
    )
    master.tap("Prepare")
    master.open("Campaigns")
    master.is_usable()
    with master.page.expect_download() as download:
        master.tap("Save as a file")
    master.panel.get_by_label("Open a file").set_input_files(download.value.path())
    player.sees("Who are you?")
    master.tap("Prepare")
    master.open("Campaigns")
    master.finish("Switch to First campaign")
    expect(turn(player).get_by_text("Your turn")).to_be_visible()


def test_sheets_survive_two_editors_a_removal_and_a_bare_plus(host, phone):
    host.master.post("presets", name="stones")
    host.player.stones("Hal", dice="AA", skills={"axe": 1, "bow": 1}, conditions=["wet"])
    master, player = phones = phone("/master"), phone()
    for place, each in enumerate(phones):
        each.tap("Party")
        each.open("Edit Hal")
        each.panel.get_by_label("Rank", exact=True).nth(place).fill(str(3 + place))
    player.tap("More: Hit points")
    for each in phones:
        each.finish("Save")
    hal = host.game.now.table.sheets[0]
    assert (hal.skills, hal.hit_points) == ({"axe": 3, "bow": 4}, 11)
    with player.taking_taps(1):
        player.tap("End wet for Hal")
        expect(master.sheet("Hal")).not_to_contain_text("wet")
    master.open("Edit Hal")
    master.finish("Remove")
    master.tap("Undo")
    master.tap("Table")
    master.tap("Redo removal")
    expect(player.sheet("Hal")).to_have_count(0)
    host.lands("X")
    master.tap("Party")
    master.tap("Bring back Hal")
    expect(player.sheet("Hal")).to_be_visible()


def test_a_bare_defender_blocks_as_a_monster_and_older_history_stays_live(host, phone):
    host.master.do("change-settings", changes={"combat": "heroquest"})
    player = phone()
    player.ask("Attack", ["1"], ["Blocks as a monster", "2"])
    _, block = throws(host, "skull", "shield shield")
    for _ in range(25):
        host.player.throw(skull=1)
    player.tap("History")
    player.tap("Older throws")
    player.sees("Defender loses 1 body point")
    host.player.do("correct", throw=block, die=0, face="special")
    player.sees("Defender is unharmed")
    expect(player.page.locator("#past h2")).to_contain_text(["This evening · "])
    expect(player.page.locator("#past h2")).to_have_count(1)
