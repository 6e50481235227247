"""What the fight's screen shows and offers, without a browser."""

import json

import pytest

from device.web.play.between_fights import suggestions
from device.web.play.emblems import EMBLEMS, emblems_of
from device.web.play.figures import figures_of
from device.web.play.next_throw import next_throw
from device.web.play.party import sheet_card
from device.web.play.results import results_of
from device.web.play.screen import screen_of
from device.web.play.told import told_of
from device.web.play.turn import turn_card
from tests.support.hosting import COLOURS


def view(host, master=True):
    return host.game.now.view(master)


def upcoming(host, master=True):
    table = view(host, master)
    return next_throw(table, screen_of(table), host.watcher.status, acting=True)


def results(host):
    table = view(host)
    return results_of(table, screen_of(table), host.watcher.status, acting=True)


def actions(host, master=True):
    figures = figures_of(view(host, master), acting=True)
    return [each.action.spoken for each in figures if each.action]


def tap(caller, tools, label):
    (tool,) = (each for each in tools if each.label == label)
    assert caller.post("events", **json.loads(tool.does["body"])).status_code == 200


def ids(master):
    return {each["name"]: each["id"] for each in master.get("state")["sheets"]}


@pytest.fixture
def who(master):
    """HeroQuest's heroes fight two goblins, and it is the Barbarian's turn."""
    master.post("presets", name="heroquest")
    master.post("monsters", text="Goblin x2", hidden=False)
    master.do("start-fight")
    return ids(master)


def passes(master, turns):
    for _ in range(turns):
        master.do("end-turn")


def test_like_figures_differ_in_shape_and_colour_and_keep_theirs(host, master):
    for n in range(EMBLEMS):
        master.hero(f"Hero {n}")
        master.post("monsters", text="Rat A1 D1 B1", hidden=False)
    characters = view(host).characters
    before = emblems_of(characters)
    for monster in (False, True):
        alike = [before[each.id] for each in characters if each.monster == monster]
        assert len({e.shape for e in alike}) == len({e.colour for e in alike}) == EMBLEMS
    master.do("remove-sheet", who=characters[1].id)
    master.do("edit-sheet", who=characters[0].id, changes={"wounds": 5})
    master.post("monsters", text="Rat x3 A1 D1 B1", room="Cellar")
    master.post("evenings")
    assert emblems_of(view(host, master=False).characters).items() < before.items()


def test_figures_are_in_turn_order_and_the_fallen_keep_their_place(host, master, who):
    master.do("order-turns", order=[who["Goblin 1"], who["Elf"]])
    master.do("adjust", who=who["Goblin 1"], counter="wounds", by=1)
    goblin, elf, *_, other = figures_of(view(host, master=False), acting=True)
    assert (goblin.name, goblin.health, goblin.action) == ("Goblin 1", "out of the fight", None)
    assert (elf.up, elf.gauges[0].words) == (True, "6 of 6 body")
    assert (other.health, other.gauges) == ("unhurt", [])


def test_a_tap_attacks_a_foe_or_moves_a_monster_first(host, master, who):
    assert actions(host) == actions(host, master=False) == ["Attack Goblin 1", "Attack Goblin 2"]
    passes(master, 4)
    assert actions(host)[3:] == ["Attack Wizard", "Move Goblin 2 first"]
    assert actions(host, master=False) == []


def test_the_turn_card_has_conditions_and_a_monsters_move_and_skips_a_sleeper(host, master, who):
    master.do("add-condition", who=who["Goblin 1"], name="asleep", terms={"helpless": True})
    master.do("add-condition", who=who["Goblin 2"], name="blind", terms={"every_throw": -1})
    passes(master, 4)
    card = turn_card(view(host))
    assert (card.words, card.heading) == ("Goblin 2’s turn", "Round 1 · moves 10")
    assert card.conditions == [("blind", ["−1 die"])]
    assert card.news == ["Goblin 1 misses a turn: asleep."]
    assert turn_card(view(host, master=False)).heading == "Round 1"


def test_someone_left_with_no_dice_is_told_why(host, master, who):
    master.do("add-condition", who=who["Wizard"], name="in a hole", terms={"every_throw": -1})
    master.do("aim", who=who["Wizard"], target=who["Goblin 1"])
    passes(master, 3)
    shown = upcoming(host, master=False)
    assert (shown.open, shown.otherwise) == (None, "a plain throw")
    assert shown.hint == "Wizard has no dice to attack with: in a hole, −1 die."


