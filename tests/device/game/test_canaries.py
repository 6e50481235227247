"""Monsters and secret requests are filled with canaries, and none may reach a player."""

import re
from dataclasses import fields
from random import Random
from typing import get_args

import pytest

from rules.codec import tag_of
from rules.table import Event, Request, Sheet
from tests.support.canaries import CANARY, MONSTERS, SECRET_SCHOOL, SECRET_SPELL, lurker
from tests.support.hosting import hosting
from tests.support.routes import addresses, fetch

ADA, ANA, ORC, TROLL = 1, 2, 3, 4
IN_PLAIN_SIGHT = {"id", "name", "monster", "conditions"}
HIDDEN = (5, 6)
# Too small to search for, so two tables that differ in them are compared.
_CARRIED = {"gold": (1, 2), "things": [[{"name": "Charm", "count": n}] for n in (98, 99)]}
TWO_VALUES = {
    "hero-sheet": {
        "special": ("hit", "text"),
        "magic_dice": (17, 19),
        "magic_spent": (1, 2),
        "rethrows": (1, 2),
        "turns": (1, 3),
        **_CARRIED,
    },
    "stones-sheet": {
        "weapon": (3, 4),
        "armour": (1, 2),
        "shield": (True, False),
        "attack_ability": ("X", "Y"),
        "defence_ability": ("Y", "Z"),
        "attack_skill": ("axe", ""),
        "defence_skill": ("", "axe"),
        **_CARRIED,
    },
}
SHOWN_AS_HEALTH = {"hits", "dead"}
SETTINGS = [
    {"skills": "reroll", "initiative": "throw"},
    {"combat": "cthulhu-wars", "game": "stones", "skills": "reroll"},
    {"combat": "heroquest", "backlash": "pips", "quick_verdicts": True},
    {"combat": "funkoverse", "game": "stones", "monsters_roll": True},
]


def seat_everyone(host, twin=0):
    host.player.hero("Ada", magic_dice=20, body=0, stats={"attack": 2, "defence": 1, "CON": 1})
    host.player.stones("Ana", dice="BF", xp=50, hit_points=500)
    for kind, name in zip(MONSTERS, ("Orc", "Troll"), strict=True):
        small = {field: values[twin] for field, values in TWO_VALUES[kind].items()}
        sheet = {"type": kind, "name": name, "monster": True, **MONSTERS[kind], **small}
        host.master.do("add-sheet", sheet=sheet)
    for kind in MONSTERS:
        host.master.do("add-sheet", sheet=lurker(kind, f"Canary {twin}"))
    host.master.do("edit-spellbook", save=[SECRET_SPELL], schools=[SECRET_SCHOOL])
    host.master.post("campaigns/rename", id=host.game.now.campaign.id, name="canary campaign")


def any_requests(rng, secret):
    """One of each kind. A secret one has a canary in each text, and uses secret stats."""
    named = {"name": "canary name"} if secret else {}
    kind = {"kind": "canary kind"} if secret else {}
    stats = {ADA: "attack", ORC: "canary stat" if secret else rng.choice(["attack", "WIS"])}
    orc, troll = HIDDEN if rng.random() < 0.25 else (ORC, TROLL)
    stats[orc] = stats[ORC]
    a, b = (
        {"who": who, "stat": stats[who], "modifier": rng.choice([0, 0, 0, 100]), **named}
        for who in rng.sample([ADA, orc], 2)
    )
    skill = "canary skill" if secret else "axe"
    c, d = ({"who": who, "skill": skill, **named} for who in rng.sample([ANA, troll], 2))
    spell = rng.choice(["Fireball", "Magic Missile", "Light, as a challenge"])
    return {
        "challenge": {"challenger": a, "challengee": b, **kind},
        "contest": {"first": a, "second": b, **kind},
        "test": {"side": a, "need": 1, **kind},
        "save": {"side": a, "need": 1, "also": [b["who"]], "wounds": 1, **kind, **named},
        "trap": {"side": a, "dice": 2, **named},
        "duel": {"attacker": a, "defender": b},
        "attack": {"attacker": a, "defender": b},
        "cast": {"caster": a, "spell": spell, "dice": rng.choice([4, 4, 20]), "targets": [b]},
        "cantrip": {"who": a["who"], "text": "Snap."},
        "use": {"who": a["who"], "thing": "Charm", "targets": [b["who"]]},
        "apply": {"targets": [a["who"]], "effect": {"harm": "1d6"}, **named},
        "escape": {"who": a["who"], "condition": "odd"},
        "roll": {"notation": "d8+d4", "side": {"who": orc}, "name": "canary roll", "need": 9450},
        "check": {"side": c, "difficulty": 9350 if secret else 1},
        "opposed": {"first": c, "second": d},
        "strike": {"attacker": c, "defender": d},
        "initiative": {"who": [ANA, troll], "starts_fight": True},
        "survival": {"who": c["who"], "need": 0},
    }


