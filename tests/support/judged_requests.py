"""A random request between two new sheets, played through the API and held against the oracle."""

from collections import Counter

from tests.support import oracle
from tests.support.random_bodies import FACES

_STONES = ("check", "opposed", "strike")
_ATTACKS = ("heroquest", "heroscape", "funkoverse", "cthulhu-wars")
_PIP_CASTS = ("pips", "feedback", "match-picks")
_CASTS = ("matches", "shields", "specials", "spell", *_PIP_CASTS)
RULES = ("challenge", "contest", "test", "save", "trap", *_STONES, *_ATTACKS, *_CASTS)
_FIXES = 6
_STATS = ("attack", "defence", "DEX")
_NAMES = ("Judged first", "Judged second")
_BOLT = {"kind": "damage", "amount": "[dice] + [skulls]"}
_BOOK = {
    "save": [{"name": "Judged bolt", "range": "", "target": "", "hero": _BOLT}],
    "perils": {"mishap": "Ow.", "dooms": [{"text": "Oh no."}] * 3},
}


class JudgedRequest:
    """All dice are drawn beforehand, so a throw that the table skips must not have mattered."""

    def __init__(self, table, rule):
        self._table, self._rng, self._rule = table, table.rng, rule
        self._drawn, self._thrown = {}, {}

    def play(self):
        """Each fix must come to the same as if the die had landed so. Fixes also find ties."""
        self._ask()
        self._answer_and_compare()
        for _ in range(_FIXES if self._thrown else 0):
            turn, throw = self._rng.choice(list(self._thrown.items()))
            die = self._rng.randrange(len(self._drawn[turn]))
            others = [each for each in self._marks if each != self._drawn[turn][die]]
            self._drawn[turn][die] = mark = self._rng.choice(others)
            fix = {"mark" if mark.isdigit() else "face": mark}
            self._table.made("correct", throw=throw, die=die, **fix)
            self._answer_and_compare()

    def _ask(self):
        rng, table, rule = self._rng, self._table, self._rule
        self._settings = _settings(rng, rule)
        table.made("change-settings", changes=self._settings)
        if rule in _CASTS:
            table.made("edit-spellbook", **_BOOK)
        sheets = [(_stones if rule in _STONES else _hero)(rng, name) for name in _NAMES]
        last = table.made("add-sheets", sheets=sheets)
        self._sheets = [each | {"id": last - 1 + n} for n, each in enumerate(sheets)]
        self._request = _request(rng, rule, last - 1, last)
        self._id = table.made("ask", request=self._request, first=True)
        pips = rule in _PIP_CASTS if rule in _CASTS else rng.random() < 0.5
        self._marks = "XYZ" if rule in _STONES else "123456" if pips else FACES

    def _expected(self):
        turns = Counter()

        def throw(sheet, dice):
            if not dice:
                return []
            turns[sheet["id"]] += 1
            turn = sheet["id"], turns[sheet["id"]]
            marks = self._drawn.setdefault(turn, self._rng.choices(self._marks, k=dice))
            return marks if self._rule in _CASTS else oracle.faces_of(marks, self._settings)

        name = "battle" if self._rule == "cthulhu-wars" else self._request["type"]
        return getattr(oracle, name)(throw, self._request, self._settings, *self._sheets)

    def _answer_and_compare(self):
        table, expected = self._table, self._expected()
        while prompt := self._prompt():
            turn = prompt["who"], 1 + sum(who == prompt["who"] for who, _ in self._thrown)
            marks = self._drawn.get(turn, [])
            assert prompt["dice"] == len(marks), f"wrong verdict: {prompt} for {len(marks)} dice"
            # In the order of their counts, so that a fix finds its die.
            marks.sort()
            self._thrown[turn] = table.thrown(marks, request=self._id)
        outcome, problem = table.master.state["outcome"], f"wrong verdict: expected {expected}"
        if self._thrown:
            outcome = table.master.caller.get(f"throws/{min(self._thrown.values())}")["outcome"]
        assert (outcome["request"], outcome["result"]) == (self._id, expected.result), problem
        # A defence that could not have saved its thrower would only have lessened the excess.
        if expected.amount is not None and len(outcome["throws"]) == len(self._drawn):
            assert outcome["amount"] == expected.amount, f"{problem}, not {outcome}"
        if expected.about:
            assert outcome["verdict"].startswith(expected.about["name"]), (
                f"{problem}, not {outcome}"
            )
        now = {each["name"]: each for each in table.master.state["sheets"]}
        for name, values in expected.sheets.items():
            assert {each: now[name][each] for each in values} == values, (
                f"{problem}, not {now[name]}"
            )

    def _prompt(self):
        self._table.refresh(self._table.master)
        queue = self._table.master.state["queue"]
        return next((each for each in queue if each["request"] == self._id), None)


