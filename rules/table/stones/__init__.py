"""Stones: checks and combat on lettered dice."""

from rules.limits import MOST_GOLD, MOST_POINTS
from rules.table.engine.games import GameRules
from rules.table.stones import death, experience, requests, scripts, usual_attack
from rules.table.stones.dice import DICE
from rules.table.stones.settings import StonesSettings
from rules.table.stones.sheet import StonesSheet

STONES = GameRules(
    name="stones",
    dice=DICE,
    sheet=StonesSheet,
    settings=StonesSettings,
    scripts={
        requests.Check: scripts.check,
        requests.Opposed: scripts.opposed,
        requests.Strike: scripts.strike,
        requests.Initiative: scripts.initiative,
        requests.Survival: scripts.survival,
    },
    events={
        experience.SpendXp: experience.spend_xp,
        experience.BuySkill: experience.buy_skill,
        experience.BuyDie: experience.buy_die,
    },
    counters={"damage": MOST_POINTS, "xp": MOST_POINTS, "gold": MOST_GOLD},
    after_effect=death.after_effect,
    attack=usual_attack.usual_strike,
    remember=usual_attack.remember,
    review=death.review_checks,
)
