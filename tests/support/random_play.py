"""The moves of random play, with what must hold after each."""

import json
import re
from collections import Counter
from contextlib import contextmanager
from html import unescape
from random import Random
from unittest.mock import patch
from urllib.parse import urlencode

from device.game.campaigns import MOST_CAMPAIGNS
from device.game.presets import presets
from rules.magic.spells import Spell
from rules.numbered import marks_of
from rules.table import Settings, ThrowRecord
from tests.support import random_bodies
from tests.support.canaries import MONSTERS, SECRET_SCHOOL, SECRET_SPELL, lurker
from tests.support.checked_phones import CheckedPhones, assert_same
from tests.support.hosting import dice, png
from tests.support.judged_requests import RULES, JudgedRequest
from tests.support.random_bodies import EVENTS, FACES, MARKUP, NAMES, REQUESTS, Bodies, spoilt
from tests.support.routes import addresses
from tests.support.secret_scenes import SCENES

_PLAY = ("/api/v1/", "/panels/", "/live/")
_STATS = {"attack": 3, "defence": 2, "DEX": 2, "CON": 2, "WIS": 1}
_WIZARD = {"magic_dice": 20, "rethrows": 2, "turns": 1}
_NUMBERED = ("d4-3", "d6-5", "d8-5", "d10-10", "d100-40", "d20-17")
_MARKS = {"faces": FACES, "pips": "123456", "stones": "XYZ", "numbers": _NUMBERED}
_SHOWN = ("/live/player/now", "/live/shared/now", "/live/master/now", "/api/v1/state")
_HISTORY = ("/api/v1/history.csv", "/api/v1/history.json", "/panels/history")
_BUTTON = re.compile(
    r"<button(?![^>]* (?:hidden|disabled)[ >])[^>]* "
    r'(?:data-post="/api/v1/(events|throws)" data-body="([^"]*)"|data-panel="([^"]*)")'
)
_PHOTO = png()
_TIME = re.compile(r"[\d-]{10}T[\d:.+]+|\d\d:\d\d")


