"""Random events and requests, made from their type hints, so a new kind or field is tried at once.

The name of a field says what to put in it: a sheet for `who`, a stat for `stat`.
"""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

from rules.codec import Tagged, from_json, tag_of
from rules.effects import Change
from rules.limits import OneOf
from rules.magic.books import Book
from rules.magic.spells import Spell
from rules.magic.toml_writer import write_toml
from rules.table import Settings
from rules.table.engine import events
from rules.table.engine.requests import BaseRequest, BaseSide
from rules.table.engine.sheets import BaseSheet
from rules.table.games import GAMES
from rules.table.hero.spell_events import SetSpellbook
from rules.table.sides import Sides

# What the codec is given to read.
EVENTS = {tag_of(kind): kind for kind in (*events.ENGINE_EVENTS, *GAMES.moves)}
REQUESTS = {tag_of(kind): kind for kind in GAMES.scripts}
SHEETS = {tag_of(game.sheet): game.sheet for game in GAMES.each}

MARKUP = "<b>Eve</b>"
NAMES = ("Wren", "wren", "Ada 2", "Zoë 🎲", MARKUP, "=1+1", "{name} {0}", 'a "b", c', "x" * 60)
FACES = ("skull", "shield", "special")
_STATS = ("attack", "defence", "DEX", "CON")
_SKILLS = ("axe", "Axe", "sneak")
_FORMULAS = ("1", "[dice]", "[sum]", "[skulls] + 1")
_THROWN = ("1", "2", "1d6", "2 - 2d6>=5", "1d8 + 2d4kh1")
NOTATIONS = ("d20", "2d20kh1+3", "3d6", "d8+d4-1", "d100", "d6-d6", "d3")
THINGS = (
    {"name": "Potion", "count": 99, "effect": {"heal": "1d6"}},
    {"name": "Genie", "count": 99, "attack": 2, "action": True, "comes_back": "rest"},
    {
        "name": "Dust",
        "count": 99,
        "effect": {"condition": "wet", "helpless": True, "escape": "DEX"},
    },
)


def _spell(name, **form):
    return {"name": name, "range": "near", "target": "anyone", "hero": {"text": "Zap.", **form}}


_CHILL = {"condition": "chilled", "rounds": "[dice]", "bonus": "-1"}
SPELLS = (
    _spell("Mend", kind="heal", amount="[sum]"),
    _spell("Frost", kind="damage", amount="[dice] + 1", save="CON", effects=[_CHILL]),
    _spell("Quake", effects=[{"on": "near", "harm": "2"}, {"on": "caster", **_CHILL}]),
    _spell("Hail", kind="damage", amount="[highest] + 1d6"),
    _spell("Dart", kind="attack", extra_dice="1", needs_hit=True),
)
SCHOOL = {"name": "Hedge", "cantrips": [MARKUP], "perk": MARKUP, "dooms": [{"text": "Oh."}]}
_PERILS = {"mishaps": [{"text": "Ow.", "harm": "1"}]}
_BOOK = from_json(Book, {"spells": SPELLS, "perils": _PERILS, "schools": [SCHOOL]})
BOOK_TEXT = write_toml(_BOOK)
SPELL_NAMES = (
    *("Feather Fall", "Magic Missile", "Fireball", "Light", "Light, as a challenge"),
    *(each["name"] for each in SPELLS),
)