def _settings(rng, rule):
    return {
        "game": "stones" if rule in _STONES else "hero",
        "dice_set": "",
        "monsters_roll": False,
        "combat": rule if rule in _ATTACKS else rng.choice(_ATTACKS),
        "one_trapped_unit": rng.random() < 0.5,
        "backlash": rule if rule in _CASTS else rng.choice(_CASTS),
        "skills": rng.choice(["add", "reroll"]),
        "death": rng.choice(["check", "total"]),
        "death_at": -1,
    }


def _hero(rng, name):
    terms = {"dice": {rng.choice(_STATS): rng.randint(-1, 1)}, "every_throw": rng.randint(-1, 1)}
    return _sheet(rng, "hero-sheet", name) | {
        "stats": {stat: rng.randint(1, 4) for stat in _STATS},
        "gear": [{"name": "Charm", "bonus": {rng.choice(_STATS): rng.randint(0, 1)}}],
        "weapons": {"Axe": rng.randint(2, 6)},
        "wields": rng.choice(["Axe", ""]),
        "conditions": ["odd"],
        "condition_terms": {"odd": terms},
        "training": rng.choice([["climbing"], []]),
        "special": rng.choice(["none", "hit", "block"]),
        "body": rng.choice([0, 1, 2, 9]),
        "units": rng.randint(1, 4),
        "magic_dice": 4,
    }


def _stones(rng, name):
    return _sheet(rng, "stones-sheet", name) | {
        "dice": "".join(rng.choices("ABCDEFGJ", k=rng.randint(1, 5))),
        "skills": {"axe": rng.randint(0, 2)},
        "weapon": rng.randint(0, 4),
        "armour": rng.randint(0, 2),
        "shield": rng.random() < 0.3,
        "hit_points": rng.choice([1, 2, 20]),
    }


def _sheet(rng, type, name):
    return {"type": type, "name": name, "monster": rng.random() < 0.5, "hidden": False}


def _request(rng, rule, a, b):
    def side(who, stat="DEX", **more):
        return {"who": who, "stat": stat, "modifier": rng.randint(-1, 1), **more}

    def army(who):
        return side(who, "", trapped=rng.random() < 0.5)

    def stones(who):
        skill = {"skill": rng.choice(["axe", ""]), "bonus": rng.randint(0, 1)}
        return {"who": who, "ability": rng.choice("XYZ"), **skill}

    type = "attack" if rule in _ATTACKS else "cast" if rule in _CASTS else rule
    few = rng.randint(1, 4)
    stakes = {"side": side(a), "need": few, "wounds": rng.randint(0, 2), "kind": "climbing"}
    return {"type": type} | {
        "challenge": {"challenger": side(a), "challengee": side(b), "kind": "climbing"},
        "contest": {"first": side(a), "second": side(b), "kind": "climbing"},
        "test": stakes,
        "save": stakes,
        "trap": {"side": {"who": a}, "dice": few},
        "attack": {"attacker": army(a), "defender": army(b)},
        "cast": {
            "caster": {"who": a},
            "spell": "Judged bolt",
            "dice": few,
            "targets": [{"who": b}],
        },
        "check": {"side": stones(a), "difficulty": few},
        "opposed": {"first": stones(a), "second": stones(b)},
        "strike": {"attacker": stones(a), "defender": stones(b)},
    }[type]
