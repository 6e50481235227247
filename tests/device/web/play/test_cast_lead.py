"""What a cast's form says before its spells."""

import pytest

from device.web.play.hero.cast_lead import obstacle, other_casters, risk_tables


def wizard(host, name="Mira", **fields):
    id = host.player.hero(name, **{"magic_dice": 2} | fields)
    return host.game.now.table.sheet(id)


def test_only_what_the_sheet_can_mend_offers_to_edit_it(host):
    mira, fighter = wizard(host), wizard(host, "Hal", magic_dice=0)
    spent = wizard(host, "Odo", magic_spent=2)
    assert obstacle(mira, has_spells=True) is obstacle(None, has_spells=False) is None
    found = [obstacle(each, has_spells=False) for each in (fighter, spent, mira)]
    assert [(each.words.split(".")[0], each.on_sheet) for each in found] == [
        ("Hal has no magic dice", True),
        ("No magic dice are left", False),
        ("None of Mira's spells can be cast now", True),
    ]


def test_a_lone_wizards_player_is_not_asked_who_casts(host):
    mira = wizard(host)
    assert other_casters([mira], mira, seated=True) == other_casters([], None, seated=False) == []
    choices = [(mira.id, "Mira", True), (0, "No sheet", False)]
    assert other_casters([mira], mira, seated=False) == choices


@pytest.mark.parametrize(
    ("backlash", "rows"),
    [("matches", ["Mishap or worse", "Doom"]), ("feedback", ["Feedback", "Average damage"])],
)
def test_risks_come_in_tables_that_fit_a_phone(backlash, rows):
    tables = risk_tables(backlash, list(range(1, 11)))
    assert [each.dice for each in tables] == [[1, 2, 3, 4, 5], [6, 7, 8, 9], [10]]
    assert [name for _, name, _ in tables[0].rows] == rows
    assert risk_tables("spell", [1, 2]) == []
