"""docs/rules.md worked out a second time, on the API's JSON. It must import none of our code.

Each rule takes `throw(sheet, dice)`, which gives the faces that landed, or for a cast the marks.
"""

from collections import Counter
from dataclasses import dataclass, field

_FACES = dict(zip("123456", ["special", *["shield"] * 2, *["skull"] * 3], strict=True))
_CTHULHU_FACES = dict(zip("123456", [*["skull"] * 3, *["shield"] * 2, "special"], strict=True))


@dataclass
class Verdict:
    """`about` is the sheet that its words name first, and `sheets` their new values, by name."""

    result: str
    amount: int | None
    about: dict | None
    sheets: dict = field(default_factory=dict)


def faces_of(marks, settings):
    faces = _CTHULHU_FACES if settings["combat"] == "cthulhu-wars" else _FACES
    return [faces.get(mark, mark) for mark in marks]


def challenge(throw, request, settings, a, b):
    margin = _score(throw, a, request, "challenger", "skull")
    margin -= _score(throw, b, request, "challengee", "shield")
    return Verdict("win", margin, a) if margin > 0 else Verdict("lose", margin, b)


def contest(throw, request, settings, a, b):
    margin = _score(throw, a, request, "first", "skull")
    margin -= _score(throw, b, request, "second", "skull")
    if margin == 0:
        return Verdict("draw", 0, None)
    return Verdict("win", margin, a) if margin > 0 else Verdict("lose", margin, b)


def test(throw, request, settings, a, b, face="skull"):
    margin = _score(throw, a, request, "side", face) - request["need"]
    harm = _harm(request["wounds"] if margin < 0 else 0, settings)
    amount = harm if request["wounds"] else margin
    return Verdict("failure" if margin < 0 else "success", amount, a, _harmed(a, harm, settings))


def save(throw, request, settings, a, b):
    return test(throw, request, settings, a, b, "shield")


def trap(throw, request, settings, a, b):
    harm = _harm(throw(a, request["dice"]).count("skull"), settings)
    return Verdict("hit" if harm else "miss", harm, a, _harmed(a, harm, settings))


def attack(throw, request, settings, a, b):
    blow = Counter(throw(a, _pool(a, "attack", request["attacker"])))
    guard = Counter(throw(b, _pool(b, "defence", request["defender"])))
    hits, blocks = blow["skull"], guard["shield"]
    if settings["combat"] == "heroquest":
        blocks = guard["special" if b["monster"] else "shield"]
    elif settings["combat"] == "heroscape":
        hits += blow["special"] * (a["special"] == "hit")
        blocks += guard["special"] * (b["special"] == "block")
    else:
        hits, blocks = int(hits + 3 * blow["special"] > blocks + 3 * guard["special"]), 0
    harm = max(0, hits - blocks)
    return Verdict("hit" if harm else "miss", harm, b, _harmed(b, harm, settings))


def battle(throw, request, settings, a, b):
    sheets, removed = {}, 0
    for own, side, enemy, other in ((a, "attacker", b, "defender"), (b, "defender", a, "attacker")):
        dice = Counter(throw(own, _pool(own, "attack", request[side])))
        pains = min(dice["shield"], 1) if settings["one_trapped_unit"] else dice["shield"]
        lost = min(enemy["units"], dice["special"] + pains * request[other]["trapped"])
        sheets[enemy["name"]], removed = {"units": enemy["units"] - lost}, removed + lost
    return Verdict("battle", removed, b, sheets)


def cast(throw, request, settings, a, b):
    """Of a spell that does [dice] + [skulls] damage, in a book whose mishap is only words."""
    marks = throw(a, request["dice"])
    faces = Counter(_FACES.get(mark, mark) for mark in marks)
    matched = sum(int(mark) for mark in marks if mark.isdigit() and marks.count(mark) > 1)
    severity = {
        "feedback": min(matched, 1),
        "match-picks": max(Counter(marks).values()) - 1,
        "matches": max(faces.values()) - 1,
        "pips": max(Counter(marks).values()) - 1,
        "shields": faces["shield"] - 1,
        "specials": faces["special"],
        "spell": 0,
    }[settings["backlash"]]
    result = "doom" if severity > 1 else "mishap" if severity == 1 else "safe"
    caster = {a["name"]: {"magic_spent": faces["skull"], "dooms": int(result == "doom")}}
    if settings["backlash"] == "feedback":
        caster[a["name"]] |= _harmed(a, matched, settings)[a["name"]]
    return Verdict(result, None, None, caster | _harmed(b, len(marks) + faces["skull"], settings))


def check(throw, request, settings, a, b):
    return _checked(_successes(throw, a, request["side"], settings) - request["difficulty"], a)


def opposed(throw, request, settings, a, b):
    first = _successes(throw, a, request["first"], settings)
    return _checked(first - _successes(throw, b, request["second"], settings), a)


def strike(throw, request, settings, a, b):
    margin = _successes(throw, a, request["attacker"], settings)
    margin -= _successes(throw, b, request["defender"], settings, b["shield"])
    damage = max(0, margin + a["weapon"] - b["armour"] - b["shield"]) if margin >= 0 else 0
    dead = settings["death"] == "total" and b["hit_points"] - damage <= settings["death_at"]
    sheets = {b["name"]: {"damage": damage, "dead": dead}}
    return Verdict("hit" if margin >= 0 else "miss", damage, a, sheets)


def _pool(sheet, stat, side):
    armed = stat == "attack" and sheet["wields"]
    dice = sheet["weapons"][sheet["wields"]] if armed else sheet["stats"][stat]
    dice += sum(each["bonus"].get(stat, 0) for each in sheet["gear"])
    for terms in sheet["condition_terms"].values():
        dice += terms["every_throw"] + terms["dice"].get(stat, 0)
    return max(0, dice + side["modifier"])


def _score(throw, sheet, request, side, face):
    marks = throw(sheet, _pool(sheet, request[side]["stat"], request[side]))
    return marks.count(face) + marks.count("special") * (request["kind"] in sheet["training"])


def _harm(wounds, settings):
    return min(wounds, 1) if settings["combat"] == "funkoverse" else wounds


def _harmed(sheet, harm, settings):
    if settings["combat"] == "funkoverse":
        return {sheet["name"]: {"hits": min(harm, 1), "wounds": 0}}
    return {sheet["name"]: {"hits": 0, "wounds": min(harm, sheet["body"] or harm)}}


def _successes(throw, sheet, side, settings, shield=0):
    rank, held = sheet["skills"].get(side["skill"], 0) + side["bonus"] + shield, len(sheet["dice"])
    first = throw(sheet, held).count(side["ability"])
    if settings["skills"] == "add":
        return first + rank
    return first + throw(sheet, min(rank, held)).count(side["ability"])


def _checked(margin, sheet):
    result = "success" if margin > 0 else "partial" if margin == 0 else "failure"
    return Verdict(result, margin, sheet)
