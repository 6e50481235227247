"""Play that uses every kind of event and request. Monsters are the game master's to move."""

from types import SimpleNamespace

MONSTERS_SPELL = "Dread Hex"
_SPELLBOOK = """\
version = 1
mishap = "Your hair smokes for [dice] rounds."
dooms = ["You vanish for a day.", "You vanish for a week.", "You vanish."]

[[spell]]
name = "Frost Ray"
range = "{30 * [dice]} ft"
target = "one creature"
max_targets = 1
hero = { kind = "attack", extra_dice = 1, text = "The damage is cold." }

[[spell]]
name = "Glow"
range = "touch"
target = "one object"
duration = "{10 * [dice]} minutes"
hero = { text = "It shines." }
"""


def gather(client):
    def add(type, name, monster=False, **fields):
        sheet = {"type": type, "name": name, "monster": monster, **fields}
        return client.event("add-sheet", not monster, sheet=sheet)

    stats = {"attack": 2, "defence": 2, "DEX": 2}
    sword = {"name": "Sword", "bonus": {"attack": 1}}
    return SimpleNamespace(
        wren=add("hero-sheet", "Wren", body=8, stats=stats, gear=[sword], training=["climbing"]),
        zoe=add("hero-sheet", "Zoë", body=4, stats=stats, magic_dice=4, rethrows=1, notes="Shy"),
        orc=add("hero-sheet", "Orc", True, body=9, stats=stats, conditions=["angry"]),
        bor=add("stones-sheet", "Bor", dice="BFJ", skills={"axe": 1}, weapon=1, xp=60),
        wolf=add("stones-sheet", "Wolf", True, dice="JJ", hit_points=9),
    )


def challenge(client, party):
    """Wren throws, and the request is left waiting for Zoë."""
    sides = {"challenger": _dex(party.wren), "challengee": _dex(party.zoe)}
    request = client.ask("challenge", True, **sides, kind="climbing")
    client.post("throws", {"counts": {"skull": 1, "shield": 0, "special": 1}}, as_player=True)
    return request


def fight(client, party):
    client.ask("attack", attacker={"who": party.wren}, defender={"who": party.orc})
    first = client.throw("skull skull shield")
    client.throw("shield blank")
    client.event("correct", throw=first, die=2, face="skull")


def hero_dice(client, party):
    ana, bo = {"name": "Ana", "dice": 2, "trained": True}, {"name": "Bo", "dice": 2, "modifier": -1}
    contest = client.ask("contest", first=ana, second=bo)
    client.throw("4 1", request=contest)
    client.throw("6")
    again = client.event("repeat", request=contest)
    test = client.ask("test", side=_dex(party.wren), need=1)
    client.event("reorder", request=test, position=0)
    client.event("cancel", request=again)
    client.throw("burst")
    client.event("accept", request=test)
    save = client.ask("save", side=_dex(party.zoe), need=2)
    client.event("attach", throw=client.throw("shield shield", plain=True), request=save)
    client.event("change-settings", changes={"combat": "heroquest"})
    client.ask("attack", attacker={"who": party.orc}, defender={"who": party.wren})
    client.throw("skull skull")
    client.throw("shield black-shield")
    for combat in ("funkoverse", "cthulhu-wars", "heroscape"):
        client.event("change-settings", changes={"combat": combat})
        client.ask("attack", attacker=_army("Red"), defender=_army("Blue"))
        for counts in ({"skull": 1, "special": 1}, {"skull": 1, "shield": 1}):
            client.post("throws", {"counts": counts})


def fixes(client, party):
    throw = client.throw("2 5", who=party.wren)
    client.event("add-die", throw=throw, mark="1")
    client.event("discard", throw=throw, die=0)
    client.event("confirm", throw=throw)
    client.event("undo", event=client.event("correct", throw=throw, die=1, mark="3"))
    client.event("edit-sheet", who=party.wren, changes={"conditions": ["soaked"]})
    client.event("remove-sheet", who=client.event("copy-sheet", who=party.orc))


def magic(client, party):
    """Returns the throw whose correction leaves a later cast with too few magic dice."""

    def cast(spell, marks, **fields):
        dice = len(marks.split())
        request = client.ask("cast", caster={"who": party.zoe}, spell=spell, dice=dice, **fields)
        throw = client.throw(marks)
        client.event("choose", request=request, option="keep")
        return throw

    client.event("set-spellbook", text=_SPELLBOOK)
    cast("Frost Ray", "skull shield", targets=[{"who": party.orc}])
    client.throw("skull")
    client.throw("skull skull")
    client.event("rest", who=party.zoe)
    throw = cast("Glow", "shield")
    cast("Glow", "skull skull shield blank")
    return throw


