"""Pure game logic. `rules.table` keeps the score; these are the values that it hands out."""

from rules.faces import Die
from rules.limits import RuleError
from rules.odds import Odds
from rules.outcome import Effect, Outcome

__all__ = ["Die", "Effect", "Odds", "Outcome", "RuleError"]
