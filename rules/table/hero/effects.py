"""What an attack, trap, failed save, spell or mishap does to someone."""

from dataclasses import dataclass

from rules import combat
from rules.board_games import BoardGame
from rules.conditions import ConditionTerms
from rules.outcome import Effect


@dataclass(frozen=True)
class Impact:
    harm: int = 0
    heal: int = 0
    condition: str = ""
    terms: ConditionTerms | None = None

    def on(self, who: int | None, game: BoardGame) -> tuple[Effect, ...]:
        """Someone with no sheet is only told of it."""
        if who is None:
            return ()
        effects = (
            Effect(who, game.harm.counter, combat.harm_of(game, self.harm)),
            Effect(who, "heal", self.heal),
            Effect(who, "condition", condition=self.condition, terms=self.terms),
        )
        return tuple(each for each in effects if each.by or each.condition)
