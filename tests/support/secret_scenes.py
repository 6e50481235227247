"""Scenes that are played twice, with a secret `n` of 1 and then 2. Players must see no difference.

This finds what no canary can: a leak of dice or of a small number. Each yields when to look.
"""

_ANA, _BO = ({"name": name, "dice": 2} for name in ("Ana", "Bo"))


def a_plain_throw(table, n):
    table.thrown(["skull"] * n + ["shield"], plain=True, secret=True)
    yield


def a_request(table, n):
    test = {"type": "test", "side": {"name": f"Spy {n}", "dice": n}, "need": 2}
    request = table.made("ask", request=test, secret=True, first=True)
    yield
    table.thrown(["skull"] * n, request=request, secret=True)
    yield


def secret_dice_for_an_open_request(table, n):
    request = _ask(table, "challenge", challenger=_ANA, challengee=_BO)
    table.thrown(["skull"] * n + ["shield"] * (2 - n), request=request, secret=True)
    yield
    table.thrown(["shield", "skull"], request=request)
    yield


def a_condition_from_a_secret_save(table, n):
    who = table.made("add-sheet", sheet={"type": "hero-sheet", "name": "Newcomer"})
    save = {"type": "save", "side": {"who": who, "dice": 1}, "need": 1, "condition": "cursed"}
    request = table.made("ask", request=save, secret=True, first=True)
    table.thrown(["skull" if n == 1 else "shield"], request=request, secret=True)
    yield


def a_spell(table, n):
    spell = {"name": f"Hex {n}", "range": "", "target": "", "hero": {"text": "Zap."}}
    table.made("edit-spellbook", save=[spell | {"secret": True}])
    yield


def a_school(table, n):
    """One is secret, and the other has a secret spell and mishaps."""
    spell = {"name": f"Hex {n}", "range": "", "target": "", "hero": {"text": "Z"}, "secret": True}
    known = {"name": "Coven", "spells": ["Light", f"Hex {n}"], "mishaps": [{"text": f"Ow {n}."}]}
    table.made("edit-spellbook", save=[spell], schools=[known, {"name": f"C{n}", "secret": True}])
    table.made("add-sheet", sheet={"type": "hero-sheet", "name": "Novice", "school": "Coven"})
    table.made("add-sheet", sheet=_monster("hero-sheet", school=f"C{n}"))
    yield


def a_hidden_monster(table, n):
    sheet = _monster("hero-sheet", name=f"Lurker {n}", hidden=True, body=n, stats={"DEX": n})
    table.made("add-sheets", sheets=[sheet])
    table.made("set-template", sheet=sheet)
    yield


def a_rooms_note(table, n):
    table.made("note-rooms", notes={f"Vault {n}": f"It holds {n} gold."}, wandering=f"Ghoul {n}")
    yield
    table.made("reveal", room=f"Vault {n}")
    yield


def a_monsters_things(table, n):
    things = [{"name": f"Charm {n}", "count": n}]
    table.made("add-sheet", sheet=_monster("hero-sheet", things=things, gold=n))
    yield


def a_monsters_numbers(table, n):
    terms = {"conditions": ["odd"], "condition_terms": {"odd": {"every_throw": n}}}
    numbers = {"body": 10 * n, "wounds": n, "stats": {"attack": n}, "magic_dice": n}
    table.made("add-sheet", sheet=_monster("hero-sheet", **numbers, **terms))
    yield


def a_monsters_units(table, n):
    """One unit or two, a kill is as likely. Only the spread and the working would tell."""
    table.made("change-settings", changes={"combat": "cthulhu-wars", "monsters_roll": False})
    army = table.made("add-sheet", sheet=_monster("hero-sheet", units=n, stats={"attack": 1}))
    request = _ask(table, "attack", attacker=_ANA | {"units": 3}, defender={"who": army})
    yield
    table.thrown(["skull", "shield"], request=request)
    table.thrown(["skull"], request=request)
    yield


def a_monsters_weapon(table, n):
    """Its weapon and its skill make up for each other, so the damage is the same."""
    table.made("change-settings", changes={"skills": "add", "monsters_roll": False})
    sheet = _monster("stones-sheet", dice="J", weapon=n, skills={"claw": 4 - n})
    claw = {"who": table.made("add-sheet", sheet=sheet), "ability": "X", "skill": "claw"}
    victim = {"name": "Ana", "dice": "J", "ability": "X"}
    request = _ask(table, "strike", attacker=claw, defender=victim)
    for _ in range(2):
        table.thrown(["X"], request=request)
    yield


SCENES = {
    each.__name__: each
    for each in (
        *(a_monsters_numbers, a_monsters_units, a_monsters_weapon),
        *(a_plain_throw, a_request, secret_dice_for_an_open_request, a_hidden_monster),
        *(a_condition_from_a_secret_save, a_spell, a_school, a_rooms_note, a_monsters_things),
    )
}


def _monster(type, **fields):
    return {"type": type, "name": "Stranger", "monster": True, "hidden": False, **fields}


def _ask(table, type, **fields):
    return table.made("ask", request={"type": type, **fields}, first=True)