def any_events(rng, ids, secret=False):
    """One of each kind but a throw, aimed at recent throws and requests."""
    kind, asked = rng.choice(list(any_requests(rng, secret).items()))
    everyone = [ADA, ANA, ORC, TROLL, *HIDDEN]
    throw, request, who = rng.choice(ids), rng.choice(ids), rng.choice(everyone)
    landed = {"throw": throw} if rng.random() < 0.15 else {}
    return {
        "ask": {"request": {"type": kind, **asked}, "secret": secret, **landed},
        "correct": {"throw": throw, "die": 0, "face": rng.choice(["skull", "X", "4"])},
        "discard": {"throw": throw, "die": 0, "again": rng.random() < 0.5},
        "add-die": {"throw": throw, "face": "shield"},
        "set-side": {"throw": throw, "die": 0, "side": 1},
        "confirm": {"throw": throw},
        "attach": {"throw": throw, "request": rng.choice([request, None])},
        "accept": {"request": request},
        "repeat": {"request": request},
        "cancel": {"request": request},
        "reorder": {"request": request, "position": 0},
        "choose": {"request": request, "option": rng.choice(["keep", "rethrow"]), "dice": [0]},
        "spend-xp": {"request": request, "who": rng.choice([ANA, TROLL])},
        "undo": {"event": max(throw, HIDDEN[-1] + 2)},
        "add-sheet": {"sheet": {"type": "hero-sheet", "name": "Imp", "monster": True}},
        "edit-sheet": {"who": who, "changes": {"conditions": ["wet"]}},
        "copy-sheet": {"who": who},
        "remove-sheet": {"who": request + HIDDEN[-1]},
        "adjust": {"who": who, "counter": rng.choice(["wounds", "damage"]), "by": 1},
        "rest": {"who": who},
        "pass-round": {},
        "buy-skill": {"who": who, "skill": "axe"},
        "buy-die": {"who": who, "die": "H" if who == TROLL else "J"},
        "change-settings": {"changes": rng.choice(SETTINGS)},
        "set-spellbook": {"text": "# canary draft"},
        "edit-spellbook": {"save": [SECRET_SPELL]},
        "learn-spell": {"who": rng.choice([ORC, HIDDEN[0]]), "spell": "Light"},
        "ruling": {"request": request, "effect": {"harm": "1"}, "targets": [who], "keep": True},
        "use-total": {"throw": throw, "who": who},
        "dismiss": {"event": throw},
        "redo": {},
        "add-sheets": {"sheets": [lurker("hero-sheet", "Canary pack")], "copies": 2},
        "set-template": {"sheet": lurker("stones-sheet", "Canary kind")},
        "reveal": {"room": "another room"},
        "add-condition": {"who": who, "name": "wet", "terms": {"rounds": 1}},
        "end-condition": {"who": who, "name": "wet"},
        "heal-all": {},
        "start-fight": {"who": rng.choice([[], everyone])},
        "order-turns": {"order": rng.sample(everyone, 2)},
        "aim": {"who": who, "target": rng.choice(everyone)},
        "end-turn": {"who": rng.choice([who, None])},
        "end-fight": {},
        "take-turn": {"who": who},
        "add-thing": {"who": who, "thing": {"name": "Rope"}},
        "count-thing": {"who": who, "name": "Charm", "by": -1},
        "take-spells": {"who": who, "group": "Air"},
        "note-rooms": {"notes": {"another room": "canary note"}, "wandering": "canary kind"},
        "new-quest": {},
    }


def play_a_little(host, rng):
    """Yields each answer that a player gets."""
    table = host.game.now.table
    last = host.game.now.evening.last_id
    ids = [each.id for each in table.queue] + list(range(max(1, last - 4), last + 1))
    for prompt in host.master.get("state")["queue"][:2]:
        request, options = prompt["request"], prompt["options"]
        yield host.player.post("throws", software=True, request=request).text
        if options:
            host.master.post("events", type="choose", request=request, option=options[0])
        elif prompt["state"] in ("too-many", "unfit"):
            host.master.post("events", type="cancel", request=request)
        else:
            host.master.post("throws", software=True, request=request, secret=rng.random() < 0.1)
    for caller in (host.master, host.player):
        events = any_events(rng, ids, secret=caller is host.master and rng.random() < 0.4)
        asks = ["ask"] if len(table.queue) < 3 else []
        for kind in [*asks, *rng.sample(sorted(events), 1 if caller is host.master else 4)]:
            answer = caller.post("events", type=kind, **events[kind])
            assert answer.status_code < 500
            if caller is host.player:
                yield answer.text