def test_a_condition_named_for_a_spell_ends_in_a_sentence(host, master):
    wren = master.hero("Wren")
    for fighting in (False, True):
        master.do("add-condition", who=wren, name="Bark Ward", terms={"rounds": 1})
        if fighting:
            master.do("start-fight"), master.do("end-turn")
        told = (
            turn_card(view(host)).news[0]
            if fighting
            else suggestions(view(host), False)[0].tool.does["done"]
        )
        assert told == "“Bark Ward” ends for Wren."


def test_a_knocked_down_figure_stands_up_from_its_turn_or_its_sheet(host, master, player):
    master.post("presets", name="funkoverse")
    bo, al = player.hero("Bo", hits=1), player.hero("Al", hits=1)
    master.do("start-fight")
    table = view(host, master=False)
    tap(player, turn_card(table).further, "Stand up")
    tap(player, sheet_card(table.character(al), table).tools, "Stand up")
    assert [host.game.now.table.sheet(each).hits for each in (bo, al)] == [0, 0]
    assert turn_card(view(host)).further == []


def test_a_fight_between_players_ends_with_a_winner_unless_a_fix_says_otherwise(host, master):
    red, blue, green = (master.hero(name, body=1) for name in ("Red", "Blue", "Green"))
    master.do("start-fight")
    assert actions(host) == ["Attack Blue", "Attack Green"]
    master.do("adjust", who=green, counter="wounds", by=1)
    assert not turn_card(view(host)).won
    master.do("aim", who=red, target=blue)
    master.throw(skull=1, shield=2)
    block = master.throw(skull=2)
    card = turn_card(view(host))
    assert (card.words, card.won, card.tools, actions(host)) == ("Red wins", True, [], [])
    assert [each.label for each in card.ending] == ["End the fight"]
    assert screen_of(view(host)).news[-1].words == "Red wins."
    fight = master.get("state")["fight"]
    assert (fight["winner"], fight["turn"]) == (red, None)
    master.do("correct", throw=block, die=0, face="shield")
    assert turn_card(view(host)).words == "Blue’s turn"


def test_the_last_hero_on_a_quest_or_against_monsters_has_not_won(host, master):
    master.hero("Ada"), master.hero("Bor", wounds=5)
    master.do("start-fight", exploring=True)
    assert not turn_card(view(host)).won
    master.do("end-fight"), master.hero("Orc", monster=True, wounds=5), master.do("start-fight")
    card = turn_card(view(host))
    assert (card.won, card.over) == (False, "No monster is left standing.")


def test_the_next_throw_is_named_with_no_request_and_while_one_asks_a_question(host, master):
    assert upcoming(host).otherwise == "a plain throw"
    master.ask("test", side={"dice": 1}, need=1)
    assert (upcoming(host).otherwise, upcoming(host).cancelling[0].for_all) == ("", True)
    master.throw(skull=2)
    assert upcoming(host).otherwise == "a plain throw"


def test_one_tap_makes_the_attack_a_plain_throw_before_or_after_it_lands(host, master, who):
    aim = {"who": who["Barbarian"], "target": who["Goblin 1"]}
    master.do("aim", **aim)
    tap(master, upcoming(host).open.tools, "No attack")
    assert upcoming(host).otherwise == "a plain throw"
    master.do("aim", **aim)
    thrown = host.lands("skull shield shield")
    tap(master, upcoming(host).open.tools, "No attack")
    assert master.get(f"throws/{thrown}")["request"] is None
    tap(master, results(host).counts.tools, "Count it as Barbarian’s attack")
    assert upcoming(host).open.prompt.name == "Goblin 1"
    host.lands("skull")
    tap(master, results(host).tools, "It was no attack")
    assert not host.game.now.table.has_fallen(who["Goblin 1"])
    assert turn_card(view(host)).words == "Barbarian’s turn"


@pytest.mark.parametrize("attack", ["skull shield shield", "skull skull skull"])
def test_an_attack_taken_back_gives_back_the_turn_needless_defence_or_not(
    host, master, who, attack
):
    host.intake.clock = lambda: 0
    master.do("aim", who=who["Barbarian"], target=who["Goblin 1"])
    host.lands(attack)
    defence = host.lands("skull")
    before = host.game.now.table
    tap(master, results(host).tools, "It was no attack")
    assert (turn_card(view(host)).words, host.game.now.table.flags) == ("Barbarian’s turn", ())
    assert master.get(f"throws/{defence}")["request"] is None
    master.do("undo")
    assert host.game.now.table == before


