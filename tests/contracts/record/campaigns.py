"""Campaigns that are left with requests waiting, and what each must hold on coming back."""

from tests.contracts.frozen import INCLUDES, save
from tests.contracts.record import play
from tests.contracts.record.client import only, promised, without_spells

# A later release may drop the request of one who has fallen.
_FALLEN = "Zombie"


def shelve(client, release):
    """Plays in the first campaign and two more, and ends in a new one."""
    party = play.gather(client)
    play.fight(client, party)
    play.secrets(client, party)
    play.stones(client, party)
    client.event("adjust", who=party.bor, counter="damage", by=1)
    play.challenge(client, party)

    client.post("campaigns", {"name": "Крипта"})
    client.post("presets", {"name": "heroquest"})
    play.spells(client)
    _mid_fight(client)
    save(release / "campaign.json", client.peek("campaigns/file"))

    client.post("campaigns", {"name": "Old ones"})
    client.post("presets", {"name": "cthulhu-wars"})
    client.attack(*(client.hero(name, units=3, body=0) for name in ("Yellow", "Green")))
    client.throw("6 4")
    client.post("campaigns", {"name": "Tonight"})
    client.post("presets", {"name": "role-playing"})


def _mid_fight(client):
    """A three-skull Fireball waits for its defence, and a dead monster for its attack."""
    wizard = client.hero("Pyra", magic_dice=4)
    troll, zombie = (client.hero(name, monster=True, body=3) for name in ("Troll", _FALLEN))
    client.post("monsters", {"text": "2 orcs\nWight A3 D3 B2", "room": "Tomb"})
    client.hero("In plain sight", monster=True, room="Tomb")
    client.event("start-fight")
    client.cast(wizard, "Fireball", 3, troll, follow_up=True)
    client.throw("skull skull skull")
    client.attack(zombie, wizard)
    client.event("adjust", who=zombie, counter="wounds", by=3)
    request = {"type": "test", "side": {"who": troll, "stat": "DEX"}, "need": 1}
    client.event("ask", request=request, secret=True)


def visit(client):
    def kept(state):
        waiting = [each for each in state["queue"] if each["name"] != _FALLEN]
        whole = only("settings", "spells", "sheets", "bestiary", "fight")(state)
        # A later release may put more kinds in the box.
        grown = {"bestiary": {INCLUDES: whole["bestiary"]}, "queue": {INCLUDES: promised(waiting)}}
        return whole | grown | {"spells": {INCLUDES: state["spells"]}}

    for campaign in client.get("campaigns")["campaigns"][1:]:
        client.post("campaigns/switch", {"id": campaign["id"]})
        client.get("state", keep=kept)
        client.get(
            "state", as_player=True, keep=without_spells(only("sheets"), play.MONSTERS_SPELL)
        )
