import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from device.game.monster_lists import MonsterList
from device.game.presets import presets
from rules import RuleError
from rules.table import Settings
from tests.support.spell_lists import check_account, sample

BESTIARY = presets()["heroquest"].monsters


def read(text, answers=None, **settings):
    return MonsterList(
        text, Settings(**settings), () if settings else BESTIARY, "Hall", answers or {}
    )


def kinds(listed):
    assert listed.paste.questions == []
    return [each for found in listed.found.values() for each in found]


def made(text, answers=None):
    return [
        (n, each.name, *map(each.dice_for, ("attack", "defence")), each.body, each.room)
        for n, each in kinds(read(text, answers))
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Bog Imp x4 A2 D1 B3",
        "Four Bog Imp, 2 attack dice, 1 defend die, 3 body points",
        "Bog Imp x 4 - A:2 / D:1 / B:3",
        "Amount,Monster Name,Attack Dice,Defend Dice,Body Points (BP)\n4,Bog Imp,2,1,3",
        "# Exported: 2024-09-09\n,Name,Qty,A,D,B\n0,Bog Imp,4,2,1,3",
        "\ufeffQuest 3\r\n\r\n- Bog Imp ×4, a2, d1, b3\r\n",
        "1. 4x Bog Imp: Attack 2; Defense: 1; Body Points = 3.",
        "4 Bog Imp (A 2 D 1 HP 3)",
        "Bog\xa0Imp\t4x\tA2\tD1\tB3",
        "Name\tCount\tAttack\tDefence\tBody\nBog Imp\t4\t2\t1\t3",
        'My monsters;;;;\n\n"Body Points";"MONSTER";"Qty";"Atk";"Def"\n"3,0";"Bog Imp";4;2;1\n;;;;',
        "```csv\nName,Count,A,D,B,Remarks\n**Bog Imp**,４,2,1,3,wet\nTotal,4,2,1,3,\n```",
        "| Name | # | A | D | B |\n|---|--:|---|---|---|\n| Bog Imp | x4 | 2 | 1 | 3 |",
    ],
)
def test_each_way_of_writing_a_monster_reads_alike(text):
    assert made(text) == [(4, "Bog Imp", 2, 1, 3, "Hall")]


def test_the_bestiary_fills_in_what_is_not_said_and_headings_name_rooms():
    text = (
        "2 mummies\nCrypt:\norc B4\nOgre 2 A5 D2 B6\n# Well\nOgre 2 x2\nRoom 7\nChaos warriors x3"
    )
    assert made(text) == [
        (2, "Mummy", 3, 4, 2, "Hall"),
        (1, "Orc", 3, 2, 4, "Crypt"),
        (1, "Ogre 2", 5, 2, 6, "Crypt"),
        (2, "Ogre 2", 5, 2, 6, "Well"),
        (3, "Chaos Warrior", 4, 4, 3, "Room 7"),
    ]


def test_a_table_may_have_rooms_notes_and_stats_of_its_own():
    listed = read('Room,Name,dex,Notes\nPit,Orc,4,"Sly,\nand quick"\n,Goblin,,\n,,,A well')
    (_, first), (_, second) = kinds(listed)
    assert (first.stats["DEX"], first.notes) == (4, "Sly,\nand quick")
    assert (second.room, second.dice_for("DEX"), listed.notes) == ("Pit", None, {"Pit": "A well"})


@pytest.mark.parametrize("line", ["Room 4, 2 Orcs", "Room 4 two Orcs", "Room 4 (2 Orcs)"])
def test_monsters_after_a_rooms_number_are_no_part_of_its_name(line):
    assert [(n, name, room) for n, name, *_, room in made(line)] == [(2, "Orc", "Room 4")]


