"""One script for each kind of request. See `rules.table.engine.play`."""

from rules.outcome import Outcome
from rules.table import requests
from rules.table.engine.play import Play
from rules.table.hero import casting
from rules.table.hero import scripts as hero
from rules.table.stones import scripts as stones


def run_script(play: Play) -> Outcome:
    match request := play.pending.request:
        case requests.Challenge():
            return hero.challenge(play, request)
        case requests.Contest():
            return hero.contest(play, request)
        case requests.Test() | requests.Save():
            return hero.against_number(play, request)
        case requests.Attack() if play.settings.combat == "cthulhu-wars":
            return hero.battle(play, request)
        case requests.Attack():
            return hero.attack(play, request)
        case requests.Cast():
            return casting.cast(play, request)
        case requests.Check():
            return stones.check(play, request)
        case requests.Opposed():
            return stones.opposed(play, request)
        case requests.Strike():
            return stones.strike(play, request)
        case requests.Initiative():
            return stones.initiative(play, request)
        case requests.Survival():
            return stones.survival(play, request)
