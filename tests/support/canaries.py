"""Monsters whose every secret is a canary: a word or number that is found nowhere else."""

import re

# Secret words say so, secret numbers run from 9000 to 9899, and only monsters own dice H and I.
# The rules' refusals about the orc would tell which stats it has.
CANARY = re.compile(
    r"(?i:canary)|(?<![\w/.#-])9[0-8]\d\d(?![\w/.])|\b[HI]{2,}\b|best: [HI]"
    r"|Orc (would throw|has no [A-Z])"
)
ANY_MONSTER = {
    "hidden": False,
    "room": "canary room",
    "weapons": {"canary weapon": 2},
    "wields": "canary weapon",
    "rolls": [{"name": "canary roll", "notation": "d20", "need": 9450}],
    "conditions": ["odd"],
    "condition_terms": {"odd": {"rounds": 99, "dice": {"canary stat": 1}}},
}
SECRET_SPELL = {"name": "canary spell", "range": "", "target": "", "hero": {"text": "canary"}}
SECRET_SCHOOL = {"name": "canary school", "cantrips": ["Snap."], "perk": "canary", "secret": True}
MONSTERS = {
    "hero-sheet": {
        "stats": {"attack": 2, "defence": 1, "CON": 1, "canary stat": 2},
        "gear": [{"name": "canary gear", "bonus": {"canary bonus": 1}}],
        "training": ["canary training"],
        "special_text": "canary power",
        "body": 9850,
        "wounds": 9150,
        "units": 9750,
        "dooms": 9250,
        **ANY_MONSTER,
        "spells": ["canary spell", "Fireball", "Magic Missile", "Light", "Feather Fall"],
        "school": SECRET_SCHOOL["name"],
        "notes": "canary notes",
    },
    "stones-sheet": {
        "dice": "HIHI",
        "skills": {"axe": 2, "canary skill": 1},
        "hit_points": 9650,
        "damage": 9050,
        "xp": 9550,
        **ANY_MONSTER,
        "notes": "canary notes",
    },
}


def lurker(kind, name):
    """A hidden monster, whose very name is secret."""
    frail = {"body": 1} if kind == "hero-sheet" else {"hit_points": 1, "damage": 1}
    unseen = {"hidden": True, "conditions": ["canary condition"], **frail, "name": name}
    return {"type": kind, "monster": True, **MONSTERS[kind], **unseen}