_WORDS = {
    ("stat", "stats", "bonus", "against", "save", "by", "kind", "training"): _STATS,
    ("skill", "skills", "attack_skill", "defence_skill"): _SKILLS,
    ("ability",): ("X", "Y", "Z", "Agility"),
    ("abilities",): ("Might", "Grace", "Wits", "Luck", MARKUP, "Agility"),
    ("spell", "spells", "remove", "renamed", "variant_of"): SPELL_NAMES,
    ("face",): (*FACES, "X", "Y"),
    ("mark", "to"): (*FACES, "1", "4", "6"),
    ("shape",): ("d6", "d8", "d20", ""),
    ("notation",): NOTATIONS,
    ("dice",): ("BF", "J", "JJJJ", "ACE"),
    ("school", "removed_schools"): ("Hedge", "hedge", ""),
    ("die",): ("J", "B"),
    ("thing",): tuple(each["name"] for each in THINGS),
    ("group",): ("Fire", "air"),
    ("escape",): _STATS,
    ("room",): ("", "Crypt", "crypt", MARKUP),
    ("condition", "conditions", "condition_terms", "wields", "weapons"): ("wet", "chilled", MARKUP),
    ("harm", "heal", "rounds", "amount", "extra_dice", "save_need", "max_targets"): _FORMULAS,
}
_WORDS_FOR = {name: words for names, words in _WORDS.items() for name in names}
_SHEET_IDS = ("who", "target", "also", "order", "ticked", "targets")
# Few events are any use without these, though they have defaults.
_USUALLY_GIVEN = ("who", "target", "stat", "face", "sheet", "save", "targets", "request")
_JUNK = (
    *(None, True, 0, -1, 101, 2**63 - 1, 2**64, 1.5, "", " ", "\0", "²", "x" * 1001),
    *([], [[]], [None], [{}], {}, {"": None}, {"type": None}),
)
_JUNK_KEYS = ("type", "type", "id", "version", "")


@cache
def _fields(kind):
    """Each stored field's hint, and whether it must be given."""
    hints = get_type_hints(kind, include_extras=True)
    stored = (each for each in fields(kind) if each.compare)
    return {f.name: (hints[f.name], f.default is f.default_factory is MISSING) for f in stored}


