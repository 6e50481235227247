"""What a long evening costs is counted here in steps, and timed in `tests.tools.long_evening`."""

import gc
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from device.game import Game
from rules import combat
from rules.table import HeroSheet
from rules.table.engine import timeline
from tests.support.hosting import hosting
from tests.support.setup_pages import send

ROUNDS = 60


def play_a_round(host, ada):
    host.player.ask("attack", attacker={"dice": 2}, defender={"who": ada, "dice": 1})
    blow = host.player.throw(skull=1, special=1)
    host.player.throw(special=1)
    return blow


@pytest.fixture
def made(monkeypatch):
    """The id of each move that is worked out."""
    ids, make = [], timeline._make
    monkeypatch.setattr(
        timeline, "_make", lambda draft, move: (ids.append(move.id), make(draft, move))
    )
    return ids


def timelines_alive():
    gc.collect()
    return sum(type(each) is timeline.Timeline for each in gc.get_objects())


def test_a_restart_makes_each_move_once_and_old_timelines_are_let_go(tmp_path, made):
    others = timelines_alive()
    with hosting(tmp_path) as host:
        ada, blows = host.player.hero("Ada", body=500), []
        for round in range(ROUNDS):
            blows.append(play_a_round(host, ada))
            if round % 5 == 4:
                host.player.do("correct", throw=blows[round // 5], die=1, face="skull")
        before = host.master.get("state")
        assert before["sheets"][0]["wounds"] == ROUNDS + ROUNDS // 5
        assert timelines_alive() - others < 4 * 3 * ROUNDS
    made.clear()
    with hosting(tmp_path) as host:
        assert len(made) == len(set(made)) == 1 + 3 * ROUNDS
        assert host.master.get("state") == before


def test_with_no_ties_stored_a_run_of_fixes_costs_one_more_pass(host, made):
    ada = host.player.hero("Ada", body=500)
    for blow in [play_a_round(host, ada) for _ in range(20)][:10]:
        host.player.do("correct", throw=blow, die=1, face="skull")
    with host.game.journal._transaction() as journal:
        journal.execute("DELETE FROM ties")
    made.clear()
    with closing(Game(host.folder)) as game:
        assert game.now.table == host.game.now.table
    assert max(map(made.count, made)) == 2


def test_a_fix_that_changes_no_sheet_and_its_undo_leave_later_moves_alone(host, made):
    ada = host.player.hero("Ada", body=500)
    first, *_ = [play_a_round(host, ada) for _ in range(10)]
    made.clear()
    host.player.do("correct", throw=first, die=1, face="shield")
    host.master.do("undo")
    assert made == [first, first + 1]


def test_a_write_an_undo_and_a_render_read_only_the_latest_moves(host, monkeypatch):
    ada = host.player.hero("Ada", body=500)
    host.player.ask("test", side={"dice": 1}, need=1)
    doubt = host.lands("skull?")
    for _ in range(3 * ROUNDS):
        play_a_round(host, ada)

    def use():
        send(host.master, "/api/v1/events", type="adjust", who=ada, counter="wounds", by=1)
        send(host.master, "/api/v1/events", type="undo")
        play_a_round(host, ada)
        host.player.get("throws?limit=5"), host.player.get("state")
        assert f'data-throw=\\"{doubt}' in host.player.http.get("/live/player/now").text

    use()
    reached, links = [], timeline.Timeline.links

    def watched(self):
        for link in links(self):
            reached.append(link.move.id)
            yield link

    monkeypatch.setattr(timeline.Timeline, "links", watched)
    use()
    # The search for unknown marks looks furthest, at 120 records.
    assert min(reached) > host.game.now.evening.last_id - 130


def test_after_a_long_gap_the_game_master_is_offered_a_new_evening(host, monkeypatch):
    def offered(caller=host.master, view="master"):
        return "was hours ago" in caller.http.get(f"/live/{view}/now").text

    assert not offered()
    with monkeypatch.context() as past:
        last_week = (datetime.now(UTC) - timedelta(days=7)).isoformat()
        past.setattr("device.journal.journal._now", lambda: last_week)
        host.player.throw(skull=1)
    assert offered() and not offered(host.player, "player")
    host.player.throw(skull=1)
    assert offered()
    for _ in range(10):
        host.player.throw(skull=1)
    assert not offered()


def test_odds_are_worked_out_once_for_all_views_and_later_changes(host, monkeypatch):
    weighed, weigh = [], combat.weigh
    monkeypatch.setattr(combat, "weigh", lambda *given: weighed.append(1) or weigh(*given))
    host.player.ask("cast", caster={}, spell="Fireball", dice=3, targets=[{"dice": 2}] * 30)
    for _ in range(3):
        for view in ("player", "shared", "master"):
            assert "At Target 1" in host.master.http.get(f"/live/{view}/now").text
        assert len(host.player.get("state")["next"]["odds"]) == 31
        host.player.post("throws", counts={"skull": 1}, plain=True)
    assert len(weighed) == 30


def test_only_a_card_that_changed_is_rendered_again(host, monkeypatch):
    def party():
        return host.player.http.get("/live/player/now").json["party"]

    ada, _ = host.player.hero("Ada"), host.player.hero("Bran")
    before, asked, dice_for = party(), set(), HeroSheet.dice_for
    monkeypatch.setattr(
        HeroSheet, "dice_for", lambda s, stat: asked.add(s.name) or dice_for(s, stat)
    )
    host.player.do("adjust", who=ada, counter="wounds", by=1)
    assert party() != before and asked == {"Ada"}
    host.master.do("undo")
    assert party() == before
