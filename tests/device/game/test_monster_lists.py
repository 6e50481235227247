import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from device.game.monster_lists import read_monsters
from device.game.presets import presets
from rules import RuleError
from rules.table import Settings

BESTIARY = presets()["heroquest"].monsters


def read(text, **settings):
    return read_monsters(text, Settings(**settings), () if settings else BESTIARY, "Hall")


def made(text):
    lines = read(text)
    assert [each.problem for each in lines if each.problem] == []
    return [
        (
            n.count,
            n.sheet.name,
            *map(n.sheet.dice_for, ("attack", "defence")),
            n.sheet.body,
            n.sheet.room,
        )
        for n in lines
        if n.sheet
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Bog Imp x4 A2 D1 B3",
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
    first, second = read('Room,Name,dex,Notes\nPit,Orc,4,"Sly,\nand quick"\n,Goblin,,')
    assert (first.sheet.stats["DEX"], first.sheet.notes) == (4, "Sly,\nand quick")
    assert (second.number, second.sheet.room, second.sheet.dice_for("DEX")) == (4, "Pit", None)


@pytest.mark.parametrize(
    "text",
    [
        "Troll x2 BFFJ W2 A1 HP9 shield axe3",
        "Name,Count,Dice,Weapon,Armor,Hit points,Shield,axe\nTroll,2,bffj,2,1,9,Yes,3",
    ],
)
def test_stones_monsters(text):
    (line,) = read(text, game="stones")
    troll = line.sheet
    assert (line.count, troll.name, troll.dice, troll.skills) == (2, "Troll", "BFFJ", {"axe": 3})
    assert (troll.weapon, troll.armour, troll.hit_points, troll.shield) == (2, 1, 9, True)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("Gobiln x2", "Gobiln is not in the bestiary, so it needs its attack, defence and body"),
        ("Imp A2 D1", "needs its body"),
        ("Orc A2 A3", "gives attack twice"),
        ("Orc A2.5", "A should be a whole number, not “2.5”"),
        ("Orc A-1", "whole number"),
        ("Orc x2d6", "whole number"),
        ("Orc A2 angry", "“angry” is not understood"),
        ("Orc x0", "1 to 200"),
        ("Orc A101", "from 0 to 100"),
        ("Room 2: Orc x3", "on a line of its own"),
        ("Orc " * 400, "1,200 characters"),
    ],
)
def test_a_bad_line_is_named_and_the_others_are_read(line, told):
    good, bad = read(f"Goblin\n\n{line}")
    assert (good.sheet.name, bad.number, bad.sheet) == ("Goblin", 3, None)
    assert told in bad.problem


def test_a_list_over_the_limits_is_refused():
    with pytest.raises(RuleError, match="50,000 characters"):
        read("Orc\n" * 20_000)
    with pytest.raises(RuleError, match="500 lines"):
        read("Ork\n" * 501)
    with pytest.raises(RuleError, match="300 monsters"):
        read("Orc x150\nGoblin x150")


PIECES = [
    *'\n\n\t,;|:"#[]- x4ADB\0',
    "Name",
    "Orc",
    "Body",
    "Room",
    "Count",
    "shield",
    "BFJ",
    "dice",
]


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(PIECES) | st.characters(), max_size=25),
    st.sampled_from(["hero", "stones"]),
)
def test_no_text_crashes_the_reader(pieces, game):
    try:
        lines = read_monsters(
            "".join(pieces), Settings(game=game), BESTIARY if game == "hero" else ()
        )
    except RuleError as error:
        assert "monsters" in str(error)
    else:
        assert not any(each.sheet and each.problem for each in lines)
