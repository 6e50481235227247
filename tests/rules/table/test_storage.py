"""The samples are what releases wrote. Add samples for new events; never edit these."""

import json
import re
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest

from rules import RuleError
from rules.table import (
    AddSheet,
    Ask,
    ChangeSettings,
    EditSheet,
    Evening,
    Event,
    HeroSheet,
    Request,
    Result,
    Sealed,
    Table,
    as_json,
    event_from_json,
    event_to_json,
    next_prompt,
    prompts,
    snapshot_from_json,
    snapshot_to_json,
)
from rules.table.engine.bindings import bound_move
from rules.table.engine.records import Record
from rules.table.games import GAMES
from tests.support.frozen_json import keeps

SAMPLES = Path(__file__).parents[1] / "samples"


def sample(name):
    return json.loads((SAMPLES / name).read_text(encoding="utf-8"))


def stored_events(name="events-v1.jsonl"):
    lines = (SAMPLES / name).read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def test_events_of_every_kind_are_read_and_written_unchanged():
    stored = stored_events() + stored_events("quicker-play-v1.jsonl")
    stored += stored_events("fights-v1.jsonl") + stored_events("spells-v1.jsonl")
    stored += stored_events("rounds-v1.jsonl") + stored_events("events-v2.jsonl")
    stored += stored_events("rolls-v2.jsonl")
    events = [event_from_json(each) for each in stored]
    assert keeps([event_to_json(each) for each in events], stored)
    assert {type(each) for each in events} == set(get_args(Event))
    assert {type(e.request) for e in events if isinstance(e, Ask)} == set(get_args(Request))


def test_version_1_events_replay_to_the_evening_that_was_sealed():
    opening = snapshot_from_json(sample("snapshot-v1.json"))
    events = enumerate(map(event_from_json, stored_events()), 100)
    replayed, sealed = Evening.replay(opening, events).seal(), sample("sealed-v1.json")
    history = GAMES.read(tuple[Record, ...], sealed["history"])
    sealed = Sealed(snapshot_from_json(sealed["table"] | {"version": 1}), history)

    def results(evening):
        found = [each for each in evening.history if isinstance(each, Result)]
        return [(r.request_id, r.outcome.result, r.outcome.effects, r.throws) for r in found]

    assert replace(replayed.table, queue=()) == replace(sealed.table, queue=())
    assert prompts(replayed.table) == prompts(sealed.table)
    assert results(replayed) == results(sealed)


def test_version_2_events_replay_to_their_verdicts_and_table_with_or_without_bindings():
    frozen = sample("played-v2.json")
    ids, bindings = frozen["ids"], {int(id): each for id, each in frozen["bindings"].items()}
    events = list(zip(ids, map(event_from_json, stored_events("events-v2.jsonl")), strict=True))
    opening, table = (snapshot_from_json(frozen[name]) for name in ("opening", "table"))
    for evening in (Evening.replay(opening, events), Evening.replay(opening, events, bindings)):
        results = (each for each in evening.history() if isinstance(each, Result))
        assert [[r.outcome.result, r.outcome.amount] for r in results] == frozen["results"]
        assert evening.table == table
    assert keeps(snapshot_to_json(table), frozen["table"])


def test_shared_throws_duels_and_perils_replay_to_their_verdicts():
    events = enumerate(map(event_from_json, stored_events("quicker-play-v1.jsonl")), 1)
    history = Evening.replay(Table(), events).seal().history
    assert [each.outcome.verdict for each in history if isinstance(each, Result)] == [
        "Defender takes 1 wound",
        "Ada takes 2 wounds",
        "Defender is unharmed",
    ]


def test_a_stored_fight_replays_to_its_verdicts_and_sheets():
    evening = Evening(Table())
    for each in stored_events("fights-v1.jsonl"):
        evening = evening.apply(event_from_json(each))
    verdicts = [each.outcome.verdict for each in evening.history() if isinstance(each, Result)]
    assert verdicts == ["Rat 2 takes 2 wounds"]
    assert [each.name for each in evening.table.sheets] == ["Ada", "Rat 1"]


def test_stored_rolls_replay_to_their_verdicts():
    events = enumerate(map(event_from_json, stored_events("rolls-v2.jsonl")), 1)
    history = Evening.replay(Table(), events).seal().history
    verdicts = [each.outcome.verdict for each in history if isinstance(each, Result)]
    assert verdicts == ["Ada rolls 15, and succeeds", "Ada takes 15 wounds."]


def test_saved_spells_and_their_casts_replay_to_their_verdicts():
    events = enumerate(map(event_from_json, stored_events("spells-v1.jsonl")), 1)
    evening = Evening.replay(Table(), events)
    assert [each.outcome.verdict for each in evening.history() if isinstance(each, Result)] == [
        "Mend: Bor is healed for 2. A mishap for Mira!"
    ]
    assert (evening.table.sheet(2).conditions, evening.table.flags) == (("deaf",), ())
    assert snapshot_from_json(snapshot_to_json(evening.table)) == evening.table


def test_version_1_snapshots_are_read_whole():
    snapshot = sample("snapshot-v1.json")
    assert keeps(snapshot_to_json(snapshot_from_json(snapshot)), snapshot | {"version": 2})


def test_a_snapshot_resumes_in_the_middle_of_a_request():
    prompt = next_prompt(snapshot_from_json(sample("snapshot-v1.json")))
    assert prompt.words == "Orc throws 2 dice to defend against Zap."


@pytest.mark.parametrize(
    ("data", "told"),
    [
        ([], "should be a table of named fields"),
        ({}, "type should be one of correct,"),
        ({"version": 3, "type": "undo"}, "written in format 3"),
        ({"type": "cancel"}, "request is missing"),
        ({"type": "cancel", "request": True}, "request should be a whole number, not True"),
        ({"type": "cancel", "request": 10**30}, "request is too large"),
        ({"type": "undo", "evnt": 3}, "evnt is not a field; expected event"),
        ({"type": "buy-skill", "who": 1, "skill": " "}, "skill should have 1 to 60 characters"),
        ({"type": "buy-skill", "who": 1, "skill": "\ud800"}, "skill should be printable text"),
        (
            {"type": "ask", "request": {"type": "test", "side": {"dice": 101}, "need": 1}},
            "request.side.dice should be a whole number from 0 to 100, not 101",
        ),
    ],
)
def test_a_bad_event_is_refused_by_field(data, told):
    with pytest.raises(RuleError, match=re.escape(told)):
        event_from_json(data)


def test_version_1_ties_are_read_and_give_the_same_evening():
    frozen = sample("ties-v1.json")
    events = [(id, event_from_json(event)) for id, event, _ in frozen]
    ties = {id: tie for id, _, tie in frozen if tie}
    assert all(bound_move(id, event, ties[id], GAMES) for id, event in events if id in ties)
    assert Evening.replay(Table(), events, ties).seal() == Evening.replay(Table(), events).seal()


def test_a_change_names_only_fields_that_are_stored():
    evening = Evening(Table()).apply(AddSheet(HeroSheet("Ada")))
    with pytest.raises(RuleError, match=r"^type is not a field; expected .*game"):
        evening.apply(ChangeSettings({"type": "settings"}))
    with pytest.raises(RuleError, match=r"^type is not a field"):
        evening.apply(EditSheet(1, {"type": "stones-sheet"}))
    whole = as_json(evening.table.sheet(1)) | {"body": 4}
    assert evening.apply(EditSheet(1, whole)).table.sheet(1).body == 4