class Bodies:
    """For a phone that shows `state`. With a `canary`, the sides of a request are named so."""

    def __init__(self, rng, state, last_id, canary=""):
        self.rng, self.state, self.last_id, self.canary = rng, state, last_id, canary
        self._sheet_type = ""

    def event(self, tag, request=None):
        kind = EVENTS[tag]
        game = next((game for game in GAMES.each if kind in game.events), None)
        self._sheet_type = tag_of(game.sheet) if game else ""
        body = self.record(kind)
        if kind is events.Ask:
            body["request"] = self.request(request or self.rng.choice(list(REQUESTS)))
        elif kind is events.EditSheet:
            body |= self._edit(body["who"])
        elif kind is events.ChangeSettings:
            body["changes"] = self.changes(Settings)
        elif kind is events.CountThing:
            body["name"] = self.value(str, "thing")
        elif kind is SetSpellbook:
            body["text"] = self.rng.choice([BOOK_TEXT, BOOK_TEXT, "", BOOK_TEXT[:200]])
        return body

    def request(self, tag):
        game = next(game for game in GAMES.each if REQUESTS[tag] in game.scripts)
        self._sheet_type = tag_of(game.sheet)
        return self.record(REQUESTS[tag])

    def record(self, kind):
        rng = self.rng
        if kind is Sides:
            return rng.choice([{"colours": ["#c03028", "#2850c0"]}, {"line": [400, 0, 400, 1000]}])
        if kind is Spell and rng.random() < 0.6:
            return rng.choice(SPELLS)
        if kind is Change and rng.random() < 0.7:
            return {rng.choice(["harm", "heal"]): rng.choice(_THROWN)}
        made = {"type": tag_of(kind)} if issubclass(kind, Tagged) else {}
        for name, (hint, required) in _fields(kind).items():
            if required or rng.random() < (0.85 if name in _USUALLY_GIVEN else 0.15):
                made[name] = self.value(hint, name)
        if self.canary and issubclass(kind, BaseSide):
            made["name"] = self.canary
        return made

    def value(self, hint, name, low=0, high=3):
        rng, origin, args = self.rng, get_origin(hint), get_args(hint)
        if hint in (events.OptionName, events.CounterName):
            return rng.choice(list(GAMES.options if hint == events.OptionName else GAMES.counters))
        if hint in (BaseSheet, BaseRequest):
            return self.record(rng.choice([*(SHEETS if hint is BaseSheet else REQUESTS).values()]))
        if origin is Annotated and isinstance(args[1], OneOf):
            return rng.choice(list(args[1].words))
        if origin is Annotated:
            return self.value(args[0], name, args[1].low, args[1].high)
        if origin in (Union, UnionType):
            others = [each for each in args if each is not NoneType]
            return None if rng.random() < 0.1 else self.value(rng.choice(others), name)
        if origin is Literal:
            return rng.choice(args)
        if origin in (tuple, Mapping):
            entries = range(max(low, rng.choice([0, 1, 1, 2, 3])))
            if origin is tuple:
                return [self.value(args[0], name) for _ in entries]
            key = "stat" if name == "dice" else name
            return {self.value(args[0], key): self.value(args[1], name) for _ in entries}
        if hint is bool:
            return rng.random() < 0.6
        if hint is int:
            return self._number(name, low, high)
        if hint is str:
            return rng.choice(_WORDS_FOR.get(name, NAMES))
        return self.record(hint) if is_dataclass(hint) else None

    def changes(self, kind, most=3):
        chosen = self.rng.sample(list(_fields(kind).items()), self.rng.randint(1, most))
        return {name: self.value(hint, name) for name, (hint, _) in chosen}

    def sheet_id(self):
        """A player is not told a monster's game."""
        sheets, wanted = self.state["sheets"], self._sheet_type
        return self._one_of(s["id"] for s in sheets if wanted in ("", s.get("type", wanted)))

    def throw_id(self):
        return self._one_of(each["id"] for each in self.state["throws"])

    def request_id(self):
        settled = [each["request"] for each in self.state["throws"][:2] if each["request"]]
        return self._one_of([each["request"] for each in self.state["queue"]] * 2 + settled)

    def any_id(self):
        return self.last_id - int(self.rng.expovariate(0.1))

    def _one_of(self, ids):
        """Now and then a guess, which may name something gone, secret or of another kind."""
        ids = list(ids)
        return self.rng.choice(ids) if ids and self.rng.random() < 0.95 else self.any_id()

    def _number(self, name, low, high):
        if name in _SHEET_IDS:
            return self.sheet_id()
        if pick := {"throw": self.throw_id, "request": self.request_id}.get(name):
            return pick()
        if name == "event":
            return self.any_id()
        if self.rng.random() < 0.03 and name != "copies":
            return self.rng.choice([low, high])
        return max(low, min(high, self.rng.choice([0, 1, 1, 2, 3, -1, 5])))

    def _edit(self, who):
        sheet = next((each for each in self.state["sheets"] if each["id"] == who), {})
        changes = self.changes(SHEETS[sheet.get("type", "hero-sheet")])
        if sheet.get("monster") and self.rng.random() < 0.3:
            changes["hidden"] = not sheet.get("hidden")
        was = {name: sheet[name] for name in changes if name in sheet}
        return {"changes": changes, **({"was": was} if self.rng.random() < 0.5 else {})}


def spoilt(body, rng):
    """A copy with one part dropped, replaced by junk, or given a field that it should not have."""
    body = deepcopy(body)
    part = rng.choice(list(_containers(body)))
    keys = list(part) if isinstance(part, dict) else range(len(part))
    if isinstance(part, dict) and (not keys or rng.random() < 0.3):
        part[rng.choice(_JUNK_KEYS)] = rng.choice([*SHEETS, "settings", 1, None])
    elif not keys:
        part.append(rng.choice(_JUNK))
    elif rng.random() < 0.2:
        del part[rng.choice(keys)]
    else:
        part[rng.choice(keys)] = rng.choice(_JUNK)
    return body


def _containers(value):
    if isinstance(value, dict | list):
        yield value
        for each in value.values() if isinstance(value, dict) else value:
            yield from _containers(each)