def fight_a_little(host, rng):
    host.master.post("events", type="start-fight")
    if fight := host.game.now.table.fight:
        target = rng.choice([ADA, ANA, ORC, TROLL, *HIDDEN])
        host.master.post("events", type="aim", who=fight.turn, target=target)
    host.master.post("throws", marks=["4"], who=rng.choice(HIDDEN), plain=True)


def everything_shown(host, ids, caller=None, query=""):
    for address in addresses(host.app, "GET", ids):
        yield address, fetch(caller or host.player, address + query)


def canaries(answers):
    return {(where, found[0]) for where, text in answers if (found := CANARY.search(text))}


@pytest.mark.parametrize("seed", range(len(SETTINGS)))
def test_no_canary_reaches_a_player(host, seed, monkeypatch):
    rng = Random(seed)
    monkeypatch.setattr("device.web.api.throws.SystemRandom", lambda: rng)
    host.game.rng = rng
    seat_everyone(host, twin=1 - seed % 2)
    host.master.do("change-settings", changes=SETTINGS[seed])
    for round in range(70):
        if seed % 2 == round % 2:
            fight_a_little(host, rng)
        assert not canaries(("an answer", text) for text in play_a_little(host, rng))
        live = ("/api/v1/state", "/live/player/now")
        assert not canaries((address, fetch(host.player, address)) for address in live)
        if round % 20 == 9:
            last = host.game.now.evening.last_id
            assert not canaries(
                everything_shown(host, [ORC, TROLL, *HIDDEN, *range(last - 5, last + 1)])
            )
    ids = [each["id"] for each in host.master.get("throws?limit=15")["throws"]]
    assert not canaries(everything_shown(host, ids[:3], query=f"?view=master&throw={ids[0]}"))
    for method in ("POST", "DELETE"):
        for address in addresses(host.app, method, ids):
            answer = host.player.http.open(address, method=method, json={"key": address})
            assert not canaries([(address, answer.text)])
    host.master.post("evenings")
    assert not canaries(everything_shown(host, ids))
    leaky = {where for where, _ in canaries(everything_shown(host, [ORC], host.master))}
    assert {"/api/v1/state", "/api/v1/stream", "/api/v1/history.csv", "/master"} <= leaky


def test_monsters_that_differ_only_in_secrets_look_the_same(tmp_path):
    shown = []
    for twin in (0, 1):
        with hosting(tmp_path / str(twin)) as host:
            seat_everyone(host, twin)
            host.master.ask("cast", caster={"who": ORC}, spell="Feather Fall", dice=1)
            host.master.throw(skull=1)
            assert host.player.get("state")["next"]["state"] == "choose"
            pages = everything_shown(host, [ORC, TROLL, *HIDDEN])
            by_chance = rf"\d{{4}}-[\d:T.+-]+|{host.game.now.campaign.id}"
            shown.append({where: re.sub(by_chance, "", text) for where, text in pages})
    assert [where for where in shown[0] if shown[0][where] != shown[1][where]] == []


def test_to_a_player_a_hidden_monster_is_like_a_sheet_that_was_never_there(host):
    seat_everyone(host)
    host.master.do("start-fight")

    def answers(who):
        attack = {"type": "attack", "attacker": {"who": ADA}, "defender": {"who": who}}
        sent = [
            host.player.post("events", type="ask", request=attack),
            host.player.post("events", type="aim", who=ADA, target=who),
            host.player.post("events", type="adjust", who=who, counter="wounds", by=1),
            host.player.post("events", type="remove-sheet", who=who),
            host.player.post("throws", marks=["4"], who=who),
            host.player.http.get(f"/panels/sheets/{who}"),
        ]
        return [(each.status_code, each.text) for each in sent]

    assert answers(HIDDEN[0]) == answers(999)
    host.master.do("reveal", room="canary room")
    assert "Canary 0" in host.player.http.get("/shared").text


def test_every_field_request_and_event_is_tried():
    for kind in get_args(Sheet):
        tried = {*MONSTERS[tag_of(kind)], *TWO_VALUES[tag_of(kind)]}
        assert {each.name for each in fields(kind)} <= tried | IN_PLAIN_SIGHT | SHOWN_AS_HEALTH
    assert set(any_requests(Random(0), True)) == set(map(tag_of, get_args(Request)))
    assert {*any_events(Random(0), [1]), "throw"} == set(map(tag_of, get_args(Event)))