def test_a_room_and_its_monsters_may_share_a_line():
    assert [(n, name, room) for n, name, *_, room in made(sample("monsters-room-lines.txt"))] == [
        (2, "Orc", "Room 1"),
        (3, "Goblin", "Room 2"),
        (1, "Gargoyle", "Room 3"),
        (1, "Mummy", "Room 3"),
    ]
    assert [(n, name) for n, name, *_ in made("Crypt: 2 Orcs, Goblin x3 and a Mummy.")] == [
        (2, "Orc"),
        (3, "Goblin"),
        (1, "Mummy"),
    ]


def test_row_numbers_are_no_count_and_an_amount_is():
    assert [n for n, *_ in made(sample("monsters-row-numbers.csv"))] == [1, 1, 1]
    assert made(sample("monsters-amount.csv")) == [(3, "Ogre", 4, 3, 5, "Hall")]


@pytest.mark.parametrize("text", ["No.,Name\n1,Orc\n2,Mummy", "Name,Pack\nOrc,1\nMummy,2"])
def test_a_column_that_may_be_the_count_is_asked_about(text):
    (column,) = (each for each in read(text).paste.columns if each.question)
    assert read(text).total == 0
    assert [n for n, *_ in made(text, {column.key: "count"})] == [1, 2]
    assert [n for n, *_ in made(text, {column.key: "skip"})] == [1, 1]


def test_a_sign_changes_the_bestiarys_number():
    assert made(sample("monsters-plus.txt")) == [(1, "Orc", 4, 2, 1, "Hall")]
    assert made("Orc defence -1, +2 body") == [(1, "Orc", 3, 1, 3, "Hall")]


def test_a_quotation_mark_that_is_left_open_is_refused():
    with pytest.raises(RuleError, match="Line 2: a cell's quotation mark is not closed"):
        read(sample("monsters-open-quote.csv"))


def test_a_first_line_that_may_be_a_monster_is_asked_about():
    text = "Gobiln\nOrc"
    line = read(text).paste.lines[0]
    assert line.question == "Gobiln needs its attack, defence and body."
    assert [name for _, name, *_ in made(text, {line.key: "as Goblin"})] == ["Goblin", "Orc"]
    assert made(text, {line.key: "skip"}) == [(1, "Orc", 3, 2, 1, "Hall")]
    assert made(text, {line.key: "room"}) == [(1, "Orc", 3, 2, 1, "Gobiln")]


@pytest.mark.parametrize("first", ["Encounter: 2 Trolls", "Gold Golem", "Troll", "2 Chest Mimics"])
def test_an_unknown_monster_is_no_title_and_no_note(first):
    assert "needs its attack" in read(f"{first}\nOrc").paste.lines[0].question


@pytest.mark.parametrize(
    "text",
    ["2 Orcs, a Troll", "Orc, Troll x2", "Orc x2 and a troll", "Room 1: Orc; two Trolls."],
)
def test_an_unknown_kind_after_a_known_one_is_a_note_only_if_the_user_says_so(text):
    (line,) = (listed := read(text)).paste.lines
    assert (listed.total, "is a monster, give it a line" in line.question) == (0, True)
    ((_, orc),) = kinds(read(text, {line.key: "notes"}))
    assert "troll" in orc.notes.casefold()


@pytest.mark.parametrize("text", ["Orc, asleep", "Orc (sly, a Coward)", "Orc, Attack 4, asleep"])
def test_plain_notes_are_not_asked_about(text):
    ((_, orc),) = kinds(read(text))
    assert orc.notes


def test_quest_notes():
    listed = read(text := sample("quest-notes.txt"))
    assert (listed.wandering, listed.notes) == ("Orc", {"Cellar": "Chest: 50 gold coins"})
    assert made(text) == [
        (1, "Abomination", 3, 3, 2, "Cellar"),
        (2, "Dread Warrior", 4, 4, 3, "Cellar"),
        (1, "Mummy", 4, 4, 2, "Cellar"),
        (1, "Grask the Gargoyle", 4, 5, 3, "Cellar"),
    ]
    assert kinds(listed)[2][1].notes == "warden"


