"""Play that 4d983d3 judged in ways that later releases do not, and that must replay as it was made.

Each scene has sheets of its own, so that what it did to them still shows at the end.
"""

from contextlib import closing

from device.data_folder import DataFolder
from device.game import Game
from rules.table import Throw

_CTHULHU = {"stats": {"attack": 2}, "body": 0}


def a_fix_that_needed_a_throw_after_heal_everyone(client):
    client.settings(quick_verdicts=True)
    client.attack(client.hero("Late attacker"), client.hero("Healed too soon"))
    throw = client.throw("shield shield")
    client.event("heal-all")
    client.event("correct", throw=throw, die=0, face="skull")
    client.throw("skull skull")


def a_fix_that_brought_a_mishap_after_a_rest(client):
    wizard = client.hero("Rested wizard", magic_dice=4)
    client.cast(wizard, "Light", 2, follow_up=True)
    throw = client.throw("skull shield")
    client.event("rest", who=wizard)
    client.event("correct", throw=throw, die=1, face="skull")
    client.throw("6")


def a_defence_against_no_skulls_with_quick_verdicts_off_and_then_on(client):
    client.settings(quick_verdicts=False)
    pair = client.hero("Misser"), client.hero("Missed")
    client.attack(*pair)
    client.throw("shield shield")
    client.throw("shield skull")
    client.settings(quick_verdicts=True)
    client.attack(*pair)
    client.throw("shield shield")
    client.throw("shield skull")


def a_defence_that_could_not_save_its_thrower(client):
    giant = client.hero("Giant", stats={"attack": 4})
    client.attack(giant, client.hero("Doomed", body=1))
    client.throw("skull skull skull skull")
    client.throw("shield shield")


def casts_without_follow_up(client):
    wizard, target = client.hero("Script wizard", magic_dice=9), client.hero("Unblinded")
    for marks in ("shield shield", "skull skull skull"):
        client.cast(wizard, "Light", len(marks.split()))
        client.throw(marks)
    client.cast(wizard, "Light, by faces", 1, target)
    client.throw("blank")


def casts_with_follow_up(client):
    wizard, target = client.hero("Page wizard", magic_dice=9), client.hero("Blinded")
    client.cast(wizard, "Light", 2, follow_up=True)
    client.throw("shield shield")
    client.throw("1")
    client.cast(wizard, "Light", 3, follow_up=True)
    client.throw("skull skull skull")
    flash = client.cast(wizard, "Light, by faces", 1, target, follow_up=True)
    client.throw("blank")
    client.event("choose", request=flash, option="near", ticked=[target])


def a_sum_spell_on_pip_dice_by_the_stand_in_and_then_under_pips(client):
    form = {"kind": "damage", "amount": "[sum]", "text": "It does [sum] damage."}
    client.event("edit-spellbook", save=[{"name": "Zap", "range": "", "target": "", "hero": form}])
    wizard = client.hero("Pip wizard", magic_dice=9)
    for backlash, name in (("matches", "Took eight"), ("pips", "Took nine")):
        client.settings(backlash=backlash)
        client.cast(wizard, "Zap", 3, client.hero(name, body=20), follow_up=True)
        client.throw("5 3 1")
    client.settings(backlash="matches")


def a_queued_attack_by_a_monster_that_died_first(client):
    dwarf, elf = client.hero("Dwarf"), client.hero("Elf")
    gargoyle = client.hero("Gargoyle", monster=True, body=2)
    client.attack(dwarf, gargoyle)
    client.attack(gargoyle, elf)
    for _ in range(4):
        client.throw("skull skull")


def an_attack_on_a_corpse_that_spent_a_turn(client):
    first, second = client.hero("Slayer"), client.hero("Too slow")
    orc = client.hero("Corpse", monster=True, body=2)
    client.event("start-fight", who=[first, second, orc], by="")
    client.attack(first, orc)
    client.attack(second, orc)
    for marks in ("skull skull", "skull skull", "skull skull", "shield skull"):
        client.throw(marks)
    client.event("end-fight")


def a_cthulhu_wars_faction_fighting_on_with_no_units_and_a_typed_blank(client):
    client.post("presets", {"name": "cthulhu-wars"})
    winner = client.hero("Sleeper", units=4, **_CTHULHU)
    loser = client.hero("Crawler", units=1, monster=True, **_CTHULHU)
    client.event("start-fight", who=[winner, loser], by="")
    client.attack(winner, loser)
    client.throw("blank 1")
    client.throw("1 2")
    client.event("aim", who=loser, target=winner)
    client.throw("6 6")
    client.event("end-fight")


def three_pains_on_trapped_units(client):
    trapped = {"who": client.hero("Cornered", units=5, **_CTHULHU), "trapped": True}
    client.ask("attack", attacker={"name": "Horde", "dice": 3, "units": 3}, defender=trapped)
    client.throw("4 5 5")
    client.throw("1 1")


