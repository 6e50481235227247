"""Pasting, writing and casting spells, as a table does."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

FIVE = """FIVE HEDGE SPELLS

1. Kettle’s Comfort: Tea is poured. A friend heals [sum]+1 HP.
2. Moth Cloak: An ally gains +[dice] defence for [dice] rounds.
3. Bramble Wall: A hedge [DICE]x10ft long grows where you point.
4. Cinder Spit
R: 20’+[dice]x10’ T: one creature D: 0
It takes [sum] fire damage.
5. Well Wish: A well deepens by [level]] feet.
"""
FROST = '[[spell]]\nname = "Frost"\nrange = "30 ft"\ntarget = "one"\nhero.text = "Cold."'


def at_the_spellbook(phone, *then):
    master = phone("/master")
    master.tap("Prepare")
    master.open("Spellbook")
    for name in then:
        master.tap(name, master.panel)
        expect(master.panel.locator("form")).to_be_visible()
    return master


def card(phone, name):
    return phone.panel.get_by_role("article", name=name, exact=True)


def saved(phone, button="Save"):
    phone.tap(button, phone.panel)
    expect(phone.panel.get_by_role("heading", name="Spellbook", exact=True)).to_be_visible()


def own_spells(host):
    return {each.name: each for each in host.game.now.table.spellbook.own_book.spells}


def test_pasted_spells_heal_and_ward_and_a_mishap_is_thrown_for(host, phone):
    mira = host.player.hero("Mira", magic_dice=4)
    bor = host.player.hero("Bor", wounds=4)
    master = at_the_spellbook(phone, "Paste a list")
    master.panel.get_by_role("textbox").fill(FIVE)
    master.sees("5 spells, 1 to check.")
    expect(card(master, "Bramble Wall")).to_contain_text("A hedge 20ft long")
    master.panel.get_by_role("radio", name="3 dice").check()
    expect(card(master, "Cinder Spit")).to_contain_text("50’, one creature")
    expect(card(master, "Cinder Spit")).to_contain_text("Attack with 3 dice")
    master.panel.get_by_label("How Cinder Spit works").select_option(label="Only the text")
    expect(card(master, "Cinder Spit")).not_to_contain_text("Attack with")
    master.is_usable()
    saved(master, "Add spells")
    assert own_spells(host)["Cinder Spit"].hero.kind == "effect"
    for name in ("Kettle’s Comfort", "Moth Cloak"):
        card(master, name).get_by_label("Mira").check()
    host.until(lambda: len(host.game.now.table.sheet(mira).spells) == 2)
    master.is_usable()

    wizard = phone()
    wizard.tap("Mira")
    with wizard.taking_taps(3):
        wizard.open("Cast")
        expect(wizard.panel.locator(".spell .row-name")).to_have_text(
            ["Kettle’s Comfort", "Moth Cloak"]
        )
        wizard.chip(".first", "radio", "Kettle’s Comfort", "1").check()
        wizard.sees("Heals 2–6.")
        wizard.is_usable()
        wizard.send("Bor")
    host.lands("shield")
    expect(wizard.verdict).to_contain_text("Bor is healed for 3")
    expect(wizard.verdict).to_contain_text("[sum] is 2, a stand-in")
    assert host.game.now.table.sheet(bor).wounds == 1

    host.master.do("start-fight", who=[mira, bor])
    wizard.ask("Cast", ["Moth Cloak", "2"], ["Bor"])
    host.lands("shield shield")
    expect(wizard.prompt).to_contain_text("for the mishap table")
    wizard.is_usable()
    wizard.tap("1", wizard.prompt)
    expect(wizard.verdict).to_contain_text("Moth Cloak for 2 rounds (+2 defence)")
    expect(wizard.verdict).to_contain_text("Mishap: The spell bites you on its way out.")
    assert host.game.now.table.sheet(mira).wounds == 1

    def defends_with(dice):
        request = host.master.ask("attack", attacker={"dice": 1}, defender={"who": bor})
        host.master.throw(skull=1)
        expect(wizard.prompt).to_contain_text(f"Bor throws {dice} dice")
        host.master.do("cancel", request=request)

    for turns, dice in ((0, 4), (2, 4), (1, 2)):
        for _ in range(turns):
            host.master.do("end-turn")
        defends_with(dice)
    assert host.game.now.table.sheet(bor).conditions == ()


def test_a_spell_is_written_in_a_form_with_its_numbers_in_view(host, phone):
    master = at_the_spellbook(phone, "Write a spell")
    master.fill(Name="Hex", Text="Ill luck spreads for [dice]x10 ft.", Range="30 ft")
    master.panel.get_by_label("To its targets").select_option("damage")
    master.fill(How_much="[dice] +")
    master.sees("is not a formula")
    master.fill(How_much="[dice] + 1")
    master.panel.get_by_text("Add a condition").click()
    master.fill(Condition="hexed", Rounds="[dice]", Dice_that_it_adds="-1")
    expect(card(master, "With 1 die")).to_contain_text("hexed for 1 round (−1 on every throw)")
    expect(card(master, "With 4 dice")).to_contain_text("5 damage")
    expect(card(master, "With 4 dice")).to_contain_text("for 40 ft")
    master.is_usable()
    master.tap("Close")
    master.open("Spellbook")
    master.tap("Write a spell")
    master.sees("Your unsaved draft is back.")
    expect(card(master, "With 4 dice")).to_contain_text("5 damage")
    saved(master)
    master.tap("Edit Hex")
    expect(master.panel.get_by_label("Condition", exact=True).first).to_have_value("hexed")
    before = own_spells(host)
    saved(master)
    assert own_spells(host) == before


def test_a_new_spell_reaches_the_players_only_when_a_hero_is_given_it(host, phone):
    host.player.hero("Mira", magic_dice=2)
    lich = host.master.hero("Lich", monster=True, magic_dice=2)
    master = at_the_spellbook(phone, "Write a spell")
    master.fill(Name="Hex", Text="Ill luck.")
    saved(master)
    tag = card(master, "Hex").get_by_text("Secret")
    expect(tag).to_be_visible()
    card(master, "Hex").get_by_label("Lich").check()
    host.until(lambda: host.game.now.table.sheet(lich).spells)
    master.is_usable()
    assert "Hex" not in host.player.get("state")["spells"]
    card(master, "Hex").get_by_label("Mira").check()
    expect(tag).to_be_hidden()
    assert "Hex" in host.player.get("state")["spells"]


def test_two_devices_lose_neither_spell_nor_draft(host, phone):
    first, second = (at_the_spellbook(phone, "Edit as TOML") for _ in range(2))
    box = first.panel.get_by_role("textbox")
    box.fill(FROST.replace("range", "rang"))
    first.tap("Save")
    expect(first.panel.get_by_role("alert").filter(has_text="Frost")).to_be_visible()
    assert "Failed to load resource" in first.errors.pop()
    first.page.reload()
    first.tap("Prepare")
    first.open("Spellbook")
    first.tap("Edit as TOML")
    expect(box).to_have_value(FROST.replace("range", "rang"))
    second.panel.get_by_role("textbox").fill(f"{FROST.replace('Frost', 'Sleet')}\n{FROST}")
    saved(second)
    box.fill(FROST.replace("Cold", "Bitter"))
    first.tap("Save")
    first.sees("another version of Frost")
    saved(first, "Replace it with mine")
    texts = {name: spell.hero.text for name, spell in own_spells(host).items()}
    assert texts == {"Sleet": "Cold.", "Frost": "Bitter."}


def test_the_game_master_ticks_whom_the_flash_blinds(host, phone):
    host.player.hero("Mira", magic_dice=20)
    bor, orc = host.player.hero("Bor"), host.master.hero("Orc", monster=True)
    wizard, master = phone(), phone("/master")
    wizard.tap("Mira")
    wizard.open("Cast")
    assert wizard.panel.locator(".spell").count() == 4
    assert wizard.panel.locator(".row-name").first.bounding_box()["height"] < 40
    wizard.is_usable()
    wizard.chip(".first", "radio", "Light", "by faces", "2").check()
    wizard.send("Orc")
    host.lands("special shield")
    expect(wizard.prompt).to_contain_text("out to 20 ft")
    master.prompt.get_by_label("Bor").check()
    master.is_usable()
    master.tap("These, and nobody else")
    expect(wizard.verdict).to_contain_text("Bor: blind for 2 rounds.")
    table = host.game.now.table
    assert table.sheet(bor).condition_terms["blind"].rounds == 2
    assert table.sheet(orc).conditions == ("glowing for 2 minutes",)


def test_a_missile_thrown_all_together_asks_for_its_extra_die(host, phone):
    mira = host.player.hero("Mira", magic_dice=3)
    wizard = phone()
    wizard.tap("Mira")
    wizard.open("Cast")
    wizard.chip(".first", "radio", "Magic Missile", "2").check()
    expect(wizard.chip(".second", "button", "3")).to_have_attribute("data-chance", "51%")
    wizard.send("No target")
    host.lands("skull shield skull")
    expect(wizard.prompt).to_contain_text("which die is the extra one")
    wizard.is_usable()
    wizard.tap("Die 3 is extra: skull")
    expect(wizard.verdict).to_contain_text("1 spent, 1 back in the pool")
    assert host.game.now.table.sheet(mira).magic_left == 2


def test_a_sheet_is_given_magic_dice_spells_and_training(host, phone):
    bor = host.player.hero("Bor")
    player = phone()
    player.tap("Bor")
    player.open("Cast")
    player.sees("Bor has no magic dice.")
    player.tap("Edit sheet")
    player.tap("More: Magic dice")
    player.panel.get_by_text("Spells: any").click()
    player.panel.get_by_label("Light", exact=True).check()
    player.panel.get_by_text("Gear, training and powers").click()
    player.panel.get_by_label("Trained in").fill("climbing, light, as a challenge, swimming")
    player.is_usable()
    player.finish("Save")
    sheet = host.game.now.table.sheet(bor)
    assert sheet.spells == ("Light",)
    assert sheet.training == ("climbing", "Light, as a challenge", "swimming")


def test_outside_a_fight_the_game_master_counts_a_spells_rounds_off(host, phone):
    host.player.hero("Mira", magic_dice=4)
    host.master.hero("Orc", monster=True)
    wizard, master = phone(), phone("/master")
    host.master.post("camera", action="pause")
    wizard.tap("Mira")
    wizard.ask("Cast", ["Light", "by faces", "2"], ["Orc"])
    expect(wizard.prompt.get_by_role("group").get_by_role("button")).to_have_count(6)
    wizard.is_usable()
    with wizard.taking_taps(1):
        wizard.tap("1 skull, 1 shield")
        expect(wizard.verdict).to_contain_text("blind for 2 rounds")
    master.is_usable()
    master.tap("Next round")
    master.sees("Orc: blind, 1 round")
    expect(wizard.page.get_by_role("button", name="Next round")).to_have_count(0)
    master.tap("Next round")
    master.sees("“blind” ends for Orc.")
    expect(master.page.get_by_role("button", name="Next round")).to_have_count(0)
    assert host.game.now.table.sheets[1].conditions == ("glowing for 2 minutes",)
    host.master.do("start-fight")
    assert "A fight is on" in host.master.post("events", type="pass-round").json["error"]