def test_another_games_monsters_are_asked_for_their_dice():
    listed = read(text := sample("monsters-other-games.txt"))
    assert [*listed.asked.values()] == [["attack", "defence"], ["attack", "defence", "body"]]
    answers = {f"{key}-{stat}": "2" for key, stats in listed.asked.items() for stat in stats}
    assert made(text, answers) == [
        (1, "Bog Lurker", 2, 2, 6, "Marsh"),
        (1, "Mud Imp", 2, 2, 2, "Marsh"),
    ]
    (_, lurker), (_, imp) = kinds(read(text, answers))
    assert lurker.notes == "6 HP, 2 Armor, 14 STR, 8 DEX, club (d8)"
    assert (imp.notes, len(imp.stats)) == ("HD 1, AC 12, Move 12, Morale 7, bite 1d6", 2)


@pytest.mark.parametrize(
    "text",
    [
        "Troll x2 BFFJ W2 A1 HP9 shield axe3",
        "Name,Count,Dice,Weapon,Armor,Hit points,Shield,axe\nTroll,2,bffj,2,1,9,Yes,3",
    ],
)
def test_stones_monsters(text):
    ((count, troll),) = kinds(read(text, game="stones"))
    assert (count, troll.name, troll.dice, troll.skills) == (2, "Troll", "BFFJ", {"axe": 3})
    assert (troll.weapon, troll.armour, troll.hit_points, troll.shield) == (2, 1, 9, True)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("Gobiln x2", "Gobiln needs its attack, defence and body"),
        ("Imp A2 D1", "needs its body"),
        ("Imp A+2 D1 B1", "no attack for +2 to change"),
        ("Orc A2 A3", "the same thing twice"),
        ("Orc A2.5", "attack should be a whole number, not “2.5”"),
        ("Orc x2 A-1", "“A-1” is not understood"),
        ("Orc x2d6", "count should be 1 to 200, not “2d6”"),
        ("Orc (3)", "“3” is not understood"),
        ("Orc 2", "needs its attack"),
        ("Orc, sword (d8)", "needs its attack"),
        ("Orc x2 led by a Mummy", "is not understood"),
        ("The chest hides 2 Orcs.", "needs its attack"),
        ("Room 2 - 3 Trolls", "Trolls needs its attack"),
        ("Room 2 - 2 Orcs and a Troll", "a line of its own"),
        ("2 Imps & 3 Trolls A3 D2 B4", "a line of its own"),
        ("Room 2 - Gobiln", "Gobiln needs its attack"),
        ("Orc x0", "1 to 200"),
        ("Orc A101", "from 0 to 100"),
        ("Orc " * 400, "1,200 characters"),
    ],
)
def test_a_bad_line_is_named_and_the_others_are_read(line, told):
    good, bad = (listed := read(f"Goblin\n\n{line}")).paste.lines
    assert (good.use, bad.number, listed.total) == ("1 × Goblin", 3, 1)
    assert told in bad.question


def test_a_list_over_the_limits_is_refused():
    with pytest.raises(RuleError, match="characters, and the most is 50,000"):
        read("Orc\n" * 20_000)
    with pytest.raises(RuleError, match="501 lines"):
        read("Ork\n" * 501)
    with pytest.raises(RuleError, match="300 monsters"):
        read("Orc x150\nGoblin x150")


PIECES = [
    *'\n\n\n\t,;|:"#[]()+- x4ADB\0É',
    "Name",
    "Orc",
    "Body",
    "Room 1",
    "Count",
    "No.",
    " gold",
]
PIECES += ["shield", "BFJ", "dice", " 1d6", "Wandering: ", "Name,Qty\n", " the ", " and "]


@settings(max_examples=400, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=25), st.sampled_from([{}, {"game": "stones"}]))
def test_no_line_of_any_paste_is_lost(pieces, game):
    try:
        listed = read(text := "".join(pieces), **game)
    except RuleError as error:
        assert "monsters" in str(error) or "quotation mark" in str(error)
    else:
        check_account(listed.paste, text)
        assert not any(each.question and each.key in listed.found for each in listed.paste.lines)
