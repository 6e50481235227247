"""Hero dice: challenges, combat and magic."""

from rules.limits import MOST_POINTS
from rules.table.engine.games import GameRules
from rules.table.hero import events, magic, perils, requests, scripts, secret_spells
from rules.table.hero.dice import DICE
from rules.table.hero.settings import HeroSettings
from rules.table.hero.sheet import KNOCKED_OUT, HeroSheet

HERO = GameRules(
    name="hero",
    dice=DICE,
    sheet=HeroSheet,
    settings=HeroSettings,
    scripts={
        requests.Challenge: scripts.challenge,
        requests.Contest: scripts.contest,
        requests.Test: perils.against_number,
        requests.Save: perils.against_number,
        requests.Trap: perils.trap,
        requests.Attack: scripts.attack,
        requests.Duel: scripts.duel,
        **magic.SCRIPTS,
    },
    events={events.Rest: events.rest, events.PassRound: events.pass_round, **magic.EVENTS},
    options=magic.OPTIONS,
    counters={
        "wounds": MOST_POINTS,
        "hits": KNOCKED_OUT,
        "magic_spent": MOST_POINTS,
        "dooms": MOST_POINTS,
        "units": MOST_POINTS,
    },
    follow_up=events.announce,
    duel=requests.Duel.of,
    attack=scripts.usual_attack,
    review=secret_spells.review_secrets,
)