def test_a_game_takes_back_an_attack_in_its_own_word(host, master):
    master.post("presets", name="cthulhu-wars")
    red, blue = (master.hero(name, stats={"attack": 1}) for name in ("Red", "Blue"))
    master.do("start-fight")
    assert upcoming(host).hint.startswith("Tap a target to battle it, or")
    assert upcoming(host, master=False).hint == "Tap a target to battle it."
    master.do("aim", who=red, target=blue)
    assert upcoming(host).open.tools[0].label == "No battle"
    master.throw(skull=1), master.throw(skull=1)
    tap(master, results(host).tools, "It was no battle")
    assert turn_card(view(host)).words == "Red’s turn"


def test_a_figures_number_is_kept_apart_from_a_name_that_may_be_cut(host, master):
    for name in ("Dread Warrior 12", "Sir Ragnar", "47"):
        master.hero(name)
    parts = [each.name_and_number for each in figures_of(view(host), acting=True)]
    assert parts == [("Dread Warrior", " 12"), ("Sir Ragnar", ""), ("47", "")]


def test_dice_taken_for_a_needless_defence_say_so_and_can_be_the_attack(host, master):
    host.intake.clock = lambda: 0
    ada, bor = master.hero("Ada"), master.hero("Bor", stats={"attack": 2})
    orc = master.hero("Orc", monster=True)
    master.do("start-fight")
    master.do("aim", who=ada, target=orc), master.do("aim", who=bor, target=orc)
    host.lands("shield shield shield"), host.lands("skull skull")
    card = results(host).verdict
    assert (card.verdict.verdict, card.spare) == ("Orc is unharmed", "Orc’s dice were not needed.")
    tap(master, card.tools, "Count it as Bor’s attack")
    assert upcoming(host).open.prompt.words == "Orc throws 2 dice to defend against Bor."


def test_the_last_verdict_outlasts_a_plain_throw_in_a_fight(host, master, who):
    master.do("aim", who=who["Barbarian"], target=who["Goblin 1"])
    master.throw(shield=3), master.throw(skull=1)
    shown = results(host)
    assert shown.counts and shown.verdict.verdict.verdict == "Goblin 1 is unharmed"
    assert "past" in shown.verdict.style


@pytest.mark.parametrize(("skulls", "kind"), [(2, "Mishap"), (3, "Doom")])
def test_a_mishaps_or_dooms_text_is_largest_and_then_the_verdict(host, master, skulls, kind):
    mira = master.hero("Mira", magic_dice=3)
    master.ask("cast", caster={"who": mira}, spell="Feather Fall", dice=skulls)
    master.throw(skull=skulls)
    if kind == "Mishap":
        master.post("throws", marks=["1"])
    told = told_of(view(host, master=False).settled.verdict)
    assert told.largest[0].startswith(f"{kind}: ") and told.largest[0] not in told.notes
    assert told.cause.endswith(f"A {kind.lower()} for Mira!")


@pytest.mark.parametrize(("skulls", "colour"), [(0, "shield"), (2, "bad")])
def test_only_harm_to_a_hero_is_red(host, master, who, skulls, colour):
    master.ask("attack", attacker={"who": who["Goblin 1"]}, defender={"who": who["Dwarf"]})
    master.throw(skull=skulls, shield=2 - skulls), master.throw(skull=2)
    assert told_of(view(host).settled.verdict).colour == colour


def test_the_television_shows_a_typed_score_with_no_unknown_dice(master):
    master.ask("test", side={"dice": 9}, need=1)
    master.post("throws", scored={"skull": 2})
    trays = master.http.get("/live/shared/now").json["trays"]
    assert "<b>2</b>" in trays and "?" not in trays


@pytest.mark.parametrize("goes_on", ["throw", "turn"])
def test_an_unanswered_duel_leaves_the_screen_when_play_goes_on(host, master, who, goes_on):
    master.do("change-settings", changes={"sides": {"colours": [COLOURS["red"], COLOURS["blue"]]}})
    duel = host.lands("red:skull green:skull blue:shield")
    assert results(host).question.id == duel
    master.throw(skull=1) if goes_on == "throw" else master.do("end-turn")
    shown = results(host)
    assert not (shown.question or shown.held or shown.doubts or shown.other_requests)
    master.do("set-side", throw=duel, die=1, side=0)
    assert master.get(f"throws/{duel}")["outcome"]


def test_a_player_opens_a_monsters_figure_but_not_its_sheet_nor_a_hidden_one(master, player, who):
    hidden = master.hero("Rat", monster=True, hidden=True)
    page = player.http.get(f"/panels/sheets/{who['Goblin 1']}/figure").text
    assert "unhurt" in page and "data-post" not in page and "attack" not in page
    assert player.http.get(f"/panels/sheets/{hidden}/figure").status_code == 404