def stones(client, party):
    bor, wolf = {"who": party.bor, "ability": "Y"}, {"who": party.wolf, "ability": "X"}
    client.ask("initiative", who=[party.bor, party.wolf])
    check = client.ask("check", side=bor | {"skill": "axe"}, difficulty=3)
    client.post("throws", {"counts": {"X": 2, "Agility": 1}})
    client.event("spend-xp", request=check, who=party.bor)
    client.throw("Y")
    for type, sides in (("opposed", ("first", "second")), ("strike", ("attacker", "defender"))):
        client.ask(type, **dict(zip(sides, (bor, wolf), strict=True)))
        client.throw("Y Y Y")
        client.throw("X Z")
    client.event("buy-skill", who=party.bor, skill="axe")
    client.event("buy-die", who=party.bor, die="C")
    blow = client.event("adjust", who=party.bor, counter="damage", by=12)
    # Below zero, the table itself asks for a check, under the negative of the blow's id.
    client.throw("X X X X", request=-blow)
    client.ask("survival", who=party.bor, need=1)
    client.throw("X X Y Z")


def secrets(client, party):
    """Returns a secret throw."""
    request = {"type": "test", "side": _dex(party.orc), "need": 1}
    asked = client.event("ask", request=request, secret=True, first=True)
    return client.throw("skull blank", request=asked, secret=True)


def quest(client):
    """Rooms, turns, weapons, conditions and stakes. The fight is left in its second round."""
    kai = client.hero("Kai", weapons={"Axe": 3, "Bow": 2}, wields="Axe")
    mia = client.hero("Mia", special="block")
    listed = "Hall:\nRat x2 A1 D1 B2\n\nVault:\nOgre A4 D3 B5"
    rat = client.post("monsters", {"text": listed})["id"] - 2
    imp = {"type": "hero-sheet", "name": "Imp", "monster": True, "stats": {"attack": 1}, "body": 1}
    client.event("set-template", sheet=imp)
    client.event("add-sheets", sheets=[imp | {"hidden": True, "room": "Vault"}], copies=2)
    client.event("reveal", room="Hall")
    client.event("start-fight", who=[kai, mia, rat, rat + 1])
    client.event("order-turns", order=[mia, kai, rat, rat + 1])
    client.event("add-condition", who=kai, name="bold", terms={"rounds": 3, "dice": {"attack": 1}})
    client.event("add-condition", who=rat, name="slow", terms={"until_rest": True})
    client.event("end-turn", who=mia, round=1)
    client.event("aim", who=kai, target=rat + 1)
    client.throw("skull skull skull shield")
    client.post("throws", {"scored": {"shield": 0}})
    client.event("end-condition", who=rat, name="slow")
    client.event("end-turn")
    client.ask("trap", side={"who": kai}, dice=1, name="Spear", also=[mia])
    client.throw("skull")
    client.throw("shield")
    client.ask("save", side=_dex(mia), need=1, name="Gas", wounds=1, condition="dizzy", rounds=2)
    client.throw("skull skull")
    client.ask("duel", attacker={"name": "Red", "dice": 2}, defender={"name": "Blue", "dice": 1})
    client.throw("skull skull")
    client.throw("shield")


def spells(client):
    """Version 2 spells, of which a monster alone knows one."""
    ward = {"condition": "warded", "rounds": "[dice]", "bonus": "+[dice]", "stats": ["defence"]}
    rime = {"kind": "damage", "amount": "[dice] + 1", "save": "CON", "saved_damage": "half"}
    forms = {"Ward": {"effects": [ward]}, "Rime": rime, MONSTERS_SPELL: {"text": "It withers."}}
    book = [{"name": n, "range": "near", "target": "anyone", "hero": f} for n, f in forms.items()]
    hag = client.hero("Hag", monster=True, magic_dice=2, spells=[MONSTERS_SPELL])
    client.event("edit-spellbook", save=book)
    ida = client.hero("Ida", magic_dice=4, spells=["Ward"])
    client.event("learn-spell", who=ida, spell="Rime")
    client.cast(ida, "Ward", 2, ida)
    client.throw("skull shield")
    client.cast(ida, "Rime", 1, hag)
    client.throw("shield")
    client.throw("shield")


def _army(name):
    return {"name": name, "dice": 2, "units": 3}


def _dex(who):
    return {"who": who, "stat": "DEX"}