class RandomPlay(CheckedPhones):
    def __init__(self, folder, seed):
        super().__init__(folder, Random(seed))
        self._deck = []

    def play(self, steps):
        """The moves are dealt from a deck, so that a short run has the rare ones too."""
        moves = {
            **{self.answer: 30, self.ask: 16, self.cast: 4, self.throw: 4, self.camera: 8},
            **{self.any_event: 38, self.spoilt_event: 8, self.fight: 10, self.tap: 12},
            **{self.change_the_past: 8, self.fix_nothing: 3, self.undo_and_redo: 2},
            **{self.prepare: 4, self.write_spells: 1, self.change_campaigns: 1},
            **{self.send_again: 2, self.look_around: 2, self.restart: 1},
            **{self.judge: len(RULES), self.vary_a_secret: 5, self.quest: 3, self.school: 3},
            self.roll: 3,
        }
        for _ in range(steps):
            if not self._deck:
                self._deck = [move for move, cards in moves.items() for _ in range(cards)]
                self.rng.shuffle(self._deck)
            self.step += 1
            self.check_screens()
            before, done = self.standing(), self.done.copy()
            self._deck.pop()()
            self.check_screens()
            self._undo_and_redo_the_move(before, self.done - done)

    def _undo_and_redo_the_move(self, before, done):
        """Always if it has a kind of event that has not been undone yet."""
        after = self.standing()
        if after == before or after[: len(before)] != before:
            return
        kinds = [f"undone {name}" for name in EVENTS if done[f"event {name}"]]
        if self.rng.random() < 0.1 or not all(self.done[each] for each in kinds):
            for _ in range(self._undo_to(before)):
                assert self.do("redo")
            assert self.standing() == after, "redo did not bring back what undo took"
            self.check_screens()
            self.done.update(kinds)

    def _undo_to(self, standing):
        """Returns how many undos it took."""
        undone = 0
        while len(self.standing()) > len(standing):
            assert self.do("undo")
            undone += 1
        assert self.standing() == standing
        self.check_screens()
        return undone

    @contextmanager
    def _undone_afterwards(self):
        """It is not counted as done, so that the other moves still try all of it."""
        before, done = self.standing(), self.done.copy()
        yield
        self._undo_to(before)
        self.done = done

    def judge(self):
        rule = self._next_of("judged", RULES)
        with self._undone_afterwards():
            JudgedRequest(self, rule).play()

    def vary_a_secret(self):
        scene = self._next_of("varied", SCENES)
        first_id, seen = self.host.game.now.evening.last_id + 1, []
        for n in (1, 2):
            with self._undone_afterwards():
                seen.append([self._everything_shown(self.player) for _ in SCENES[scene](self, n)])
        ids = "|".join(map(str, range(first_id, self.host.game.now.evening.last_id)))
        new_id = re.compile(rf"\b({ids})\b")
        for one, other in zip(*seen, strict=True):
            for where in one:
                texts = (new_id.sub("ID", _TIME.sub("", each[where])) for each in (one, other))
                assert_same(*texts, f"{where[1]} leaks {scene}")

    def seat_everyone(self):
        """The hardy are full of canaries, and the frail are there to fall."""
        hero, stones = {"type": "hero-sheet", "stats": _STATS}, {"type": "stones-sheet"}
        heroes = [
            hero | _WIZARD | {"name": "Ada", "body": 40, "things": random_bodies.THINGS},
            hero | {"name": MARKUP, "body": 3, "magic_dice": 6},
            stones
            | {
                "name": "Ana",
                "dice": "BF",
                "xp": 300,
                "hit_points": 60,
                "things": random_bodies.THINGS,
            },
            stones | {"name": "Bo", "dice": "JJJ", "xp": 30, "hit_points": 2},
        ]
        name = self.secret_name()
        spell = SECRET_SPELL | {"name": name, "hero": {"text": name}, "secret": True}
        orc = {"type": "hero-sheet", "name": "Orc", **MONSTERS["hero-sheet"], **_WIZARD}
        orc |= {"spells": [name, *random_bodies.SPELL_NAMES], "monster": True}
        troll = stones | {"name": "Troll", "monster": True, **MONSTERS["stones-sheet"]}
        self.do("add-sheets", sheets=[*heroes, orc, troll])
        self.do("edit-spellbook", save=[spell, *random_bodies.SPELLS], schools=[SECRET_SCHOOL])
        self.hide_monsters()

    def hide_monsters(self):
        room = {"room": self.rng.choice(["Crypt", ""]), "conditions": [], "wounds": 0}
        for kind, sheet in MONSTERS.items():
            own = {name: value for name, value in room.items() if name in sheet}
            self.do("add-sheet", sheet=lurker(kind, self.secret_name()) | own)

    def answer(self, newest=False):
        """Does what a prompt asks, and sometimes a second phone does too."""
        rng, phone = self.rng, self._phone()
        if not (queue := phone.state["queue"]):
            return self.ask()
        prompt = queue[-1] if newest else rng.choice(queue[:2])
        named = {"request": prompt["request"], "step": prompt["step"]}
        if prompt["options"]:
            option = self._least_done("option", prompt["options"])
            picks = {"dice": [rng.randrange(len(prompt["showing"]) or 1)]}
            picks |= {"to": rng.choice(_MARKS[prompt["marks"]]), "option": option}
            picks["ticked"] = [self._bodies(phone).sheet_id() for _ in range(rng.randrange(3))]
            path, body = "events", {"type": "choose", **named, **picks}
        elif prompt["marks"] == "stones" and rng.random() < 0.2:
            path = "events"
            body = {"type": "spend-xp", "request": prompt["request"], "who": prompt["who"]}
        elif prompt["state"] == "throw":
            path, body = "throws", named | self._dice_for(prompt)
        elif prompt["state"] == "doubtful":
            fix = rng.choice([{"type": "confirm"}, {"type": "set-side", "die": 0, "side": 0}])
            path, body = "events", fix | {"throw": prompt["doubtful"][0]}
        else:
            path, body = "events", {"type": "accept", **named}
        taken = self.write(phone, path, body)
        assert taken or not (phone is self.master and "software" in body), "a request is stuck"
        if not taken:
            if rng.random() < 0.3:
                self.do("cancel", request=prompt["request"])
        elif "step" in body and "counts" not in body and rng.random() < 0.2:
            late = self.write(rng.choice(self.phones), path, body)
            assert not late, "an answer was taken twice"
            self.done["stale answer"] += self.last_answer.status_code == 409
        return None

    def ask(self):
        """Most random requests are refused, so it tries a few of one kind."""
        phone, queue = self._phone(), self.host.game.now.table.queue
        if len(queue) > 4:
            self.do("cancel", request=self.rng.choice(queue).id)
        secret = phone.master and self.rng.random() < 0.25
        bodies = self._bodies(phone, "canary name" if secret else "")
        kind = self._least_done(self.rng.choice(["request", "verdict"]), REQUESTS)
        for _ in range(4):
            body = bodies.event("ask", kind) | ({"secret": True} if secret else {})
            if self.write(phone, "events", body):
                return self._answer_at_once(self.rng.choice([0, 2]))
        return None

    def _answer_at_once(self, times):
        for _ in range(times):
            self.check_screens()
            if self.master.state["queue"]:
                self.answer(newest=True)

    def cast(self):
        """A cast that the rules allow, which few random ones are."""
        rng, sheets = self.rng, self.master.state["sheets"]
        casters = [each["id"] for each in sheets if each.get("magic_dice", 0) > 5]
        targets = [{"who": s["id"]} for s in sheets if "defence" in s.get("stats", ())]
        if not (casters and targets):
            return self.prepare()
        asked = {"type": "cast", "caster": {"who": rng.choice(casters)}, "dice": rng.randint(1, 4)}
        asked |= {"spell": rng.choice(random_bodies.SPELL_NAMES), "follow_up": rng.random() < 0.7}
        asked["targets"] = rng.sample(targets, min(len(targets), rng.choice([1, 1, 2])))
        if self.write(self._phone(), "events", {"type": "ask", "request": asked}):
            self._answer_at_once(rng.randint(1, 4))
        return None

    def quest(self):
        """A sleeper's turn comes, and another monster goes first, which few random events bring."""
        self.write(self.master, "presets", {"name": "heroquest"})
        sheets = self.master.state["sheets"]
        if not (heroes := [s["id"] for s in sheets if "body" in s and not s["monster"]]):
            return
        self.do("end-fight")
        self.do("heal-all")
        rat = {"type": "hero-sheet", "name": "Rat", "monster": True, "body": 2, "stats": _STATS}
        self.do("add-sheets", sheets=[rat], copies=2)
        last = self.host.game.now.evening.last_id
        terms = {"helpless": True, "escape": "DEX"}
        self.do("add-condition", who=last, name="wet", terms=terms)
        self.do("start-fight", who=[last - 1, last, heroes[0]], exploring=self.rng.random() < 0.5)
        for event in (
            {"type": "take-turn", "who": last},
            {"type": "take-spells", "who": heroes[0], "group": "Fire"},
            {"type": "ask", "request": {"type": "escape", "who": last, "condition": "wet"}},
        ):
            before, done = self.standing(), self.done.copy()
            self.write(self.master, "events", event)
            self._undo_and_redo_the_move(before, self.done - done)
        self._answer_at_once(2)

    def school(self):
        """A cantrip, and then rulings on a cast that is only words and has brought a doom."""
        self.do("edit-spellbook", remove=["Light"], schools=[random_bodies.SCHOOL])
        novice = {"type": "hero-sheet", "name": "Novice", "school": "Hedge", "magic_dice": 3}
        if not self.do("add-sheet", sheet=novice):
            return
        who = self.last_answer.json["id"]
        self.do("ask", request={"type": "cantrip", "who": who, "text": MARKUP})
        self.check_screens()
        cast = {"type": "cast", "caster": {"who": who}, "spell": "Light", "dice": 3}
        if self.do("ask", request=cast):
            request = self.last_answer.json["id"]
            self.write(self.master, "throws", {"marks": ["2"] * 3, "request": request})
            for part in ("spell", "doom"):
                self.check_screens()
                self.fetch(self.master, f"/panels/spellbook/ruling?request={request}&part={part}")
                effect = {"harm": self.rng.choice(["[sum]", "1d6"])}
                before, done = self.standing(), self.done.copy()
                ruling = {"part": part, "effect": effect, "keep": self.rng.random() < 0.5}
                self.do("ruling", request=request, targets=[who], **ruling)
                self._undo_and_redo_the_move(before, self.done - done)
            self._answer_at_once(2)

    def roll(self):
        """A roll is typed and then fixed, and the damage that it did must follow."""
        rng, before = self.rng, self.standing()
        who = self.made("add-sheet", sheet={"type": "stones-sheet", "name": "Rolled at"})
        need, at_most = rng.randint(1, 20), rng.random() < 0.5
        asked = {"type": "roll", "notation": "2d20kh1-d4+3", "need": need, "at_most": at_most}
        request = self.made("ask", request=asked)
        dice = [rng.randint(1, sides) for sides in (20, 20, 4)]
        throw = self.thrown(list(map(str, dice)), request=request)
        used, done = self.standing(), self.done.copy()
        self.made("use-total", throw=throw, who=who)
        self._undo_and_redo_the_move(used, self.done - done)
        dice[0] = rng.randint(1, 20)
        self.made("correct", throw=throw, die=0, mark=str(dice[0]))
        total, outcome = (
            max(dice[:2]) - dice[2] + 3,
            self.master.caller.get(f"throws/{throw}")["outcome"],
        )
        result = "success" if (total <= need if at_most else total >= need) else "failure"
        assert (outcome["result"], outcome["amount"]) == (result, total), "wrong verdict"
        harm = min(total, 1) if self.master.state["settings"]["combat"] == "funkoverse" else total
        assert self.host.game.now.table.sheet(who).damage == harm, "wrong verdict"
        self._undo_to(before)

    def change_the_past(self):
        phone = self._phone()
        kind = self.rng.choice(["correct", "discard", "add-die", "attach", "spend-xp", "undo"])
        body = self._bodies(phone).event(kind)
        if kind == "undo":
            body["event"] = self._bodies(phone).any_id()
        self.write(phone, "events", body)

    def fix_nothing(self):
        """All that came after the throw is worked out again, and must come to the same."""
        before = self._game()
        if sure := [each for each in before[1] if isinstance(each, ThrowRecord) and each.sure]:
            assert self.do("confirm", throw=self.rng.choice(sure).id)
            if (after := self._game()) != before:
                assert_same(repr(before), repr(after), "a replay changed the game")

    def tap(self):
        """A button on the page or in a panel. Only the rules may refuse what a screen offers."""
        phone = self.rng.choice([self.master, self.player])
        view = "master" if phone.master else "player"
        html = "".join(json.loads(self.fetch(phone, f"/live/{view}/now")).values())
        for _ in range(3):
            if not (buttons := _BUTTON.findall(html)):
                return
            # Each kind is as likely as another, however many sheets have one.
            kinds = {
                re.sub(r"\d+", "", "".join(each)): each
                for each in self.rng.sample(buttons, len(buttons))
            }
            path, body, panel = map(unescape, self.rng.choice(list(kinds.values())))
            if path:
                self.done["tap"] += self.write(phone, path, json.loads(body))
                assert self.last_answer.status_code in (200, 400)
                return
            self.log.append(f"the {view}'s page opens {panel}")
            html = self.fetch(phone, panel)
            assert not html.startswith('{"error"'), html

    def any_event(self):
        phone = self._phone()
        self.write(phone, "events", self._event(phone))

    def spoilt_event(self):
        phone = self._phone()
        self.write(phone, "events", spoilt(self._event(phone), self.rng))

    def throw(self):
        """Dice that answer no prompt by name."""
        rng, phone = self.rng, self._phone()
        body = rng.choice(
            [{"software": rng.choice([True, 3, "BFJ", "2d6kh1"])}, self._dice_for(None)]
        )
        extras = {"who": self._bodies(phone).sheet_id(), "plain": True, "secret": True}
        body |= {name: value for name, value in extras.items() if rng.random() < 0.25}
        self.write(phone, "throws", spoilt(body, rng) if rng.random() < 0.2 else body)

    def camera(self):
        rng, host = self.rng, self.host
        marks = rng.choice([("skull", "shield", "blank"), "123456", (*_NUMBERED, "skull")])
        doubts = rng.choice([" ", " ", "    ?*", " ~"])
        words = " ".join(
            rng.choice(["red:", "blue:", "green:"]) + rng.choice(marks) + rng.choice(doubts)
            for _ in range(rng.randint(1, 6))
        )
        self.log.append(f"the camera sees {words}")
        if rng.random() < 0.3:
            host.camera.in_photos = dice(words)
            return self.upload(self._phone(), "photos", _PHOTO)
        thrown = host.lands(words)
        self.done["camera"] += not host.game.now.trouble
        if "~" in words and rng.random() < 0.7:
            self.write(self._phone(), f"throws/{thrown}", {}, "DELETE")
        return None

    def fight(self):
        """A turn is ended, or taken: a target is picked, and dice make the attack that is ready."""
        rng, phone = self.rng, self._phone()
        if not (fight := phone.state["fight"]):
            self.do("start-fight")
        elif rng.random() < 0.3:
            self.write(phone, "events", {"type": "end-turn", "who": fight["turn"]})
        else:
            for target in rng.sample(fight["order"], min(3, len(fight["order"]))):
                if self.write(
                    phone, "events", {"type": "aim", "who": fight["turn"], "target": target}
                ):
                    return self._attack(phone)
        return None

    def _attack(self, phone):
        for waiting in self.host.game.now.table.queue:
            if not waiting.secret:
                self.do("cancel", request=waiting.id)
        self.refresh(phone)
        if fight := phone.state["fight"]:
            ready = {"software": True, "request": fight["ready"]}
            self.done["ready attack"] += self.write(phone, "throws", ready)
            self._answer_at_once(1)

    def undo_and_redo(self):
        """Of the latest events, and of earlier ones."""
        before, undone = self.standing(), 0
        for _ in range(self.rng.randint(1, 4)):
            earlier = self.rng.choice([None, *self.standing()[1:][-8:]])
            undone += self.do("undo", event=earlier)
            self.check_screens()
        assert all(self.do("redo") for _ in range(undone))
        assert self.standing() == before, "redo did not bring back what undo took"

    def send_again(self):
        """As a phone does that never got the answer."""
        phone, path, method, body, answer = self.last_write
        before = self.host.game.now.evening
        again = self.send(phone, path, method, json=body)
        assert again.json == answer and self.host.game.now.evening is before

    def prepare(self):
        rng = self.rng
        if len(self.host.game.now.table.sheets) > 24:
            self.write(self.master, "campaigns", {"name": "canary campaign"})
        table = self.host.game.now.table
        if not {"Ada", "Ana", "Orc"} <= {each.name for each in table.sheets}:
            self.seat_everyone()
        elif rng.random() < 0.5:
            self.write(self._phone(), "presets", {"name": self._least_done("preset", presets())})
            self.do("change-settings", changes=self._bodies(self.master).changes(Settings, 6))
        elif rng.random() < 0.5:
            self.hide_monsters()
        else:
            numbers = "A2 D1 B1" if table.settings.game == "hero" else "HIH"
            listed = {"text": f"{self.secret_name()} x2 {numbers}", "room": "Crypt"}
            self.write(self._phone(), "monsters", listed)

    def write_spells(self):
        """By the spellbook's own forms."""
        rng, spell = self.rng, self._bodies(self.master).record(Spell)
        saved = {"was": "{}", "overwrite": rng.random() < 0.8}
        form, body = rng.choice(
            [
                ("paste", {"text": "Zap: deals [sum] damage.\nGlow: lights [dice] rooms."}),
                ("text", saved | {"text": random_bodies.BOOK_TEXT}),
                (
                    "spell",
                    saved | {"old_name": "", "spell": spell, "effects": {"0": {"harm": "1"}}},
                ),
            ]
        )
        body = spoilt(body, rng) if rng.random() < 0.3 else body
        for path in (f"{form}/preview", form):
            self.write(self.master, f"/panels/spellbook/{path}", body)

    def change_campaigns(self):
        history = self._history()
        for _ in range(3):
            _, *others = self.master.caller.get("campaigns")["campaigns"]
            ways = {"POST evenings": {}, "POST campaigns": {"name": "canary campaign"}}
            ways["POST campaigns/file"] = None
            if others:
                other = {"id": self.rng.choice(others)["id"]}
                ways |= {"POST campaigns/switch": other, "DELETE campaigns": other}
                ways["POST campaigns/rename"] = other | {"name": f"canary {MARKUP}"}
            self._change_campaign(way := self._least_done("route", ways), ways[way])
            self.check_screens()
        for before, after in zip(history, self._history(), strict=True):
            assert_same(before, after, "sealing an evening changed its history")
        self.prepare()

    def _change_campaign(self, way, body):
        method, path = way.split()
        if body is None:
            saved = self.send(self.master, path, "GET").data
            taken = self.upload(self.master, path, saved)
        else:
            taken = self.write(self.master, path, body, method)
        assert taken or len(self.host.game.journal.campaigns()) == MOST_CAMPAIGNS

    def restart(self):
        self.log.append("restart")
        before = self._game(), self._everything_shown()
        self.stop()
        self.start()
        after = self._game(), self._everything_shown()
        assert after[0] == before[0], "the table or its history changed in a restart"
        for where, text in before[1].items():
            assert_same(text, after[1][where], f"{where} changed in a restart")
        self.done["restart"] += 1

    def look_around(self, pages=12):
        """Some of the panels, pages, files and streams, as each kind of phone gets them."""
        rng, bodies = self.rng, self._bodies(self.master)
        ids = [bodies.sheet_id(), bodies.throw_id()]
        found = [each for each in addresses(self.host.app, "GET", ids) if each.startswith(_PLAY)]
        found = ["/", "/master", "/shared", *(each for each in found if "recording" not in each)]
        for address in rng.sample(found, pages or len(found)):
            query = {name: bodies.sheet_id() for name in ("by", "picked", "caster")}
            query |= {"throw": bodies.throw_id(), "dice": rng.choice([1, 3, 99]), "side": 1}
            query |= {"spell": rng.choice(random_bodies.SPELL_NAMES), "name": rng.choice(NAMES)}
            given = {name: value for name, value in query.items() if rng.random() < 0.5}
            for phone in (self.master, self.player):
                self.fetch(phone, f"{address}?{urlencode(given)}")
            if address.startswith("/panels/throws"):
                self.fetch(self.master, f"{address}?view=player", for_players=True)

    def _game(self):
        evening = self.host.game.now.evening
        return evening.table, evening.history()

    def _history(self):
        return [self.fetch(phone, _HISTORY[1]) for phone in (self.master, self.player)]

    def _everything_shown(self, *phones):
        # Trouble is told until the next write, and the invitation until a phone has joined.
        self.host.site.joined = True
        self.host.game.warn("")
        return {
            (phone.master, address): self.fetch(phone, address)
            for phone in phones or (self.master, self.player)
            for address in (*_SHOWN, *_HISTORY)
        }

    def _phone(self):
        """The second of each kind is often behind."""
        phone = self.rng.choices(self.phones, [5, 1, 1, 3])[0]
        if phone not in (self.master, self.player) and self.rng.random() < 0.3:
            self.refresh(phone)
        return phone

    def _bodies(self, phone, canary=""):
        return Bodies(self.rng, phone.state, self.host.game.now.evening.last_id, canary)

    def _event(self, phone):
        group, left_out = self.rng.choice([("event", ()), ("undone", ("undo", "redo"))])
        kind = self._least_done(group, EVENTS.keys() - {"throw", *left_out})
        return self._bodies(phone).event(kind)

    def _next_of(self, group, names):
        name = min(names, key=lambda each: self.done[f"{group} {each}"])
        self.done[f"{group} {name}"] += 1
        return name

    def _least_done(self, group, names):
        """Leans to what has seldom been accepted, so that no seed misses any."""
        names = sorted(names)
        weights = [0.05 + 1 / (0.3 + self.done[f"{group} {name}"]) ** 2 for name in names]
        return self.rng.choices(names, weights)[0]

    def _dice_for(self, prompt):
        rng = self.rng
        wanted = prompt["dice"] - prompt["seen"] if prompt else rng.randint(1, 4)
        kind = prompt["marks"] if prompt else rng.choice(list(_MARKS))
        # One too many is also how a spell's extra die is thrown with the magic dice.
        wanted += rng.random() < (0.5 if prompt and "casts" in prompt["title"] else 0.1)
        shapes = prompt["shapes"] if prompt else ()
        ways = [
            {"marks": [rng.choice(marks_of(shape)) for shape in shapes]},
            {"marks": rng.choices(_MARKS[kind], k=wanted)},
            {"counts": Counter(rng.choices(FACES, k=rng.randint(1, 4)))},
            {"scored": {face: rng.randint(0, 1) for face in (prompt or {}).get("faces", FACES)}},
            {"software": True},
        ]
        secret = {"secret": True} if rng.random() < 0.05 else {}
        return rng.choices(ways, [4 * bool(shapes), 4, 1, 1, 4])[0] | secret


@contextmanager
def random_play(folder, seed):
    """A failure says how to repeat it, and what was sent last."""
    play = RandomPlay(folder, seed)
    try:
        with patch("device.web.api.throws.SystemRandom", lambda: play.rng):
            play.start()
            play.seat_everyone()
            yield play
    except Exception as error:
        error.add_note("\n".join([f"Seed {seed}, step {play.step}, after:", *play.log]))
        raise
    finally:
        play.stop()