def the_cthulhu_dice_left_behind_by_a_change_of_combat(client):
    client.settings(combat="heroscape", board_game=False)
    client.ask("test", side={"name": "No skulls", "dice": 3}, need=1)
    client.throw("4 5 6")
    client.post("presets", {"name": "role-playing"})


def a_21st_condition(client):
    who = client.hero("Afflicted", conditions=[f"ill {n}" for n in range(1, 21)])
    client.event("add-condition", who=who, name="ill 21")


def a_stones_die_bought_while_unconscious(client):
    who = client.stones("Woken", dice="BFFJ", xp=20, damage=11)
    client.event("buy-die", who=who, die="A")


def a_monster_added_in_sight_to_a_hidden_room(client):
    client.post("monsters", {"text": "Lurker A2 D1 B1", "room": "Cellar"})
    client.hero("In plain sight", monster=True, room="Cellar")


def a_spell_listed_only_on_a_kind_in_the_bestiary(client):
    spell = {"name": "Lich Bane", "range": "", "target": "", "hero": {"text": "It rots."}}
    lich = {"type": "hero-sheet", "name": "Lich", "monster": True, "spells": [spell["name"]]}
    client.event("set-template", sheet=lich)
    client.event("edit-spellbook", save=[spell])


def a_secret_save_that_gave_a_public_condition(client):
    side = {"who": client.hero("Cursed", notes="The game master's note"), "stat": "DEX"}
    request = {"type": "save", "side": side, "need": 1, "condition": "cursed"}
    client.throw(
        "skull skull", request=client.event("ask", request=request, secret=True), secret=True
    )


def undo_redo_and_corrections(client):
    client.attack(client.hero("Fixer"), client.hero("Fixed"))
    attack = client.throw("skull shield")
    client.throw("shield shield")
    for type in ("undo", "undo", "redo", "redo", "undo"):
        client.event(type)
    defence = client.throw("shield skull")
    client.event("correct", throw=attack, die=1, face="skull")
    client.event("undo", event=client.event("correct", throw=defence, die=1, face="shield"))
    client.event("discard", throw=defence, die=0, again=True)
    client.throw("skull")


def a_die_thrown_again_that_went_to_a_waiting_defence(client):
    earlier = client.throw("skull shield")
    client.attack(client.hero("Interrupted"), client.hero("Took the die"))
    client.throw("skull skull")
    client.event("discard", throw=earlier, die=0, again=True)
    client.throw("shield")
    client.throw("skull")


def monsters_that_roll_their_own_dice(client):
    client.settings(monsters_roll=True)
    client.attack(client.hero("Rolled against"), client.hero("Roller", monster=True))
    client.throw("skull skull")
    client.settings(monsters_roll=False)


def strikes_that_wait_for_a_secret_defence(client):
    """Returns four requests, each of which brings a death check if the defence fails."""
    brute, strikes = client.stones("Brute", dice="AAAA", weapon=2), []
    for name in ("Secret check", "Public check", "Secret, waiting", "Public, waiting"):
        victim = {"who": client.stones(name, dice="JJ", hit_points=4), "ability": "Y"}
        strikes.append(
            client.ask("strike", attacker={"who": brute, "ability": "X"}, defender=victim)
        )
        client.throw("X X X X", request=strikes[-1])
    return strikes


def throw_in_python(data, requests):
    """No route makes a secret throw without `hides_follow_ups`. The server must be stopped."""
    dice = Throw.of_counts({"X": 1, "Z": 1}).dice
    with closing(Game(DataFolder(data))) as game:
        for each in requests:
            game.play(None, lambda _, each=each: Throw(dice, request=each, secret=True))


SCENES = (
    a_fix_that_needed_a_throw_after_heal_everyone,
    a_fix_that_brought_a_mishap_after_a_rest,
    a_defence_against_no_skulls_with_quick_verdicts_off_and_then_on,
    a_defence_that_could_not_save_its_thrower,
    casts_without_follow_up,
    casts_with_follow_up,
    a_sum_spell_on_pip_dice_by_the_stand_in_and_then_under_pips,
    an_attack_on_a_corpse_that_spent_a_turn,
    a_cthulhu_wars_faction_fighting_on_with_no_units_and_a_typed_blank,
    three_pains_on_trapped_units,
    the_cthulhu_dice_left_behind_by_a_change_of_combat,
    a_queued_attack_by_a_monster_that_died_first,
    a_21st_condition,
    a_stones_die_bought_while_unconscious,
    a_monster_added_in_sight_to_a_hidden_room,
    a_spell_listed_only_on_a_kind_in_the_bestiary,
    a_secret_save_that_gave_a_public_condition,
    undo_redo_and_corrections,
    a_die_thrown_again_that_went_to_a_waiting_defence,
    monsters_that_roll_their_own_dice,
)
